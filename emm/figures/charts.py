"""Line and bar charts that come with their numbers in words."""

from collections.abc import Mapping
from decimal import Context, Decimal
from itertools import cycle
from typing import Any

from emm.errors import TreeError, quote
from emm.exact import show
from emm.figures.axes import written
from emm.figures.bars import HATCHES, LINE, MARGIN, WIDTH, Bar, block, rows
from emm.figures.colours import ACCENT, AMBER, GREEN, GREY, INK, RED
from emm.figures.figure import Figure
from emm.figures.lines import DASHES, WEIGHT, Line, graph
from emm.figures.scene import Item, Path, Scene, Text, printable, text_width, wrapped
from emm.prose import counted

Series = Mapping[str, Mapping[Any, Any]]

COLOURS = [ACCENT, AMBER, GREEN, RED, GREY]
POINTS_IN_WORDS = 12
MOST_BARS = 500
SAMPLE = 34  # the width of a line or bar in the legend


def chart(title: str, series: Series, *, x: str, y: str, log: str = "") -> Figure:
    """Plot each named series, a dict from x to y. Where the x are words, it draws bars.

    `title` is also the alt text, so let it say what the chart shows. `log` names the axes,
    "x", "y" or "xy", that are logarithmic.

    >>> emm.chart("Squares grow", {"square": {1: 1, 2: 4, 3: 9}}, x="n", y="n²")
    Chart: Squares grow
    square (n, then n²): 1, 1; 2, 4; 3, 9.
    """
    if not isinstance(series, Mapping) or not all(hasattr(s, "items") for s in series.values()):
        raise TreeError('give each series a name and a dict, as in {"square": {1: 1, 2: 4}}')
    if not series or not all(series.values()):
        raise TreeError("a chart needs at least one series, and a point in each")
    if set(log) - set("xy"):
        raise TreeError(f'log is "x", "y" or "xy", not {quote(log)}')
    barred = any(isinstance(key, str) for points in series.values() for key in points)
    items: list[Item] = []
    top = _write(items, title, MARGIN, bold=True) + MARGIN
    top = _write(items, x if barred else y, top, colour=GREY, left=True) + MARGIN
    if barred:
        bars = _bars(series, "y" in log)
        missing = _missing(series, len(bars), log)
        body, axis, top = rows(bars, [_note(bar.amount) for bar in bars], top, "y" in log)
    else:
        lines = _lines(series, log)
        missing = _missing(series, sum(len(line.drawn) for line in lines), log)
        body, axis, top = graph(lines, top + MARGIN, log)
    items += [*body, *axis.ruler(top)]
    top = _write(items, y if barred else x, top + LINE + MARGIN, colour=GREY)
    if len(series) > 1:
        top = _legend(items, series, barred, top + MARGIN)
    if missing:
        top = _write(items, missing, top + MARGIN, colour=GREY, left=True)
    words = [f"{name} ({x}, then {y}): {_in_words(points)}." for name, points in series.items()]
    scene = Scene(WIDTH, top + MARGIN, items)
    return Figure(scene, f"Chart: {title}", "\n".join(words), shrinks=True)


def _number(value: Any, log: bool) -> Decimal | None:
    """A number to 12 figures, which hides a float's noise; None if its axis has no place for it."""
    try:
        number = Decimal(f"{float(value):.12g}")
    except (TypeError, ValueError, OverflowError):
        raise TreeError(f"a chart cannot plot {quote(value)}: give it a number") from None
    return number if number.is_finite() and (number > 0 or not log) else None


def _lines(series: Series, log: str) -> list[Line]:
    lines = []
    for points, colour, dashes in zip(series.values(), cycle(COLOURS), cycle(DASHES)):
        pairs = [(_number(x, "x" in log), _number(y, "y" in log)) for x, y in points.items()]
        placed = [(x, y) for x, y in pairs if x is not None]
        lines.append(Line(sorted(placed, key=lambda point: point[0]), colour, dashes))
    return lines


def _bars(series: Series, log: bool) -> list[Bar]:
    if sum(map(len, series.values())) > MOST_BARS:
        raise TreeError(f"a chart holds up to {MOST_BARS} bars; use emm.table for more")
    bars = []
    for key in dict.fromkeys(key for points in series.values() for key in points):
        label = str(key)
        for points, colour, hatch in zip(series.values(), cycle(COLOURS), cycle(HATCHES)):
            amount = _number(points[key], log) if key in points else None
            if amount is not None:
                bars.append(Bar(label, amount, colour, hatch))
                label = ""
    return bars


def _note(amount: int | Decimal) -> str:
    """A bar's value: in full if it is whole, and otherwise to four figures."""
    rounded = Decimal(amount) if amount == int(amount) else Context(prec=4).plus(amount)
    return written(rounded.normalize())


def _missing(series: Series, drawn: int, log: str) -> str:
    """A line for the foot of a chart that cannot show all its points."""
    why = "NaN, infinite, or 0 or less on a log axis" if log else "NaN or infinite"
    if not drawn:
        raise TreeError(f"this chart has nothing to draw: every point is {why}")
    missing = sum(map(len, series.values())) - drawn
    return f"Not drawn: {counted(missing, 'point')} ({why})." if missing else ""


def _write(
    items: list[Item],
    text: str,
    top: float,
    colour: str = INK,
    bold: bool = False,
    left: bool = False,
) -> float:
    """Add a wrapped text to the items, and return where it ends."""
    for line in wrapped(str(text), WIDTH - 2 * MARGIN, bold):
        centred = Text(WIDTH / 2, top + LINE / 2, line, colour=colour, bold=bold)
        items.append(centred._replace(x=MARGIN, anchor="start") if left else centred)
        top += LINE
    return top


def _legend(items: list[Item], series: Series, barred: bool, top: float) -> float:
    """Add each name beside a sample of its line or bar, and return where they end."""
    left: float = MARGIN
    y = top + LINE / 2
    for name, colour, dashes, hatch in zip(series, cycle(COLOURS), cycle(DASHES), cycle(HATCHES)):
        name = printable(str(name))
        width = SAMPLE + text_width(name) + 2 * MARGIN
        if left > MARGIN and left + width > WIDTH:
            left, y = MARGIN, y + LINE
        if barred:
            items += block(left, left + SAMPLE, y, 14, colour, hatch)
        else:
            items.append(Path(((left, y), (left + SAMPLE, y)), None, colour, WEIGHT, dashes))
        lines = wrapped(name, WIDTH - SAMPLE - 3 * MARGIN) or [""]
        for row, line in enumerate(lines):
            items.append(Text(left + SAMPLE + MARGIN, y + row * LINE, line, anchor="start"))
        left = left + width + MARGIN
        y += (len(lines) - 1) * LINE
    return y + LINE / 2


def _in_words(points: Mapping[Any, Any]) -> str:
    """Every bar, or points spread evenly along a line."""
    pairs = list(points.items())
    first_x, _ = pairs[0]
    if len(pairs) > POINTS_IN_WORDS and not isinstance(first_x, str):
        last = POINTS_IN_WORDS - 1
        pairs = [pairs[i * (len(pairs) - 1) // last] for i in range(POINTS_IN_WORDS)]
    return "; ".join(f"{k if isinstance(k, str) else show(k)}, {show(v)}" for k, v in pairs)
