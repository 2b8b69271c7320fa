"""What each move is worth, in any game: exactly if that can be had, and otherwise by search."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from emm.algorithms.checked import Checked
from emm.algorithms.search import search
from emm.game import Game, Kind, State, Value

if TYPE_CHECKING:
    from emm.algorithms.solution import Solution


class Advice(NamedTuple):
    """A game that knows better than a general search gives this from its own `advise(state)`."""

    values: list[float]  # to MAX, of each of the state's moves in order
    turns: int | None  # how far it looked ahead; None if the values are exact
    value_of: Callable[[State], float]  # for the outcomes of a chance state that a move leads to
    preferred: str | None = None  # among moves that tie, the label of the one to make

    def best(self, game: Game, state: State) -> int:
        """The place of the move to make."""
        labels = [move.label for move in game.branches(state)]
        if self.preferred and labels.count(self.preferred) == 1:
            return labels.index(self.preferred)
        value = max(self.values) if game.kind(state) == Kind.MAX else min(self.values)
        return self.values.index(value)


class Adviser:
    """Asks the game itself; failing that, searches if it has estimates, and solves it if not."""

    def __init__(self, game: Game) -> None:
        self.game = Checked(game)
        self.evaluate: Callable[[State], Value] | None = getattr(self.game.rules, "evaluate", None)

    def advise(self, state: State, seconds: float) -> Advice:
        """Advice for the player at `state`. A general search deepens for about `seconds`."""
        own = getattr(self.game.rules, "advise", None)
        advice = own(state) if own else None
        if isinstance(advice, Advice):
            return advice
        if self.evaluate:
            return self._searched(state, seconds)
        values = [self.solution.value(move.state) for move in self.game.branches(state)]
        return Advice(values, None, self.solution.value, self.solution.best(state))

    @cached_property
    def solution(self) -> "Solution":
        from emm.algorithms.iteration import value_iteration  # numpy loads only now

        return value_iteration(self.game)

    def _searched(self, state: State, seconds: float) -> Advice:
        game, evaluate = self.game, self.evaluate
        bounds = getattr(game.rules, "bounds", None)
        depth = search(game, None, evaluate, bounds=bounds, seconds=seconds, state=state).depth or 1

        def value_of(below: State) -> float:
            return float(search(game, depth - 1, evaluate, bounds=bounds, state=below).value)

        return Advice([value_of(move.state) for move in game.branches(state)], depth, value_of)
