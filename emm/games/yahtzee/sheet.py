"""The score sheet: what has been written in each box, and its picture below the dice."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from emm.figures.colours import ACCENT, FAINT, GREY, INK, PALE_GREY, PAPER
from emm.figures.figure import Figure
from emm.figures.pieces import die
from emm.figures.scene import Item, Path, Scene, Spot, Text, box
from emm.games.presenter import TOSS
from emm.games.yahtzee.rules import BOXES, TARGET, UPPER, UPPER_BONUS, Hand, spell

WIDTH, HEIGHT, ROW = 440, 386, 33
DICE = [Spot(33 + 59 * place, 33, 54, 54) for place in range(5)]
ROLL = Spot(371, 33, 126, 42)
LEFT = [Spot(111, 98 + ROW * row, 210, ROW - 3) for row in range(9)]
RIGHT = [spot._replace(x=WIDTH - spot.x) for spot in LEFT]
PLACES = dict(zip(BOXES, LEFT[: len(UPPER)] + RIGHT))
UPPER_TOTAL, BONUS, EXTRA, SCORE = LEFT[6], LEFT[7], RIGHT[7], RIGHT[8]  # below the boxes


class Sheet(NamedTuple):
    """A `Card` holds only what matters for the turns to come. This is what a player writes down."""

    written: Mapping[str, int]  # by box; those filled before play began are missing
    upper: int  # the upper section's total, which may pass 63
    bonus: int | None  # None if it was won before play began
    extra: int  # the points for extra Yahtzees


def title(name: str) -> str:
    """A box's name within a sentence."""
    return "Yahtzee" if name == "yahtzee" else name


def picture(
    hand: Hand, sheet: Sheet, offers: Mapping[str, int], kept: Collection[int], roll: str
) -> Figure:
    """The dice, of which those in the places `kept` are marked, and the sheet with its `offers`."""
    items = list(_dice(hand, kept, roll))
    lines = [f"The dice show {spell(hand.dice)}."] if hand.dice else []
    for name, spot in PLACES.items():
        heading = name.capitalize()
        if name in offers:
            colour = ACCENT if offers[name] else GREY
            items += _row(spot, heading, f"+{offers[name]}", PAPER, colour)
            lines.append(f"{heading}: open, and would score {offers[name]}.")
        elif name in hand.card.open:
            items += _row(spot, heading, "", PAPER, INK)
            lines.append(f"{heading}: open.")
        else:
            items += _row(spot, heading, str(sheet.written.get(name, "–")), PALE_GREY, INK)
            lines.append(f"{heading}: {sheet.written.get(name, 'filled before play began')}.")
    bonus = "won" if sheet.bonus is None else sheet.bonus
    for spot, heading, number in [
        (UPPER_TOTAL, "Upper total", sheet.upper),
        (BONUS, f"Bonus of {UPPER_BONUS} at {TARGET}", bonus),
        (EXTRA, "Extra Yahtzees", sheet.extra),
    ]:
        items += _words(spot, heading, str(number), GREY, GREY, 14)
        lines.append(f"{heading}: {number}.")
    items.append(Path(((6, SCORE.y - 17), (WIDTH - 6, SCORE.y - 17)), stroke=FAINT))
    items += _words(SCORE, "Score", str(hand.score), INK, INK, 19)
    lines.append(f"Score: {hand.score}.")
    scene = Scene(WIDTH, HEIGHT, items, {TOSS: ROLL, **dict(enumerate(DICE)), **PLACES})
    return Figure(scene, "Five dice and a Yahtzee scorecard.", "\n".join(lines))


def _dice(hand: Hand, kept: Collection[int], roll: str) -> Iterator[Item]:
    for place, spot in enumerate(DICE):
        yield from die(spot.x, spot.y, hand.dice[place] if place < len(hand.dice) else None, 42)
        if place in kept:
            yield Text(spot.x, spot.y + 37, "keep", 14, ACCENT, bold=True)
    yield Text(ROLL.x, ROLL.y, roll, 15, ACCENT if hand.rolls_left else GREY, bold=True)
    if hand.rolls_left in (1, 2):
        yield Text(ROLL.x, ROLL.y + 35, f"{hand.rolls_left} of 3 rolls left", 14, GREY)


def _row(spot: Spot, heading: str, number: str, fill: str, colour: str) -> list[Item]:
    ground = Path(box(spot.x, spot.y, spot.width - 2, spot.height - 2), fill, PALE_GREY)
    return [ground, *_words(spot, heading, number, INK, colour, 15)]


def _words(spot: Spot, heading: str, number: str, ink: str, colour: str, size: int) -> list[Item]:
    reach = spot.width / 2 - 10
    return [
        Text(spot.x - reach, spot.y, heading, size, ink, anchor="start"),
        Text(spot.x + reach, spot.y, number, size, colour, bold=True, anchor="end"),
    ]
