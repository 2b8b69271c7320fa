"""The lecture's two-coin game."""

from emm.devices import coins
from emm.game import Branch, Kind
from emm.games.two_coins.aliases import ALIASES

History = tuple[str, ...]

# The lecture gives no payoffs; these are ours. For MAX's move and the toss, MIN's two options.
PAYOFFS = {
    "left": {"HH": (4, 8), "HT": (6, 2), "TT": (12, 16)},
    "right": {"HH": (0, 9), "HT": (10, 8), "TT": (8, 9)},
}
MOVES = ("left", "right")
TURNS = (Kind.MAX, Kind.CHANCE, Kind.MIN, Kind.CHANCE)  # the lecture stops after the third


class TwoCoins:
    """MAX moves, two coins that look alike are tossed, and MIN moves. HT is one of each.

    A state is the history so far, such as ("left", "HT").

    >>> emm.expectiminimax(emm.games.TwoCoins())
    Fraction(6, 1)
    """

    start: History = ()
    aliases = ALIASES  # how else a sketch may name each toss

    @property
    def in_full(self) -> "TwoCoins":
        """The game that a sketch may follow: a toss comes after MIN's move too, and so on."""
        return _Unending()

    def kind(self, state: History) -> Kind:
        return TURNS[len(state)] if len(state) < 3 else Kind.LEAF

    def branches(self, state: History) -> list[Branch]:
        if self.kind(state) is Kind.CHANCE:
            return [Branch(toss, (*state, toss), p) for toss, p in coins(2).items()]
        return [Branch(move, (*state, move)) for move in MOVES]

    def utility(self, state: History) -> int:
        move, toss, reply = state
        return PAYOFFS[move][toss][MOVES.index(reply)]


class _Unending(TwoCoins):
    def kind(self, state: History) -> Kind:
        return TURNS[len(state) % len(TURNS)]
