import pytest
from hypothesis import given
from strategies import awkward_labels, trees

import emm
from emm import TreeError
from emm.formats import efg

EFG = 'EFG 2 R "" { "a" "b" }\n'


def test_payoffs_add_up_along_a_path_and_a_lone_outcome_is_skipped():
    text = (
        EFG + 'c "" 1 "" { "" .25 "" 3/4 } 1 "" { 1, 9 }\n'
        't "" 2 "" {1.125 -1.125}\n'
        'c "" 2 "" {"" 1} 0 t "" 3 "" {-5,5,}'
    )
    assert emm.parse(text) == emm.parse("chance(1/4: 2.125, 3/4: -4)")


def test_outcomes_and_chance_sets_may_be_used_again():
    text = EFG + 'c "" 1 "" {"h" 1/2 "t" 1/2} 1 "" {2 -2} t "" 1 c "" 1 0 t "" 0 t "" 1'
    assert emm.parse(text) == emm.parse("chance(h 1/2: 4, t 1/2: chance(h 1/2: 2, t 1/2: 4))")


@pytest.fixture(scope="module")
def openspiel_value():
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is in the optional bench group")
    from open_spiel.python.algorithms.minimax import expectiminimax

    def value(text):
        state = pyspiel.load_efg_game(text).new_initial_state()
        found, _ = expectiminimax(state, 99, None, 0)
        return found

    return value


@given(tree=trees(labels=awkward_labels))
def test_openspiel_gives_our_files_the_same_value(openspiel_value, tree):
    assert openspiel_value(efg.dumps(tree)) == pytest.approx(emm.expectiminimax(tree))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('EFG 2 R "" { "a" "b" "c" }', "3 players"),
        (
            EFG + 'c "" 1 "" {"" .5 "" .5} 0 p "" 1 1 "" {"x"} 0 t "" 0\np "" 1 1 0',
            "line 3: .*hidden",
        ),
        (EFG + 'p "" 1 1 "" {"x" "y"} 0 t "" 0\nt "" 1 "" {1 1}', "line 3: .*constant sum"),
        (EFG + 'p "" 1 1 "" {"x" "y"} 0 t "" 1 "" {1 -1} t "" 1 "" {2 -2}', "differs"),
        (EFG + 'p "" 1 1 "" {"x" "y"} 0 t "" 0', "end of the file"),
        (EFG + 't "" 0 t "" 0', "tree is complete"),
        (EFG + 't "" 4', "before it is described"),
    ],
)
def test_a_refusal_names_the_line_and_cause(text, message):
    with pytest.raises(TreeError, match=message):
        emm.parse(text)
