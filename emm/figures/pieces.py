"""Dice and the like, from which the games' pictures are made."""

from collections.abc import Sequence
from math import cos, sin, tau

from emm.figures.colours import FAINT, HIGHLIGHT, INK, PALE_BLUE, PAPER
from emm.figures.scene import Circle, Item, Path, Point, Text, box

IVORY, EBONY = "#fffdf7", "#22201c"  # the same in a dark theme
RIM = "#8a8578"
PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (1, -1), (0, 0)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}


def die(x: float, y: float, face: int | None, size: float = 40, dark: bool = False) -> list[Item]:
    """A die centred on (x, y). One that has not been rolled shows a question mark."""
    body, pip = (EBONY, IVORY) if dark else (IVORY, EBONY)
    items: list[Item] = [Path(box(x, y, size, size), body, RIM, 2)]
    if face not in PIPS:
        return [*items, Text(x, y, "?" if face is None else str(face), size / 2, pip, bold=True)]
    step = size * 0.27
    return items + [Circle(x + i * step, y + j * step, size / 12, pip, pip) for i, j in PIPS[face]]


def card(x: float, y: float, face: str | None, width: float = 40, fill: str = IVORY) -> list[Item]:
    """A card centred on (x, y), with a line for each word. One not yet drawn shows "?"."""
    words = (face or "?").split()
    size = min(width / 2, 1.6 * width / max(map(len, words)))
    top = y - 0.6 * size * (len(words) - 1)
    items: list[Item] = [Path(box(x, y, width, 1.35 * width), fill, RIM, 2)]
    for line, word in enumerate(words):
        items.append(Text(x, top + 1.2 * size * line, word, size, EBONY, bold=True))
    return items


def spinner(x: float, y: float, sectors: Sequence[str], result: str | None) -> list[Item]:
    """A spinner of equal sectors, centred on (x, y), whose needle points at the result."""

    def at(sector: float, radius: float) -> Point:
        angle = tau * sector / len(sectors)
        return x + radius * sin(angle), y - radius * cos(angle)

    items: list[Item] = []
    for i, name in enumerate(sectors):
        rim = [at(i + step / 8, 42) for step in range(9)]
        stripe = PALE_BLUE if i % 2 else PAPER
        fill = HIGHLIGHT if name == result else stripe
        items.append(Path(((x, y), *rim), fill, FAINT, 1))
        items.append(Text(*at(i + 0.5, 32), name, 13, bold=name == result))
    aim = sectors.index(result) + 0.5 if result in sectors else 0
    quarter = len(sectors) / 4
    needle = at(aim, 23), at(aim + quarter, 4), at(aim - quarter, 4)
    return [*items, Path(needle, INK), Circle(x, y, 4.5, INK)]


def pawn(x: float, y: float, size: float = 30, rival: bool = False) -> list[Item]:
    """A pawn centred on (x, y). Yours is blue with a round head; a rival's has a square one."""
    fill = "#c2500a" if rival else "#1565d8"
    unit = size / 10
    outline = (-1, -2), (1, -2), (1.5, 2), (3.2, 4), (3.2, 5), (-3.2, 5), (-3.2, 4), (-1.5, 2)
    body = Path(tuple((x + i * unit, y + j * unit) for i, j in outline), fill, IVORY, 1.5)
    if rival:
        return [body, Path(box(x, y - 2.8 * unit, 4.2 * unit, 4.2 * unit), fill, IVORY, 1.5)]
    return [body, Circle(x, y - 2.7 * unit, 2.3 * unit, fill, IVORY, 1.5)]
