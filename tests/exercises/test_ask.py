import re
from fractions import Fraction

import pytest
from samples import LECTURE, control, random_tree, reply, use

import emm
from emm.exercises.kinds import KINDS

GAMBLE = emm.parse("max(safe: 5, risky: chance(1/4: 40, 3/4: -4))")
DEEP = emm.parse("min(a: 4, b: chance(1/2: max(1, chance(1/4: 0, 3/4: 8)), 1/2: 3), c: 9)")


def fitting(seeds, kind, every_node=False):
    """Each question of this kind that can be set on some seeded trees."""
    for seed in seeds:
        tree = random_tree(seed, levels=3)
        for node in tree.nodes if every_node else [None]:
            try:
                yield node, emm.ask(tree, kind, at=None if node is None else tree.name(node))
            except emm.TreeError:
                continue


def best_moves(tree):
    value = emm.expectiminimax(tree)
    return {child for child in tree.children(0) if emm.expectiminimax(tree, child) == value}


@pytest.mark.parametrize("kind", KINDS)
def test_a_question_on_any_tree_takes_its_own_answers_and_has_hints(kind):
    questions = [asked for _, asked in fitting(range(80), kind)]
    assert len(questions) >= 5
    for asked in questions:
        assert asked.mark(asked.answers).score == 1
        assert asked.mark({}).hint
        assert emm.practice(asked).session.json["controls"]


def test_the_best_move_changes_at_a_break_even_leaf():
    questions = list(fitting(range(60), "break-even-leaf", every_node=True))
    assert len(questions) > 30
    for leaf, asked in questions:
        ((name, x),) = asked.answers.items()
        below, at, above = (asked.tree.edit({name: x + Fraction(d, 999)}) for d in (-1, 0, 1))
        assert best_moves(below) != best_moves(above)
        assert best_moves(at) == best_moves(below) | best_moves(above)
        assert emm.what_if(asked.tree, leaf=asked.tree.name(leaf)).points == [x]


def test_the_moves_tie_at_a_break_even_probability():
    questions = list(fitting(range(150), "break-even-probability", every_node=True))
    assert len(questions) > 10
    for outcome, asked in questions:
        partner = re.search(r"that of (\S+) makes", asked.prompt)[1]
        changed = {asked.tree.name(outcome): asked.answers["probability"], partner: "rest"}
        assert len(best_moves(asked.tree.edit({}, changed))) > 1


def test_a_break_even_solution_shows_its_algebra():
    assert emm.ask(GAMBLE, "break-even-leaf", at="B1").solution == [
        "The other move is worth 5, so a tie needs B = 5.",
        "At B, 1/4 × x + 3/4 × (−4) = 5. That is 1/4 × x + (−3) = 5, so 1/4 × x = 8, and x = 32.",
    ]


def test_a_break_even_leaf_may_lie_deep_below_min():
    assert emm.ask(DEEP, "break-even-leaf", at="D1").answers == {"D1": -4}


def test_the_lectures_break_even_leaf():
    assert emm.ask(LECTURE, "break-even-leaf", at="C1").answers == {"C1": -39}


def test_one_nodes_value_is_diagnosed():
    assert emm.ask(LECTURE, at="B").mark("24").mistakes == ["summed"]


def test_a_range_takes_the_bounds_that_are_given():
    asked = emm.ask(GAMBLE, "range", at="B1", bounds=(0, 100))
    assert asked.answers == {"lowest": -3, "highest": 22}


def test_a_broken_node_is_the_one_above_the_named_outcome():
    assert emm.ask(LECTURE, "broken-node", at="C2").answers["node"] == "C"


def test_a_prompt_goes_before_the_questions_own_words():
    assert emm.ask(GAMBLE, at="B", prompt="A lottery.").prompt == "A lottery. What is B worth?"


@pytest.mark.parametrize(
    ("tree", "arguments", "cause"),
    [
        (GAMBLE, {"kind": "riddle"}, "not a kind"),
        (GAMBLE, {"at": "Z"}, "no node 'Z'"),
        (GAMBLE, {"at": "B1"}, "is a leaf"),
        (GAMBLE, {"bounds": (0, 1)}, "no use for bounds"),
        (GAMBLE, {"kind": "broken-node"}, "only one chance node"),
        (GAMBLE, {"kind": "break-even-leaf", "at": "B"}, "B is not a leaf"),
        (GAMBLE, {"kind": "missing-probability", "at": "B"}, "such as B1"),
        (GAMBLE, {"kind": "range", "bounds": (5, 1)}, "lower first"),
        (emm.maximum(1, 2), {"kind": "missing-probability"}, "no chance node"),
        (emm.chance((0.5, 1), (0.5, 2)), {"kind": "break-even-leaf"}, "no player has a choice"),
        (emm.parse("max(9, min(1, 2))"), {"kind": "break-even-leaf", "at": "B1"}, "never changes"),
        (emm.parse("max(2, min(1, 2))"), {"kind": "break-even-leaf", "at": "B1"}, "whole range"),
        (emm.parse("max(9, uniform(1, 2))"), {"kind": "break-even-probability"}, "the same"),
        (emm.parse("max(?, 1)"), {}, "has no value"),
    ],
)
def test_a_question_that_does_not_fit_says_why(tree, arguments, cause):
    with pytest.raises(emm.TreeError, match=cause):
        emm.ask(tree, **arguments)


def test_a_question_can_be_practised():
    view = emm.practice(emm.ask(GAMBLE, "break-even-leaf", at="B1"))
    use(view, "New value of B1", "32")
    use(view, "Check")
    assert reply(view) == "B1: 32 is right."


def test_the_retired_kind_is_not_in_the_menu():
    assert "skip" not in control(emm.practice(), "Kind").options
