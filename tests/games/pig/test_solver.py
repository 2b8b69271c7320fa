import pytest

import emm
from emm.games.pig import Pig, optimal


@pytest.fixture(scope="module")
def to_100():
    return optimal(100)


@pytest.mark.parametrize("goal", [1, 2, 7, 15])
def test_the_solver_agrees_with_value_iteration(goal):
    game = Pig(goal)
    strategy = optimal(goal)
    solution = emm.value_iteration(game)
    for state in solution.states:
        if game.kind(state) is emm.Kind.MAX:
            chance = strategy.wins[state.mine, state.theirs, state.turn_total]
            assert chance == pytest.approx(solution.value(state))
            assert strategy.best(state) == solution.best(state)


def test_the_first_player_has_the_published_chance(to_100):
    assert to_100.win_probability == pytest.approx(0.530592725, abs=1e-9)


def test_the_first_turn_holds_at_21(to_100):
    assert to_100.hold_at(0, 0) == 21


def test_a_negative_score_is_refused():
    with pytest.raises(emm.TreeError, match="0 to 19"):
        optimal(20).hold_at(-1, 0)
