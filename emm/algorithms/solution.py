"""A solved game: the value and best move of every state."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emm.algorithms.checked import refusal
from emm.game import START, Game, Kind, State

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
            moves.sort(key=lambda move: self._distances.get(move[1], len(self.states)))
        return moves[0][0] if moves else None

    def _best_moves(self, state: State) -> list[tuple[str, State]]:
        value = self.value(state)
        if self.game.kind(state) not in (Kind.MAX, Kind.MIN):
            return []
        gaps = [(abs(self.value(b.state) - value), b) for b in self.game.branches(state)]
        slack = min(gap for gap, _ in gaps) + TOLERANCE * abs(value)
        return [(branch.label, branch.state) for gap, branch in gaps if gap <= slack]

    def _next(self, state: State) -> list[State]:
        """Where best play can go from a state."""
        if self.game.kind(state) == Kind.CHANCE:
            return [branch.state for branch in self.game.branches(state) if branch.probability]
        return [child for _, child in self._best_moves(state)]

    def _stalls(self, state: State) -> bool:
        """Whether always making the first best move could never end the game."""
        seen, waiting = {state}, [state]
        while waiting:
            kind = self.game.kind(state := waiting.pop())
            if kind == Kind.LEAF:
                return False
            fresh = set(self._next(state)[: None if kind == Kind.CHANCE else 1]) - seen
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
        for state in (order := list(distances)):
            for parent in parents.get(state, ()):
                if parent not in distances:
                    distances[parent] = distances[state] + 1
                    order.append(parent)
        return distances

    def __repr__(self) -> str:
        return f"<Solution: value {self.value():.6g}, {len(self.states):,} states>"
