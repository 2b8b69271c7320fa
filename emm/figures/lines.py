"""The lines of a chart, on their grid."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from emm.figures.axes import SMALL, Axis, across, upward
from emm.figures.bars import MARGIN, WIDTH
from emm.figures.colours import GREY, PALE_GREY
from emm.figures.scene import Circle, Item, Path, Point, Text

HEIGHT, WEIGHT, DOT = 220, 2, 2.5
DASHES = (), (8, 4), (9, 3, 2, 3), (2, 3)  # so that the lines differ in greyscale too


class Line(NamedTuple):
    points: list[tuple[Decimal, Decimal | None]]  # from left to right; None leaves a gap
    colour: str
    dashes: tuple[float, ...]

    @property
    def drawn(self) -> list[tuple[Decimal, Decimal]]:
        return [(x, y) for x, y in self.points if y is not None]


def graph(lines: Sequence[Line], top: float, log: str) -> tuple[list[Item], Axis, float]:
    """Lines on a grid, their x axis, and where they end on the page."""
    xs, ys = zip(*(point for line in lines for point in line.drawn))
    bottom = top + HEIGHT
    up = upward(ys, "y" in log, bottom, top)
    along = across(xs, "x" in log, up.widest + 2 * MARGIN, WIDTH - 2 * MARGIN, WIDTH)
    items: list[Item] = [Path(((x, top), (x, bottom)), None, PALE_GREY) for x, _ in along.labels]
    for y, label in up.labels:
        items.append(Path(((along.start, y), (along.end, y)), None, PALE_GREY))
        items.append(Text(along.start - MARGIN, y, label, SMALL, anchor="end"))
    items.append(Path(((along.start, top), (along.start, bottom)), stroke=GREY))
    for line in lines:
        for stretch in _stretches(line, along, up):
            items.append(Path(stretch, None, line.colour, WEIGHT, line.dashes))
            if len(stretch) == 1 or 2 < len(line.points) < 15:
                items += [Circle(x, y, DOT, line.colour, line.colour) for x, y in stretch]
    return items, along, bottom


def _stretches(line: Line, along: Axis, up: Axis) -> Iterator[tuple[Point, ...]]:
    """The parts between gaps. Of the points in one pixel's width, the extremes are enough."""
    stretch: list[Point] = []
    for _, column in groupby(line.points, lambda point: round(along.place(point[0]))):
        drawn = [(x, y) for x, y in column if y is not None]
        if drawn:
            by_height = sorted(drawn, key=lambda point: point[1])
            extremes = sorted({by_height[0], by_height[-1]})
            stretch += [(along.place(x), up.place(y)) for x, y in extremes]
        elif stretch:
            yield tuple(stretch)
            stretch = []
    if stretch:
        yield tuple(stretch)
