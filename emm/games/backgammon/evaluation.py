"""The simplest estimate of who is ahead. The learned one is in network.py."""

from functools import lru_cache
from operator import mul

from emm.game import Kind
from emm.games.backgammon.rules import Turn

MAX = Kind.MAX  # looked up once, since a search comes here millions of times


def pip_lead(state: Turn) -> int:
    """An evaluation: how far MIN's checkers have still to go, less MAX's.

    >>> game = emm.games.Backgammon(roll=(3, 4))
    >>> pip_lead(game.start), {pip_lead(play.state) for play in game.branches(game.start)}
    (0, {7})
    """
    lead = pips(state.opponent) - pips(state.mover)
    return lead if state.player is MAX else -lead


@lru_cache(maxsize=1 << 16)
def pips(side: bytes) -> int:
    """How far a side has to go: the checkers on each point, times its number."""
    return sum(map(mul, side, range(26)))
