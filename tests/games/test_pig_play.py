import random
import re

import pytest
from samples import control, reply, use

import emm
from emm.games.pig import PigState
from emm.games.presenter import Moment


def playing(state, goal=50, kind=emm.games.Pig):
    game = kind(goal)
    game.start = state
    return emm.play(game, seed=0)


def after(labels, state=PigState(0, 0), goal=50):  # noqa: B008
    """The story and the picture's words, once these branches have been taken."""
    game, past = emm.games.Pig(goal), []
    for label in labels.split():
        (branch,) = [branch for branch in game.branches(state) if branch.label == label]
        past.append((state, branch))
        state = branch.state
    presenter = game.presenter()
    story = " ".join(filter(None, (presenter.narrate(*step) for step in past)))
    return story, presenter.picture(Moment(state, past)).description


@pytest.fixture(scope="module")
def solution():
    return emm.value_iteration(emm.games.Pig(25))


def test_with_49_at_stake_it_says_roll():
    view = playing(PigState(0, 0, 49))
    use(view, "Why?")
    assert "best move is roll, which gives a 90.9% chance of winning" in reply(view)
    assert re.search(r"hold\W+88\.6%", reply(view))
    assert "This is exact" in reply(view)


@pytest.mark.parametrize("seed", range(8))
def test_advice_and_opponent_agree_with_value_iteration_over_a_whole_game(solution, seed):
    game, rng = emm.games.Pig(25), random.Random(seed)
    view = emm.play(game, seed=seed)
    activity = view.session.activity
    while activity.moves:
        values = {move.label: solution.value(move.state) for move in activity.moves}
        use(view, "Why?")
        best, chance = re.search(
            r"best move is (\w+), which gives an? (.+?)%", reply(view)
        ).groups()
        assert values[best] == pytest.approx(max(values.values()), abs=1e-6)
        assert float(chance) == pytest.approx(100 * values[best], abs=0.051)
        use(view, "Back to the game")
        use(view, rng.choice([best, "roll"]).capitalize())
    for state, move in activity.moment.past:
        if game.kind(state) is emm.Kind.MIN:
            assert solution.value(move.state) == pytest.approx(solution.value(state), abs=1e-6)


class Variant(emm.games.Pig):
    def utility(self, state):
        return 1 - super().utility(state)


@pytest.mark.parametrize("goal, kind", [(251, emm.games.Pig), (50, Variant)])
def test_a_game_that_was_not_solved_gets_an_estimate(goal, kind):
    view = playing(PigState(0, 0, 10), goal, kind)
    use(view, "Why?")
    assert "This is an estimate" in reply(view)


def test_there_is_no_holding_before_a_roll():
    assert not control(playing(PigState(0, 0)), "Hold").enabled


@pytest.mark.parametrize(
    "labels, story",
    [
        ("roll 4 roll 1", "You roll a 4. You roll a 1 and lose the 4 at stake."),
        ("roll 4 hold roll 6 roll 5 hold", "You hold and bank 4. MIN holds and banks 11."),
        ("roll 1 roll 6 roll 1", "lose the turn. MIN rolls a 1 and loses the 6 at stake."),
        ("roll 1 roll 6 roll 6", "lose the turn. MIN rolls a 6 and wins, by 12 to 0."),
        ("roll 6 hold roll 1 roll 6", "You roll a 6 and win, by 12 to 0."),
    ],
)
def test_the_story(labels, story):
    assert after(labels, goal=12)[0].endswith(story)


def test_the_picture_has_this_turn_and_mins_last():
    _, words = after("roll 4 hold roll 2 hold roll 1 roll 6 roll 1 roll 3 roll 5")
    assert words.splitlines() == [
        "You have 4 banked with 8 at stake, and MIN has 2.",
        "You rolled 3 and 5 so far this turn.",
        "MIN rolled 6 and 1, and lost 6.",
    ]
