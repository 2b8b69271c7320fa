"""Value iteration, for games that can return to a state."""

from collections import deque

import numpy as np

from emm.algorithms.checked import Checked
from emm.algorithms.solution import TOLERANCE, Solution
from emm.algorithms.state_space import Floats, Table, list_states
from emm.errors import TreeError, check_count
from emm.game import Game, Kind
from emm.progress import progress

COMBINE: dict[Kind, np.ufunc] = {Kind.CHANCE: np.add, Kind.MAX: np.maximum, Kind.MIN: np.minimum}
MAX_STATES, MAX_SWEEPS = 2_500_000, 100_000
WINDOW = 16  # sweeps over which the rate of convergence is measured
# Where players can wait, an early overestimate may be passed round a loop for ever. So after this
# many sweeps each value keeps a share of its last, which evens it out for `_stuck` to find.
PATIENCE, DAMPING = 1_000, 0.1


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
    states, tables, values = list_states(game, max_states)
    sizes = np.abs(values[values != 0]) if values.any() else np.ones(1)
    tolerance = TOLERANCE * sizes.min()
    noise = 1e-15 * sizes.max()  # what floats cannot tell apart
    can_overshoot = values.min() < 0 < values.max()  # otherwise values only move away from 0
    recent = deque([0.0] * WINDOW, maxlen=WINDOW)
    sweeps = progress(iter(range(1, max_sweeps + 1)), "Sweeping", "sweeps")  # with no known end
    for sweep in sweeps:
        residual = _sweep(tables, values, toll, damped=can_overshoot and sweep > PATIENCE)
        # A small residual proves little if it is not shrinking: sum the changes to come.
        shrunk = 1 - residual / recent[0] if recent[0] else 0
        if residual <= noise or residual * WINDOW <= tolerance * shrunk:
            stuck = _stuck(tables, values, 10 * max(tolerance, noise)) if can_overshoot else []
            if not stuck:
                return Solution(game, states, values, residual, sweep)
            values[stuck] = 0
        recent.append(residual)
        sweeps.set_postfix_str(f"residual {residual:.1e}", refresh=False)
    raise TreeError(
        f"the values did not converge in {max_sweeps:,} sweeps (the residual is {residual:.3g}); "
        "the game may go on for ever, or need a larger max_sweeps"
    )


def _sweep(tables: list[Table], values: Floats, toll: float, damped: bool) -> float:
    """Back up every state once, in place, and give the largest change."""
    residual = 0.0
    for kind, own, children, weights in tables:
        below = values.take(children, mode="clip")  # none is out of range; this is quicker
        if kind is Kind.CHANCE:
            below *= weights
        new = COMBINE[kind].reduce(below)
        if toll and kind is Kind.CHANCE:
            new += toll
        change = new - values.take(own)
        residual = max(residual, float(np.abs(change).max()))
        values[own] = new - DAMPING * change if damped else new
    return residual


def _stuck(tables: list[Table], values: Floats, slack: float) -> list[int]:
    """The states whose value only goes round a loop: whoever it favours cannot collect it.

    A player who can wait would otherwise keep an overestimate from an early sweep for ever.
    Leaves and values of 0 are sound. So is a state from which best play must reach a sound one:
    by some branch for chance or the player it favours, and by every branch for the other player.
    """
    sound = np.ones(len(values), bool)
    played = []  # for each table, the branches that best play may take
    for kind, own, children, weights in tables:
        sound[own] = np.abs(values[own]) <= slack
        if kind is Kind.CHANCE:
            played.append(weights > 0)
        else:
            played.append(np.abs(values[children] - values[own]) <= slack)
    while True:
        before = sound.sum()
        for (kind, own, children, _), taken in zip(tables, played):
            leads_to_sound = sound.take(children)
            some = (leads_to_sound & taken).any(axis=0)
            if kind is Kind.CHANCE:
                sound[own] |= some
            else:
                every = (leads_to_sound | ~taken).all(axis=0)
                favoured = values[own] > 0 if kind is Kind.MAX else values[own] <= 0
                sound[own] |= np.where(favoured, some, every)
        if sound.sum() == before:
            return np.flatnonzero(~sound).tolist()
