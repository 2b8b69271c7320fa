"""Ways to reach a moment in any game."""

from statistics import mean, stdev

import pytest
from hypothesis import strategies as st

import emm
from emm.games.presenter import Moment


def taking(moment, branch):
    return Moment(branch.state, [*moment.past, (moment.state, branch)])


def after(game, *labels, start=None):
    """The moment at which the branches with these labels have been taken."""
    moment = Moment(start or game.start)
    for label in labels:
        (branch,) = [branch for branch in game.branches(moment.state) if branch.label == label]
        moment = taking(moment, branch)
    return moment


def story(game, *labels, start=None):
    """How those branches are told."""
    told = [game.presenter().narrate(*step) for step in after(game, *labels, start=start).past]
    return " ".join(filter(None, told))


def picture(game, *labels, start=None):
    """The picture after those branches."""
    return game.presenter().picture(after(game, *labels, start=start))


@st.composite
def moments(draw, game):
    """A moment of a game that is played anyhow, perhaps to its end."""
    moment = Moment(game.start)
    for _ in range(draw(st.integers(0, 40))):
        if game.kind(moment.state) is not emm.Kind.LEAF:
            moment = taking(moment, draw(st.sampled_from(game.branches(moment.state))))
    return moment


def every_step(game):
    """Each state that can be reached, each branch from it, and how that is told."""
    presenter = game.presenter()
    seen = {game.start}
    waiting = [game.start]
    while waiting:
        state = waiting.pop()
        for branch in game.branches(state):
            yield state, branch, presenter.narrate(state, branch)
            if branch.state not in seen and game.kind(branch.state) is not emm.Kind.LEAF:
                seen.add(branch.state)
                waiting.append(branch.state)


def average_result(game, solution):
    """The mean of 400 games played by a solution, give or take 3.5 standard errors."""
    results = emm.simulate(game, 400, policy=solution.best)
    return pytest.approx(mean(results), abs=3.5 * stdev(results) / 20)
