"""A card game with nothing hidden but the order of the deck."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from emm.devices import spinner
from emm.errors import check_count
from emm.exact import show
from emm.figures import pieces
from emm.figures.colours import GREY, HIGHLIGHT, INK, RED
from emm.figures.figure import Figure
from emm.figures.scene import DASHED, Item, Path, Scene, Text, box
from emm.game import Branch, Kind, Value
from emm.games.presenter import Moment, Presenter
from emm.games.sides import SIDES, does, winner


class Table(NamedTuple):
    deck: tuple[int, ...]  # the cards not yet drawn, sorted
    totals: tuple[int, ...] = (0,)  # MAX's and, once MAX stands, MIN's; a third 0 ends the game
    drawing: bool = False


class FaceUp:
    """MAX draws cards face up until standing, then MIN does, from what is left.

    Going over `limit` loses at once; otherwise the higher total wins. A win is 1, a tie 0 and
    a loss -1. The game is ours: a much reduced blackjack, with no dealer's rule and no bets.

    >>> emm.expand(emm.games.FaceUp([1, 2], limit=2), depth=1)
    <Tree max(draw: ..., stand: ...)>
    """

    def __init__(self, deck: Iterable[int] = (1, 2, 3, 4, 5, 6) * 2, limit: int = 12) -> None:
        check_count("limit", limit, 1)
        self.start, self.limit = Table(tuple(sorted(deck))), limit

    def kind(self, state: Table) -> Kind:
        if len(state.totals) == 3 or state.totals[-1] > self.limit:
            return Kind.LEAF
        return Kind.CHANCE if state.drawing else Kind.MAX if len(state.totals) == 1 else Kind.MIN

    def branches(self, state: Table) -> list[Branch]:
        deck, totals, drawing = state
        if not drawing:
            stand = Branch("stand", Table(deck, (*totals, 0)))
            return [Branch("draw", Table(deck, totals, True)), stand] if deck else [stand]
        branches = []
        for card, p in spinner(deck).items():
            rest = deck[: deck.index(card)] + deck[deck.index(card) + 1 :]
            branches.append(Branch(str(card), Table(rest, (*totals[:-1], totals[-1] + card)), p))
        return branches

    def utility(self, state: Table) -> int:
        if state.totals[-1] > self.limit:
            return -1 if len(state.totals) == 1 else 1
        first, second, _ = state.totals
        return (first > second) - (first < second)

    def presenter(self) -> "FaceUpPresenter":
        return FaceUpPresenter(self)


class FaceUpPresenter(Presenter):
    game: FaceUp
    toss = "Draw"

    def picture(self, moment: Moment) -> Figure:
        limit, items = self.game.limit, list[Item]()
        drawn = [(_side(at), branch.label) for at, branch in moment.past if at.drawing]
        for y, side, total in zip((42, 116), SIDES, (*moment.state.totals, 0)):
            note, colour = (f"over {limit}", RED) if total > limit else (f"of {limit}", INK)
            items.append(Text(12, y - 11, SIDES[side], 16, bold=True, anchor="start"))
            items.append(Text(12, y + 11, f"{total} {note}", 14, colour, anchor="start"))
            hand = [card for whose, card in drawn if whose is side]
            if not hand:
                items.append(Path((*box(116, y, 40, 54), (96, y - 27)), None, GREY, dashes=DASHED))
            for i, card in enumerate(hand):
                x = 116 + i * min(48, 320 / len(hand))
                if side is drawn[-1][0] and i == len(hand) - 1:
                    items.append(Path(box(x, y, 48, 62), HIGHLIGHT, HIGHLIGHT))
                items += pieces.card(x, y, card)
        items.append(Text(12, 192, "Deck", 16, bold=True, anchor="start"))
        left, y = Counter(moment.state.deck), 192
        for i, face in enumerate(dict.fromkeys(self.game.start.deck)):
            row, column = divmod(i, 8)
            x, y = 112 + 42 * column, 192 + 70 * row
            items += pieces.card(x, y, str(face), 32, pieces.IVORY if left[face] else "#a8a49a")
            items.append(Text(x, y + 34, f"× {left[face]}", 14, GREY))
        return Figure(Scene(432, y + 50, items), "Both hands, and the deck.", self.position(moment))

    def position(self, moment: Moment) -> str:
        deck, (yours, *rivals), _ = moment.state
        totals = f"You have {yours} and MIN has {rivals[0]}" if rivals else f"You have {yours}"
        left = ", ".join(map(str, deck)) or "nothing"
        return f"{totals}; the limit is {self.game.limit}. Left in the deck: {left}."

    def cue(self, moment: Moment) -> str:
        if self.game.kind(moment.state) is Kind.LEAF:
            return self.result(moment.state)
        return "Draw or stand?" if moment.state.deck else "You must stand."

    def result(self, state: Table) -> str:
        utility = self.game.utility(state)
        return winner(Kind.MAX if utility > 0 else Kind.MIN) if utility else "It is a tie."

    def narrate(self, state: Table, branch: Branch) -> str:
        side, total = _side(state), branch.state.totals[-1]
        if branch.label == "draw":
            return ""  # the draw is told with its card
        if not state.drawing:
            said = f"{does(side, 'stand')} on {state.totals[-1]}."
        elif total > self.game.limit:
            said = f"{does(side, 'draw')} {branch.label}, making {total}: over the limit."
        else:
            said = f"{does(side, 'draw')} {branch.label}, making {total}."
        if self.game.kind(branch.state) is Kind.LEAF:
            return f"{said} {self.result(branch.state)}"
        return said

    def brief(self, value: Value) -> str:
        return show(round(float(value), 3))

    def worth(self, value: Value) -> str:
        return f"an average of {self.brief(value)} (a win is 1, a tie 0 and a loss −1)"


def _side(state: Table) -> Kind:
    return Kind.MAX if len(state.totals) == 1 else Kind.MIN
