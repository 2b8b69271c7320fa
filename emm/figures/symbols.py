"""The symbols of a tree figure, and the legend that explains them."""

from collections.abc import Callable
from math import dist

from emm.figures import colours
from emm.figures.annotations import Badge
from emm.figures.colours import ACCENT, FAINT, GREY, INK, PAPER, RED
from emm.figures.scene import DASHED, Circle, Item, Path, Point, Text, box, text_width
from emm.game import Kind

FILLS = {Kind.MAX: colours.PALE_BLUE, Kind.MIN: colours.PALE_ORANGE, Kind.CHANCE: colours.PALE_GREY}
BADGES = {"right": colours.GREEN, "carried": colours.AMBER, "wrong": RED}
TICK = [[(-4.5, 0.5), (-1.5, 3.5), (4.5, -3.5)]]
CROSS = [[(-3.5, -3.5), (3.5, 3.5)], [(-3.5, 3.5), (3.5, -3.5)]]
Symbol = Callable[[float, float], list[Item]]


def shape(kind: Kind, x: float, y: float, radius: float, circles: bool) -> Item:
    """▲ for MAX, ▼ for MIN, a square for chance. As circles, MIN's rim is the heavy one."""
    if kind is Kind.CHANCE:
        return Path(box(x, y, 2 * radius, 2 * radius), FILLS[kind])
    if circles:
        return Circle(x, y, radius, FILLS[kind], weight=1.2 if kind is Kind.MAX else 3)
    apex = -radius if kind is Kind.MAX else radius
    side = 1.2 * radius
    return Path(((x, y + apex), (x + side, y - apex), (x - side, y - apex)), FILLS[kind])


def line(*points: Point, bold: bool = False, dimmed: bool = False) -> Path:
    """A branch."""
    if bold:
        return Path(points, stroke=ACCENT, weight=3.6)
    return Path(points, stroke=FAINT, dashes=DASHED) if dimmed else Path(points)


def dots(x: float, y: float) -> list[Item]:
    """A subtree left undrawn."""
    return [Circle(x + dx, y, 1.3, INK) for dx in (-7, 0, 7)]


def cut(start: Point, end: Point) -> list[Item]:
    """Two strokes across a branch, near its end."""
    length = dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    strokes: list[Item] = []
    for along in 0.75 * length - 2.5, 0.75 * length + 2.5:
        x, y = start[0] + dx * along, start[1] + dy * along
        ends = (x - 7 * dy, y + 7 * dx), (x + 7 * dy, y - 7 * dx)
        strokes.append(Path(ends, stroke=RED, weight=2.2))
    return strokes


def badge(verdict: Badge, x: float, y: float) -> list[Item]:
    """A tick or a cross, on a disc."""
    strokes = CROSS if verdict == "wrong" else TICK
    lines = [tuple((x + dx, y + dy) for dx, dy in stroke) for stroke in strokes]
    disc = Circle(x, y, 9, BADGES[verdict], PAPER)
    return [disc, *(Path(points, stroke=PAPER, weight=2) for points in lines)]


def legend(entries: dict[str, Symbol], left: float, y: float) -> tuple[list[Item], float]:
    """A row of symbols with their meanings, and the x at which it ends."""
    items: list[Item] = []
    for meaning, symbol in entries.items():
        items += [*symbol(left + 10, y), Text(left + 25, y, meaning, 12, GREY, anchor="start")]
        left += 36 + text_width(meaning, 12)
    return items, left
