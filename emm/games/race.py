"""A race with captures, in the manner of Parcheesi and Sorry!."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from emm.devices import dice, spinner
from emm.errors import check_count
from emm.exact import show
from emm.figures.colours import HIGHLIGHT, PALE_BLUE, PALE_GREY
from emm.figures.figure import Figure
from emm.figures.pieces import card, die, pawn
from emm.figures.scene import Scene, Text
from emm.figures.tracks import Board, Tile, roads, winding
from emm.game import Branch, Kind
from emm.games.presenter import Moment, Pick, WinOrLose
from emm.games.sides import SIDES, does, winner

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

    def presenter(self) -> "RacePresenter":
        return RacePresenter(self)


class RacePresenter(WinOrLose):
    game: Race

    def __init__(self, game: Race) -> None:
        super().__init__(game)
        self.cards = game.device == CARDS
        self.toss = "Draw" if self.cards else "Roll"

    def picture(self, moment: Moment) -> Figure:
        home, tiles = self.game.home, dict[Any, Tile]()
        for square in range(home + 1):
            column, row = winding(square, 5)
            label = {0: "Start", home: "Home"}.get(square, str(square))
            fill = PALE_GREY if square in (0, home) else PALE_BLUE
            tiles[square] = Tile(48 + 86 * column, 46 + 86 * row, 78, 76, label, fill)
        if self.game.kind(moment.state) is Kind.MAX:
            for pick in self.picks(moment, self.game.branches(moment.state)):
                if pick.spot is not None:
                    caption = pick.label.removeprefix(f"Move from {pick.spot} ").split(",")[0]
                    tiles[pick.spot] = tiles[pick.spot]._replace(fill=HIGHLIGHT, caption=caption)
        items = Board(tiles, roads(list(tiles))).draw(*_pawns(moment.state))
        y = tiles[home].y + 78
        latest = {to.player: to.steps for _, (_, to, _) in moment.past if to.steps is not None}
        for x, (side, name) in zip((60, 270), SIDES.items()):
            steps = latest.get(side)
            items += [*pawn(x, y, 32, side is Kind.MIN), Text(x + 38, y, name, 16, bold=True)]
            if self.cards:
                items += card(x + 90, y, None if steps is None else show(steps))
            else:
                items += die(x + 90, y, steps, 44)
        spots = {square: tile.spot for square, tile in tiles.items()}
        return Figure(Scene(440, y + 38, items, spots), "The race track.", self.position(moment))

    def position(self, moment: Moment) -> str:
        yours, rivals = map(self.whereabouts, _pawns(moment.state))
        return f"Your pawns are {yours}; MIN's are {rivals}. Home is square {self.game.home}."

    def whereabouts(self, pawns: tuple[int, ...]) -> str:
        names = {0: "at the start", self.game.home: "home"}
        first, second = (names.get(square, f"on {square}") for square in pawns)
        return f"both {first}" if first == second else f"{first} and {second}"

    def cue(self, moment: Moment) -> str:
        state = moment.state
        if self.game.kind(state) is Kind.LEAF:
            return winner(state.player.opponent)
        if state.steps is None:
            return f"{self.toss} to move."
        if self.game.branches(state)[0].label == "pass":
            return f"No pawn can go {_steps(state.steps)}, so you must pass."
        return f"Choose a pawn to go {_steps(state.steps)}."

    def picks(self, moment: Moment, moves: Sequence[Branch]) -> list[Pick]:
        if moves[0].label == "pass":
            return [Pick("Pass", move=0)]
        return [
            Pick(f"Move from {move.label}", spot=int(move.label.split()[0]), move=place)
            for place, move in enumerate(moves)
        ]

    def narrate(self, state: Pawns, branch: Branch) -> str:
        side = state.player
        if state.steps is None:
            return f"{does(side, self.toss.lower())} {show(branch.state.steps)}."
        if branch.label == "pass":
            return f"{SIDES[side]} cannot move."
        route, _, captures = branch.label.partition(", ")
        square, to = route.split(" to ")
        said = f"{does(side, 'move')} from {'the start' if square == '0' else square} to {to}"
        if captures:
            whose = "MIN's" if side is Kind.MAX else "your"
            return f"{said}, capturing {whose} pawn: it goes back to the start."
        if self.game.kind(branch.state) is Kind.LEAF:
            return f"{said}. {winner(side)}"
        return f"{said}."


def _pawns(state: Pawns) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """MAX's pawns, and MIN's."""
    return (state.mine, state.theirs) if state.player is Kind.MAX else (state.theirs, state.mine)


def _steps(steps: int) -> str:
    return f"back {-steps}" if steps < 0 else f"forward {steps}"
