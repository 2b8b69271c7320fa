"""Solving Pig by its structure.

Banked scores never fall, so positions can be solved in falling order of their sum. Within one
sum, only the two positions (i, j) and (j, i) depend on each other, through a roll of 1. For a
fixed policy that is two linear equations, so a few rounds of policy iteration settle them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emm.errors import TreeError, quote

Floats = NDArray[np.float64]
MAX_GOAL = 250


@dataclass(frozen=True, repr=False)
class Strategy:
    """What `optimal` returns.

    >>> strategy = emm.games.pig.optimal(goal=50)
    >>> round(strategy.win_probability, 3), strategy.hold_at(mine=0, theirs=0)
    (0.546, 21)
    >>> strategy.best(emm.games.pig.PigState(mine=0, theirs=40, turn_total=25))
    'roll'
    """

    wins: Floats  # by the mover's score, the other's, and the turn total
    holds: NDArray[np.bool_]

    @property
    def win_probability(self) -> float:
        """The first player's chance when both play their best."""
        return float(self.wins[0, 0, 0])

    def hold_at(self, mine: int, theirs: int) -> int:
        """The smallest turn total at which to hold; reaching the goal counts as holding."""
        if not (mine in range(goal := len(self.holds)) and theirs in range(goal)):
            raise TreeError(f"scores run from 0 to {goal - 1} here, not {quote((mine, theirs))}")
        return int(self.holds[mine, theirs].argmax())

    def best(self, state: tuple[int, ...]) -> str:
        """The best move in a state of `Pig`."""
        return "hold" if self.holds[state[:3]] else "roll"


def solve(goal: int) -> Strategy:
    if goal > MAX_GOAL:
        raise TreeError(f"the goal is too large: the limit is {MAX_GOAL}")
    wins, holds = np.ones((goal, goal, goal + 6)), np.ones((goal, goal, goal + 6), bool)
    fresh = np.zeros((goal, 2 * goal + 6))  # wins[:, :, 0], and 0 once the other has won
    for total in reversed(range(2 * goal - 1)):
        mine = np.arange(max(0, total - goal + 1), min(total, goal - 1) + 1)
        theirs, turns = total - mine, np.arange(goal - mine[0] + 6)[:, None]
        won = mine + turns >= goal
        banked = 1 - fresh[theirs, mine + turns]
        banked[0] = -1  # a player must roll once
        bust = banked[1]  # a first guess at the worth of rolling a 1
        for _ in range(100):
            value, busts = _best_turn(banked, bust)
            b = busts[0]  # with this policy, a turn is worth a + b × bust
            a = value[0] - b * bust
            guess, bust = bust, 1 - ((a + b * (1 - a[::-1] - b[::-1])) / (1 - b * b[::-1]))[::-1]
            if np.abs(bust - guess).max() < 1e-13:
                break
        wins[mine, theirs, : len(turns)] = value.T
        holds[mine, theirs, : len(turns)] = (won | (busts == 0)).T
        fresh[mine, theirs] = value[0]
    return Strategy(wins, holds)


def _best_turn(banked: Floats, bust: Floats) -> tuple[Floats, Floats]:
    """For each turn total, the value of best play, and the chance that it ends by rolling a 1.

    Holding is worth `banked`, whose last six rows have reached the goal, and a 1 is worth `bust`.
    """
    table = np.stack([banked, np.zeros_like(banked)], axis=1)  # as if the player always held
    after_a_one = np.stack([bust, np.ones_like(bust)])
    value, busts = table[:, 0], table[:, 1]
    for turn in reversed(range(len(banked) - 6)):
        rolled = (after_a_one + table[turn + 2 : turn + 7].sum(axis=0)) / 6
        np.copyto(table[turn], rolled, where=rolled[0] > banked[turn])
    return value, busts
