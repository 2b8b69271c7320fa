"""Every test that solves Yahtzee is here, so that each card is solved once.

The blank card is left to notebook 8, whose saved output is the published 254.5877.
"""

import re
from fractions import Fraction
from functools import cache

import pytest
from games.playing import average_result
from games.yahtzee.clicking import make_any_move
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import reply, use

import emm
from emm.games.yahtzee import Yahtzee, chance_of_yahtzee, scorecard

ENDINGS = {
    "joker": Yahtzee(scorecard(["twos", "large straight"], upper=57, fifty=True)),
    "yahtzee open": Yahtzee(scorecard(["yahtzee", "sixes"], upper=45)),
    "bonus from either box": Yahtzee(scorecard(["ones", "twos"], upper=60)),
}
LAST_TURN = Yahtzee(scorecard(["fours"]))
solved = cache(emm.value_iteration)


def test_the_chance_of_a_yahtzee_is_the_published_one():
    assert chance_of_yahtzee() == Fraction(347897, 7558272)


@pytest.mark.parametrize("game", ENDINGS.values(), ids=ENDINGS)
def test_the_solver_agrees_with_value_iteration(game):
    for state in list(solved(game).states)[::37]:
        assert game.evaluate(state) == pytest.approx(solved(game).value(state))


def test_playing_by_the_solution_earns_its_value():
    assert solved(LAST_TURN).value() == average_result(LAST_TURN, solved(LAST_TURN))


def test_searching_down_to_solved_values_gives_the_solved_value():
    solution = solved(LAST_TURN)
    assert emm.search(LAST_TURN, 2, solution.value).value == pytest.approx(solution.value())


def test_the_top_of_the_game_expands_into_a_tree():
    assert len(emm.expand(LAST_TURN, depth=2, width=1).nodes) > 3


@settings(max_examples=8)
@given(seed=st.integers(0, 999), data=st.data())
def test_the_advice_agrees_with_value_iteration_over_a_whole_game(seed, data):
    game = ENDINGS["joker"]
    view = emm.play(game, seed=seed)
    use(view, "Roll the dice")
    while view.session.activity.moves:
        moves = view.session.activity.moves
        values = {move.label: solved(game).value(move.state) for move in moves}
        use(view, "Why?")
        said = re.findall(r"is ([\w ]+), which gives an [a-z ]+ of (\d+\.\d+)", reply(view))
        best, _ = said[-1]
        assert values[best] == pytest.approx(max(values.values()))
        for move, value in said:
            assert float(value) == pytest.approx(values[move], abs=0.0051)
        use(view, "Back to the game")
        make_any_move(view, data)
