"""A backgammon board, as a picture and in words."""

from collections.abc import Sequence

from emm.figures.colours import GREY, INK, PALE_BLUE, PALE_GREY, PALE_ORANGE, PAPER
from emm.figures.figure import Figure
from emm.figures.scene import Circle, Item, Path, Scene, Text, box

MARGIN, POINT, TOP, BOTTOM, RADIUS = 6, 32, 34, 354, 13
LIGHT, DARK = "#fdfdfd", "#222222"  # the checkers, which keep their colours in a dark theme
OWN_NUMBERS = "MIN's plays count from the other end: its point 24 is this 1."


def backgammon(ours: Sequence[int], theirs: Sequence[int], turn: str) -> Figure:
    """MAX's side of the board. Each side's counts run from off (0) to the bar (25)."""
    middle = MARGIN + 6.5 * POINT
    items: list[Item] = [
        Path(box(middle, (TOP + BOTTOM) / 2, 13 * POINT, BOTTOM - TOP), PALE_GREY),
        Path(box(middle, (TOP + BOTTOM) / 2, POINT, BOTTOM - TOP), PAPER),
    ]
    for point in range(1, 25):
        column = point - 13 if point > 12 else 12 - point
        x = MARGIN + POINT * (column + (column > 5) + 0.5)
        y, inward = (TOP, 1) if point > 12 else (BOTTOM, -1)
        spike = (x - POINT / 2, y), (x + POINT / 2, y), (x, y + inward * 135)
        items.append(Path(spike, PALE_ORANGE if point % 2 else PALE_BLUE, GREY, 0.5))
        items.append(Text(x, y - inward * 12, str(point), 12, GREY))
        items += _stack(x, y, inward, ours[point], True)
        items += _stack(x, y, inward, theirs[25 - point], False)
    items += _stack(middle, TOP, 1, ours[25], True) + _stack(middle, BOTTOM, -1, theirs[25], False)
    key = f"MAX is light and moves towards 1. Borne off: MAX {ours[0]}, MIN {theirs[0]}."
    items += [Text(middle, BOTTOM + 38, turn, 15, bold=True), Text(middle, BOTTOM + 58, key, 12)]
    items.append(Text(middle, BOTTOM + 76, OWN_NUMBERS, 12))
    lines = [
        f"Points have MAX's numbers. MAX moves towards 1, and MIN towards 24. {OWN_NUMBERS}",
        _in_words("MAX", ours, range(24, 0, -1)),
        _in_words("MIN", theirs, range(1, 25)),
    ]
    return Figure(
        Scene(2 * middle, BOTTOM + 94, items), f"A backgammon board. {turn}.", "\n".join(lines)
    )


def _stack(x: float, y: float, inward: int, count: int, light: bool) -> list[Item]:
    """Up to five checkers; a taller stack shows its count on the last."""
    ys = [y + inward * RADIUS * (2 * i + 1) for i in range(min(count, 5))]
    fill, rim = (LIGHT, DARK) if light else (DARK, INK)
    items: list[Item] = [Circle(x, y, RADIUS - 0.5, fill, rim) for y in ys]
    return (
        [*items, Text(x, ys[-1], str(count), 13, DARK if light else LIGHT)] if count > 5 else items
    )


def _in_words(player: str, side: Sequence[int], numbers: range) -> str:
    points = [f"{side[own]} on point {n}" for own, n in zip(range(24, 0, -1), numbers) if side[own]]
    return f"{player} has {', '.join([*points, f'{side[25]} on the bar'])} and {side[0]} borne off."
