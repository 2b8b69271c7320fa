"""Value iteration, for games that can return to a state."""

from collections import defaultdict, deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emm.algorithms.checked import Checked, refusal, unhashable
from emm.algorithms.endless import check_ends, check_repeats
from emm.algorithms.solution import TOLERANCE, Solution
from emm.errors import TreeError, check_count
from emm.game import Game, Kind, State
from emm.gc_pause import gc_paused
from emm.progress import progress

Floats = NDArray[np.float64]
CHANCE, LEAF = Kind.CHANCE, Kind.LEAF
COMBINE: dict[Kind, np.ufunc] = {Kind.CHANCE: np.add, Kind.MAX: np.maximum, Kind.MIN: np.minimum}
SMALL, LARGE = 1_000, 100_000  # after listing this many states, ask whether they will run out
MAX_STATES, MAX_SWEEPS = 2_500_000, 100_000
WINDOW = 16  # sweeps over which the rate of convergence is measured


class Layer(NamedTuple):
    """The states of one kind with one number of branches, so that they form a table."""

    states: list[int]
    children: list[int]
    weights: list[float]


class Table(NamedTuple):
    """A layer as arrays: a column for each state, and a row for each of its branches."""

    kind: Kind
    states: NDArray[np.intp]
    children: NDArray[np.intp]
    weights: Floats


Layers = dict[tuple[Kind, int], Layer]


def value_iteration(
    game: Game, *, max_states: int = MAX_STATES, max_sweeps: int = MAX_SWEEPS
) -> Solution:
    """Solve a game in floats by sweeping over its states until their values settle.

    Values start at 0, so play that never ends is worth 0.

    >>> solution = emm.value_iteration(emm.games.Pig(goal=10))
    >>> round(solution.value(), 6), solution.best()
    (0.709424, 'roll')
    """
    check_count("max_states", max_states, 1)
    check_count("max_sweeps", max_sweeps, 1)
    return solve(Checked(game), max_states, max_sweeps)


def solve(
    game: Checked, max_states: int = MAX_STATES, max_sweeps: int = MAX_SWEEPS, toll: float = 0
) -> Solution:
    """Value iteration, in which each toss of chance adds `toll` to the value."""
    states, layers, values = _list_states(game, max_states)
    tables = [
        Table(
            kind, np.array(own), _columns(children, np.intp, width), _columns(weights, float, width)
        )
        for (kind, width), (own, children, weights) in sorted(layers.items())
    ]
    sizes = np.abs(values[values != 0]) if values.any() else np.ones(1)
    scale, noise = sizes.min(), 1e-15 * sizes.max()
    mixed = values.min() < 0 < values.max()  # otherwise values only grow, and never overshoot
    recent = deque([0.0] * WINDOW, maxlen=WINDOW)
    sweeps = progress(iter(range(1, max_sweeps + 1)), "Sweeping", "sweeps")  # with no known end
    for sweep in sweeps:
        residual = 0.0
        for kind, own, children, weights in tables:
            below = values.take(children, mode="clip")  # none is out of range; this is quicker
            if weights.size:
                below *= weights
            new = COMBINE[kind].reduce(below)
            if toll and kind is CHANCE:
                new += toll
            residual = max(residual, float(np.abs(new - values.take(own)).max()))
            values[own] = new
        # A small residual proves little if it is not shrinking: sum the changes to come.
        shrunk = 1 - residual / recent[0] if recent[0] else 0
        if residual <= noise or residual * WINDOW <= TOLERANCE * scale * shrunk:
            slack = 10 * max(TOLERANCE * scale, noise)
            if not (mixed and (stuck := _stuck(tables, values, slack)).size):
                return Solution(game, states, values, residual, sweep)
            values[stuck] = 0
        recent.append(residual)
        sweeps.set_postfix_str(f"residual {residual:.1e}", refresh=False)
    raise TreeError(
        f"the values did not converge in {max_sweeps:,} sweeps (the residual is {residual:.3g}); "
        "the game may go on for ever, or need a larger max_sweeps"
    )


def _stuck(tables: list[Table], values: Floats, slack: float) -> NDArray[np.intp]:
    """The states whose value only goes round a loop: whoever it favours cannot collect it.

    A player who can wait would otherwise keep an overestimate from an early sweep for ever.
    """
    sound = np.ones(len(values), bool)
    tied = []
    for kind, own, children, weights in tables:
        sound[own] = np.abs(values[own]) <= slack
        tied.append(
            weights > 0 if kind == CHANCE else np.abs(values[children] - values[own]) <= slack
        )
    while True:
        before = sound.sum()
        for (kind, own, children, _), best in zip(tables, tied):
            reach = sound.take(children)
            some, every = (reach & best).any(axis=0), (reach | ~best).all(axis=0)
            eager = kind == CHANCE or (values[own] > 0) == (kind == Kind.MAX)
            sound[own] |= np.where(eager, some, every)
        if sound.sum() == before:
            return np.flatnonzero(~sound)


def _columns(flat: list[Any], dtype: type, width: int) -> NDArray[Any]:
    return np.fromiter(flat, dtype, len(flat)).reshape(-1, width).T.copy()


@gc_paused()
def _list_states(game: Checked, budget: int) -> tuple[dict[State, int], Layers, Floats]:
    """Number every reachable state. The values are the leaves' utilities, and 0 elsewhere."""
    layers: Layers = defaultdict(lambda: Layer([], [], []))
    order, utilities, count = [game.start], {}, 1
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
            utility = game.utility(state)
            if not abs(utility) < 1e300:
                raise refusal(state, "its utility is too large to sweep; use a finite one")
            utilities[number] = float(utility)
            continue
        if kind is CHANCE:
            branches, weights = game.outcomes(state)
        else:
            branches, weights = list(game.moves(state)), []
        own, children, all_weights = layers[kind, len(branches)]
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
    return numbers, layers, values
