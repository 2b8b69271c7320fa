import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from samples import LECTURE
from strategies import distributions, payoffs, trees

import emm

GAMBLE = emm.parse("max(safe: 5, risky: chance(1/4: 40, 3/4: -4))")
DEEP = emm.parse("min(a: 4, b: chance(1/2: max(1, chance(1/4: 0, 3/4: 8)), 1/2: 3), c: 9)")


@st.composite
def gambles(draw):
    """Trees in which a player has a gamble among the moves, so that most have a tipping point."""
    subtrees = payoffs | trees(levels=2)
    outcomes = draw(st.lists(subtrees, min_size=2, max_size=3))
    gamble = emm.chance(*zip(draw(distributions(len(outcomes))), outcomes))
    moves = [gamble, *draw(st.lists(subtrees, min_size=1, max_size=2))]
    player = draw(st.sampled_from([emm.maximum, emm.minimum]))
    return player(*draw(st.permutations(moves)))


def questions(tree, kind):
    """The question about each node that it fits, by that node's name."""
    found = {}
    for name in map(tree.name, tree.nodes):
        with suppress(emm.TreeError):
            found[name] = emm.ask(tree, kind, at=name)
    assume(found)
    return found


def best_moves(tree):
    value = emm.expectiminimax(tree)
    return {child for child in tree.children(0) if emm.expectiminimax(tree, child) == value}


@given(gambles())
def test_the_best_move_changes_at_a_break_even_leaf(tree):
    for name, asked in questions(tree, "break-even-leaf").items():
        x, nudge = asked.answers[name], Fraction(1, 10**6)
        below = best_moves(tree.edit({name: x - nudge}))
        above = best_moves(tree.edit({name: x + nudge}))
        assert below != above
        assert best_moves(tree.edit({name: x})) == below | above
        assert emm.what_if(tree, leaf=name).points == [x]


@settings(
    max_examples=25, suppress_health_check=[HealthCheck.filter_too_much, HealthCheck.too_slow]
)
@given(gambles())
def test_the_moves_tie_at_a_break_even_probability(tree):
    for name, asked in questions(tree, "break-even-probability").items():
        partner = re.search(r"that of (\S+) makes", asked.prompt)[1]
        changed = tree.edit({}, {name: asked.answers["probability"], partner: "rest"})
        assert len(best_moves(changed)) > 1


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_both_moves_are_best_at_a_seeded_break_even_leaf(seed, level):
    asked = emm.question(seed, "break-even-leaf", level)
    assert len(best_moves(asked.tree.edit(asked.answers))) == 2


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_both_moves_are_best_at_a_seeded_break_even_probability(seed, level):
    asked = emm.question(seed, "break-even-probability", level)
    last = asked.tree.name(asked.tree.children(1)[-1])
    changed = asked.tree.edit({}, {"B1": asked.answers["probability"], last: "rest"})
    assert len(best_moves(changed)) == 2


def test_a_break_even_solution_shows_its_algebra():
    assert emm.ask(GAMBLE, "break-even-leaf", at="B1").solution == [
        "The other move is worth 5, so a tie needs B = 5.",
        "At B, 1/4 × x + 3/4 × (−4) = 5. That is 1/4 × x + (−3) = 5, so 1/4 × x = 8, and x = 32.",
    ]


def test_a_solution_for_a_probability_shows_its_algebra():
    assert emm.ask(GAMBLE, "break-even-probability").solution[-1] == (
        "At B, p × 40 + (1 − p) × (−4) = 5. That is 44 × p + (−4) = 5, so 44 × p = 9, and p = 9/44."
    )


def test_a_break_even_leaf_may_lie_deep_below_min():
    assert emm.ask(DEEP, "break-even-leaf", at="D1").answers == {"D1": -4}


def test_the_lectures_break_even_leaf():
    assert emm.ask(LECTURE, "break-even-leaf", at="C1").answers == {"C1": -39}


def test_a_break_even_mistake_is_named():
    assert "unweighted" in emm.ask(GAMBLE, "break-even-leaf").mark(14).mistakes  # (14 − 4) / 2 = 5


def test_the_other_outcomes_probability_is_recognised():
    tree = emm.parse("max(5, chance(1/4: 20, 1/2: 2, 1/4: 0))")  # B1 needs 1/5, which leaves 3/10
    assert "the probability of B3" in str(emm.ask(tree, "break-even-probability").mark("3/10"))
