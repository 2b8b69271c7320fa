import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import reply, use

import emm
from emm.games import Pig
from emm.games.pig import PigState

GAME = Pig(25)


class Reversed(Pig):
    def utility(self, state):
        return 1 - super().utility(state)


def why(game, state):
    game.start = state
    view = emm.play(game, seed=0)
    use(view, "Why?")
    return reply(view)


@pytest.fixture(scope="module")
def solution():
    return emm.value_iteration(GAME)


@pytest.mark.parametrize(
    "words",
    ["best move is roll, which gives a 90.9% chance of winning", "hold | 88.6%", "This is exact"],
)
def test_one_point_short_of_the_goal_the_advice_is_to_roll(words):
    assert words in why(Pig(50), PigState(0, 0, 49))


@pytest.mark.parametrize("game", [Pig(251), Reversed(50)], ids=["too large", "other rules"])
def test_a_game_that_was_not_solved_gets_an_estimate(game, monkeypatch):
    monkeypatch.setattr("emm.activities.play.THINKING", 0)
    assert "This is an estimate" in why(game, PigState(0, 0, 10))


@settings(max_examples=10)
@given(seed=st.integers(0, 999), data=st.data())
def test_the_advice_agrees_with_value_iteration_over_a_whole_game(solution, seed, data):
    view = emm.play(GAME, seed=seed)
    while view.session.activity.moves:
        values = {move.label: solution.value(move.state) for move in view.session.activity.moves}
        use(view, "Why?")
        said = re.search(r"best move is (\w+), which gives an? (.+?)%", reply(view))
        best, chance = said.groups()
        assert values[best] == pytest.approx(max(values.values()), abs=1e-6)
        assert float(chance) == pytest.approx(100 * values[best], abs=0.051)
        use(view, "Back to the game")
        use(view, data.draw(st.sampled_from([best, "roll"])).capitalize())


@settings(max_examples=10)
@given(seed=st.integers(0, 999), data=st.data())
def test_the_opponent_plays_perfectly_over_a_whole_game(solution, seed, data):
    view = emm.play(GAME, seed=seed)
    while view.session.activity.moves:
        use(view, data.draw(st.sampled_from(view.session.activity.moves)).label.capitalize())
    for state, move in view.session.activity.moment.past:
        if GAME.kind(state) is emm.Kind.MIN:
            assert solution.value(move.state) == pytest.approx(solution.value(state), abs=1e-6)
