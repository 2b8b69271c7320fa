"""Quick advice in any game: by search if it has an evaluation, or else by solving it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from emm.algorithms.checked import Checked
from emm.algorithms.search import search
from emm.game import Branch, Game, Kind, State, Value

if TYPE_CHECKING:
    from emm.algorithms.solution import Solution


class Adviser:
    def __init__(self, game: Game) -> None:
        self.game = Checked(game)
        self.evaluate: Callable[[State], Value] | None = getattr(self.game.rules, "evaluate", None)
        self.bounds = getattr(self.game.rules, "bounds", None)

    @cached_property
    def solution(self) -> "Solution":
        from emm.algorithms.iteration import value_iteration  # numpy loads only now

        return value_iteration(self.game)

    def best(self, state: State, seconds: float) -> tuple[Branch, int | None]:
        """The best move, and how many decisions deep it looked; None means to the end."""
        if self.evaluate:
            found = search(
                self.game, None, self.evaluate, bounds=self.bounds, seconds=seconds, state=state
            )
            label, depth = found.best, found.depth
        else:
            label, depth = self.solution.best(state), None
        moves = [move for move in self.game.branches(state) if move.label == label]
        if len(moves) == 1:
            return moves[0], depth
        choose = max if self.game.kind(state) is Kind.MAX else min  # several have that label
        return choose(moves, key=lambda move: self.value_after(move, depth)), depth

    def value_after(self, move: Branch, depth: int | None) -> float:
        """The value of a move, which is itself one of the `depth` decisions."""
        return self.value(move.state, depth and depth - 1)

    def value(self, state: State, depth: int | None) -> float:
        """The value of a state, at a depth that `best` reached."""
        if not self.evaluate:
            return self.solution.value(state)
        return float(search(self.game, depth, self.evaluate, bounds=self.bounds, state=state).value)
