"""Every state that a game can reach, numbered, and arranged in tables for numpy to sweep."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emm.algorithms.checked import Checked, refusal, unhashable
from emm.algorithms.endless import check_ends, check_repeats
from emm.errors import TreeError
from emm.game import Kind, State
from emm.gc_pause import gc_paused
from emm.progress import progress

Floats = NDArray[np.float64]
CHANCE, LEAF = Kind.CHANCE, Kind.LEAF  # quicker to look up
SMALL, LARGE = 1_000, 100_000  # after listing this many states, ask whether they will run out


class Table(NamedTuple):
    """The states of one kind with one number of branches: a column each, and a row a branch."""

    kind: Kind
    states: NDArray[np.intp]
    children: NDArray[np.intp]
    weights: Floats


class _Lists(NamedTuple):
    """A table while it grows, one state after another."""

    states: list[int]
    children: list[int]
    weights: list[float]

    def table(self, kind: Kind, width: int) -> Table:
        children = _columns(self.children, np.intp, width)
        return Table(kind, np.array(self.states), children, _columns(self.weights, float, width))


@gc_paused()
def list_states(game: Checked, budget: int) -> tuple[dict[State, int], list[Table], Floats]:
    """Each state's number, the tables, and values: the leaves' utilities, and 0 elsewhere."""
    lists: dict[tuple[Kind, int], _Lists] = defaultdict(lambda: _Lists([], [], []))
    utilities = {}
    order = [game.start]  # it grows as it is walked, breadth first
    count = 1
    try:
        numbers = {game.start: 0}
    except TypeError:
        raise unhashable(game.start) from None
    for number, state in enumerate(progress(iter(order), "Listing", "states")):
        if number == SMALL:
            check_ends(game)
        elif number == LARGE:
            check_repeats(game)
        kind = game.kind(state)
        if kind is LEAF:
            utilities[number] = _utility(game, state)
            continue
        if kind is CHANCE:
            branches, weights = game.outcomes(state)
        else:
            branches, weights = list(game.moves(state)), []
        own, children, all_weights = lists[kind, len(branches)]
        own.append(number)
        all_weights += weights
        for branch in branches:
            try:
                index = numbers.setdefault(branch.state, count)
            except TypeError:
                raise unhashable(branch.state) from None
            children.append(index)
            if index == count:
                order.append(branch.state)
                count += 1
        if count > budget:
            raise TreeError(
                f"the game has more than {budget:,} states, the budget; "
                "solve a smaller version, raise max_states, or use search with a depth"
            )
    if not utilities:
        raise TreeError("no leaf can be reached, so the game never ends and no value can converge")
    values = np.zeros(count)
    values[list(utilities)] = list(utilities.values())
    tables = [lists[kind, width].table(kind, width) for kind, width in sorted(lists)]
    return numbers, tables, values


def _utility(game: Checked, state: State) -> float:
    utility = game.utility(state)
    if abs(utility) >= 1e300:
        raise refusal(state, "its utility is too large to sweep; use a finite one")
    return float(utility)


def _columns(flat: list[Any], dtype: type, width: int) -> NDArray[Any]:
    return np.fromiter(flat, dtype, len(flat)).reshape(-1, width).T.copy()
