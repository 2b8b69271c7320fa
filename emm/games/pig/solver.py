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
        goal = len(self.holds)
        if mine not in range(goal) or theirs not in range(goal):
            raise TreeError(f"scores run from 0 to {goal - 1} here, not {quote((mine, theirs))}")
        return int(self.holds[mine, theirs].argmax())

    def best(self, state: tuple[int, ...]) -> str:
        """The best move in a state of `Pig`."""
        mine, theirs, turn_total = state[:3]
        return "hold" if self.holds[mine, theirs, turn_total] else "roll"


def solve(goal: int) -> Strategy:
    if goal > MAX_GOAL:
        raise TreeError(f"the goal is too large: the limit is {MAX_GOAL}")
    shape = (goal, goal, goal + 6)  # a last roll can carry the turn total past the goal
    wins = np.ones(shape)
    holds = np.ones(shape, bool)
    fresh = np.zeros((goal, 2 * goal + 6))  # wins[:, :, 0], and 0 once the other has won
    for total in reversed(range(2 * goal - 1)):
        # A column for each pair of scores with this sum, and a row for each turn total.
        mine = np.arange(max(0, total - goal + 1), min(total, goal - 1) + 1)
        theirs = total - mine
        turns = np.arange(goal - mine[0] + 6)[:, None]
        banked = 1 - fresh[theirs, mine + turns]
        banked[0] = -1  # a player must roll once
        value, busts = _policy_iteration(banked)
        won = mine + turns >= goal
        wins[mine, theirs, : len(turns)] = value.T
        holds[mine, theirs, : len(turns)] = (won | (busts == 0)).T
        fresh[mine, theirs] = value[0]
    return Strategy(wins, holds)


def _policy_iteration(banked: Floats) -> tuple[Floats, Floats]:
    """`_best_turn`, at the true worth of rolling a 1. Reversing the columns swaps the players."""
    bust = banked[1]  # a first guess: as good as banking one point
    for _ in range(100):
        value, busts = _best_turn(banked, bust)
        # With this policy my turn is worth x = a + b × (1 - y), and theirs y = c + d × (1 - x).
        b = busts[0]
        a = value[0] - b * bust
        c, d = a[::-1], b[::-1]
        y = (c + d * (1 - a - b)) / (1 - b * d)
        if np.abs(1 - y - bust).max() < 1e-13:
            break
        bust = 1 - y
    return value, busts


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
