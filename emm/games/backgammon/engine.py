"""The opponent: expectiminimax over the network's estimates, on only the promising plays.

As in GNU Backgammon, a *move filter* drops the plays that look poor before each deeper pass,
and further down each roll is played as the network likes best. So, unlike Star1 and Star2,
this can miss the play that a full search would choose.

A chance of winning is that of the side to move, so 1 - chance turns it round.
"""

from collections.abc import Iterable, Sequence
from math import fsum, inf

import numpy as np

from emm.devices import rolls
from emm.games.backgammon import network
from emm.games.backgammon.rules import CHECKERS, OFF, Roll, Sides, results
from emm.gc_pause import gc_paused

ROLLS = {roll: float(probability) for roll, probability in rolls("2d6").items()}
DEPTH = 3
# To each depth go at most this many plays, all within this much of the best one's chance.
FILTERS = {2: (8, 0.08), 3: (3, 0.02)}
BUDGET = 45_000  # positions for a reply; a count, unlike a clock, always gives the same play
PLACES = 9  # machines round differently, but far beyond this
DOUBT = 1e-6  # so that winning now beats being sure to win later


class OverBudget(Exception):
    """A pass needed more positions than were left."""


def estimates(positions: Sequence[Sides]) -> list[float]:
    """Each position's chance before the roll, all from one pass through the network."""
    chances = network.chances(network.learned(), network.stacked(positions))
    return list(chances.round(PLACES).tolist())


def after(sides: Sides, roll: Roll) -> list[Sides]:
    """Where each play leads, from the side of the player who moves next."""
    return [(left, moved) for (moved, left), _ in results(sides, roll)]


def after_each(throws: Iterable[tuple[Sides, Roll]]) -> tuple[list[Sides], list[slice]]:
    """`after`, in one list so that one pass can score it all, and each throw's part of the list."""
    options: list[Sides] = []
    parts = []
    for sides, roll in throws:
        start = len(options)
        options += after(sides, roll)
        parts.append(slice(start, len(options)))
    return options, parts


class Engine:
    def __init__(self, budget: float = inf) -> None:
        self.budget = budget

    @gc_paused()
    def rate(self, sides: Sides, roll: Roll, depth: int) -> tuple[list[float], int]:
        """Each play's chance, and the depth reached. A dropped play stays below those kept."""
        options = after(sides, roll)
        chances = [1 - chance for chance in estimates(options)]
        kept = list(range(len(options)))
        for turns in range(2, depth + 1):
            most, margin = FILTERS[turns]
            kept.sort(key=lambda play: -chances[play])
            kept = [play for play in kept[:most] if chances[play] >= chances[kept[0]] - margin]
            if turns > 2 and len(kept) == 1:
                return chances, turns - 1  # the choice is clear
            try:
                deeper = {play: 1 - self.before_roll(options[play], turns - 1) for play in kept}
            except OverBudget:
                return chances, turns - 1
            ceiling = max(min(deeper.values()) - DOUBT / 10, 0)
            chances = [deeper.get(play, min(old, ceiling)) for play, old in enumerate(chances)]
        return chances, depth

    def before_roll(self, sides: Sides, turns: int) -> float:
        """A chance node: the average over the 21 rolls."""
        _, opponent = sides
        if opponent[OFF] == CHECKERS:
            return 0
        chances = self.with_rolls(sides, list(ROLLS), turns)
        average = fsum(p * chance for p, chance in zip(ROLLS.values(), chances))
        return min(max(average, DOUBT), 1 - DOUBT)

    def with_rolls(self, sides: Sides, dice: Sequence[Roll], turns: int) -> list[float]:
        """For each roll, the chance after the play that looks best, searched `turns` deep."""
        options, parts = after_each((sides, roll) for roll in dice)
        self.budget -= len(options)
        if self.budget < 0:
            raise OverBudget
        theirs = estimates(options)
        best = [part.start + int(np.argmin(theirs[part])) for part in parts]
        if turns <= 1:
            return [1 - theirs[play] for play in best]
        return [1 - self.before_roll(options[play], turns - 1) for play in best]
