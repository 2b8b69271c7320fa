"""Quick advice in any game: by search if it has an evaluation, or else by solving it."""

from collections.abc import Callable
from functools import cached_property

from emm.algorithms.checked import Checked
from emm.algorithms.iteration import value_iteration
from emm.algorithms.search import search
from emm.algorithms.solution import Solution
from emm.game import Game, State, Value


class Adviser:
    def __init__(self, game: Game) -> None:
        self.game = Checked(game)
        self.evaluate: Callable[[State], Value] | None = getattr(self.game.rules, "evaluate", None)
        self.bounds = getattr(self.game.rules, "bounds", None)

    @cached_property
    def solution(self) -> Solution:
        return value_iteration(self.game)

    def best(self, state: State, seconds: float) -> tuple[str | None, int | None]:
        """The best move, and how many decisions deep it looked; None means to the end."""
        if not self.evaluate:
            return self.solution.best(state), None
        found = search(
            self.game, None, self.evaluate, bounds=self.bounds, seconds=seconds, state=state
        )
        return found.best, found.depth

    def value(self, state: State, depth: int | None) -> float:
        """The value of a state, at a depth that `best` reached."""
        if not self.evaluate:
            return self.solution.value(state)
        return float(search(self.game, depth, self.evaluate, bounds=self.bounds, state=state).value)
