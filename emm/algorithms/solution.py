"""A solved game: the value and best move of every state."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np
from numpy.typing import NDArray

from emm.algorithms.checked import refusal
from emm.game import START, Branch, Game, Kind, State

TOLERANCE = 1e-9  # how closely values are found, as a share of the smallest utility other than 0


@dataclass(repr=False)
class Solution:
    """What `value_iteration` returns: the value and best move of every reachable state.

    >>> solution = emm.value_iteration(emm.games.TwoCoins())
    >>> solution.value(), solution.best(), solution.residual
    (6.0, 'right', 0.0)
    >>> solution.value(("left", "HT")), solution.best(("left", "HT"))
    (2.0, 'right')
    """

    game: Game
    states: dict[State, int]
    values: NDArray[np.float64]
    residual: float  # the largest change in the last sweep
    sweeps: int

    def value(self, state: State = START) -> float:
        """The value to MAX of a state, or of the start."""
        state = self.game.start if state is START else state
        if state not in self.states:
            cause = "it cannot be reached from the start, so it has no value"
            if hash(state) == object.__hash__(state):
                cause = "it equals no state but itself; use tuples or @dataclass(frozen=True)"
            raise refusal(state, cause)
        return float(self.values[self.states[state]])

    def best(self, state: State = START) -> str | None:
        """The label of the first best move, unless that would only go round in circles."""
        state = self.game.start if state is START else state
        moves = self._best_moves(state)
        if len(moves) > 1 and self._stalls(state):
            moves.sort(key=lambda move: self._distances.get(move.state, inf))
        return moves[0].label if moves else None

    def _best_moves(self, state: State) -> list[Branch]:
        value = self.value(state)
        if self.game.kind(state) not in (Kind.MAX, Kind.MIN):
            return []
        moves = list(self.game.branches(state))
        gaps = [abs(self.value(move.state) - value) for move in moves]
        slack = min(gaps) + TOLERANCE * abs(value)
        return [move for move, gap in zip(moves, gaps) if gap <= slack]

    def _next(self, state: State) -> list[State]:
        """Where best play can go from a state."""
        if self.game.kind(state) == Kind.CHANCE:
            return [branch.state for branch in self.game.branches(state) if branch.probability]
        return [move.state for move in self._best_moves(state)]

    def _stalls(self, start: State) -> bool:
        """Whether always making the first best move could never end the game."""
        seen, waiting = {start}, [start]
        while waiting:
            state = waiting.pop()
            kind = self.game.kind(state)
            if kind == Kind.LEAF:
                return False
            onward = self._next(state) if kind == Kind.CHANCE else self._next(state)[:1]
            fresh = set(onward) - seen
            seen |= fresh
            waiting += fresh
        return True

    @cached_property
    def _distances(self) -> dict[State, int]:
        """The fewest steps of best play from each state to a leaf.

        A networkx graph of the states would take several times the memory of the solution.
        """
        parents: dict[State, list[State]] = {}
        for state in self.states:
            for child in self._next(state):
                parents.setdefault(child, []).append(state)
        distances = {state: 0 for state in self.states if self.game.kind(state) == Kind.LEAF}
        order = list(distances)  # it grows as it is walked, breadth first
        for state in order:
            for parent in parents.get(state, ()):
                if parent not in distances:
                    distances[parent] = distances[state] + 1
                    order.append(parent)
        return distances

    def __repr__(self) -> str:
        return f"<Solution: value {self.value():.6g}, {len(self.states):,} states>"
