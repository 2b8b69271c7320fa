"""What the spinner games share when they are shown: a board, a spinner and the turns left."""

from abc import ABC, abstractmethod

from emm.figures.figure import Figure
from emm.figures.pieces import spinner
from emm.figures.scene import Item, Scene, Text
from emm.figures.tracks import Board
from emm.game import Branch, Kind
from emm.games.presenter import HERE, Moment, WinOrLose
from emm.games.track import Place, Square, Track
from emm.prose import counted


class TrackPresenter(WinOrLose, ABC):
    game: Track
    toss = "Spin"
    name: str
    height: int  # of the board, which is 440 wide; the spinner goes below it

    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def layout(self) -> str:
        """The board in words."""

    @abstractmethod
    def where(self, square: Square) -> str:
        """A square, in words that follow "You are"."""

    @abstractmethod
    def moved(self, square: Square, spin: str, to: Square) -> str:
        """What a spin did."""

    def chose(self, route: str) -> str:
        return f"You take {route}."

    def standing(self, state: Place) -> Square:
        """The square of the picture on which the pawn stands."""
        return state.square

    def device(self, x: float, y: float, result: str | None) -> list[Item]:
        return spinner(x, y, [str(spin) for spin in self.game.spins], result)

    def picture(self, moment: Moment) -> Figure:
        board = self.board()
        square = self.standing(moment.state)
        turns = moment.state.turns_left
        spins = [branch.label for state, branch in moment.past if state.spin is None]
        y = self.height + 50
        items = [
            *board.draw([square]),
            *self.device(384, y, spins[-1] if spins else None),
            Text(270, y - 9, str(turns), 26, bold=True),
            Text(270, y + 17, "turn left" if turns == 1 else "turns left"),
        ]
        scene = Scene(440, y + 48, items, {HERE: board.tiles[square].spot})
        return Figure(scene, f"The board of {self.name}.", self.layout())

    def position(self, moment: Moment) -> str:
        turns = counted(moment.state.turns_left, "turn")
        return f"You are {self.where(self.standing(moment.state))}, with {turns} left."

    def cue(self, moment: Moment) -> str:
        return "Which way?" if self.game.kind(moment.state) is Kind.MAX else f"{self.toss} to move."

    def result(self, state: Place) -> str:
        return "You win!" if self.game.utility(state) else "You lose."

    def narrate(self, state: Place, branch: Branch) -> str:
        after = branch.state
        if state.spin is None:
            said = self.moved(state.square, branch.label, self.standing(after))
        else:
            said = self.chose(branch.label)
        if self.game.kind(after) is not Kind.LEAF:
            return said
        if self.game.utility(after):
            turns = self.game.start.turns_left - after.turns_left
            return f"{said} You win, in {counted(turns, 'turn')}!"
        return f"{said} You have run out of turns."
