"""A race with captures, in the manner of Parcheesi and Sorry!."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from emm.devices import dice, spinner
from emm.errors import check_count
from emm.game import Branch, Kind

DIE = dice("d6")
CARDS = spinner({1: 5, 2: 4, 3: 4, -4: 4, 5: 4})  # Sorry!'s five lowest cards; its 4 goes back


class Pawns(NamedTuple):
    mine: tuple[int, ...]  # the squares of the player whose turn it is; 0 is the start
    theirs: tuple[int, ...]
    player: Kind = Kind.MAX
    steps: int | None = None  # None until chance has spoken


class Race:
    """Move one pawn by the steps that `device` gives. Land on a rival, and it starts again.

    The utility is 1 if MAX gets both pawns home first. Reduced: two players with two pawns
    each share one short, straight track; any forward move leaves the start or reaches home;
    there are no safe squares, blockades, slides, bonus moves or extra turns; one die stands for
    Parcheesi's two; and the cards are reshuffled for every draw. Whoever cannot move passes.

    >>> [round(emm.value_iteration(Race(device, home=5)).value(), 2) for device in (DIE, CARDS)]
    [0.64, 0.56]
    """

    start = Pawns((0, 0), (0, 0))

    def __init__(self, device: Mapping[int, Fraction] = DIE, home: int = 9) -> None:
        check_count("home", home, 1)
        self.device, self.home = device, home

    def kind(self, state: Pawns) -> Kind:
        if state.theirs[0] == self.home:
            return Kind.LEAF
        return Kind.CHANCE if state.steps is None else state.player

    def branches(self, state: Pawns) -> list[Branch]:
        mine, theirs, player, steps = state
        if steps is None:
            return [
                Branch(str(n), Pawns(mine, theirs, player, n), p) for n, p in self.device.items()
            ]
        moves = []
        for square, other in dict.fromkeys([mine, mine[::-1]]):
            to = min(square + steps, self.home)
            if square < self.home and to > 0 and (to != other or to == self.home):
                captures = to in theirs and to < self.home
                left = tuple(sorted(0 if captures and pawn == to else pawn for pawn in theirs))
                label = f"{square} to {'home' if to == self.home else to}"
                if captures:
                    label += ", capturing"
                moves.append(
                    Branch(label, Pawns(left, tuple(sorted((to, other))), player.opponent))
                )
        return moves or [Branch("pass", Pawns(theirs, mine, player.opponent))]

    def utility(self, state: Pawns) -> int:
        return int(state.player is Kind.MIN)

    def describe(self, state: Pawns) -> str:
        if self.kind(state) is Kind.LEAF:
            return f"{state.player.opponent.name} has won, with both pawns home."
        mine, theirs = (" and ".join(map(str, pawns)) for pawns in state[:2])
        return (
            f"{state.player.name}'s pawns are on {mine}, and {state.player.opponent.name}'s on "
            f"{theirs}. The start is 0 and home is {self.home}."
        )
