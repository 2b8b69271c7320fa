"""A chart's axis: round ticks, and where a number falls between them.

The arithmetic is decimal, so a chart has the same coordinates on every machine.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, pairwise
from math import ceil, floor

from emm.figures.colours import GREY
from emm.figures.scene import Item, Path, Text, text_width

SMALL = 13  # the size of a tick's label
ROUND = 1, 2, 5
MOST_TICKS = 8
TICK = 5


@dataclass(frozen=True)
class Axis:
    """Ticks, with the first at the pixel `start` and the last at `end`."""

    ticks: list[Decimal]
    log: bool
    start: float
    end: float

    def place(self, value: Decimal) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        if self.log:
            share = (value / low).log10() / (high / low).log10()
        else:
            share = (value - low) / (high - low)
        return self.start + float(share) * (self.end - self.start)

    @property
    def labels(self) -> list[tuple[float, str]]:
        return [(self.place(tick), written(tick)) for tick in self.ticks]

    @property
    def widest(self) -> float:
        return max(text_width(written(tick), SMALL) for tick in self.ticks)

    def ruler(self, y: float) -> list[Item]:
        """The axis, drawn across the page."""
        items: list[Item] = [Path(((self.start, y), (self.end, y)), stroke=GREY)]
        for x, label in self.labels:
            items += [Path(((x, y), (x, y + TICK)), stroke=GREY), Text(x, y + 15, label, SMALL)]
        return items


def written(value: Decimal) -> str:
    """A number with its thousands separated, or with an exponent if it is huge or tiny."""
    if value and not -6 < value.adjusted() < 10:
        text = f"{value.normalize():e}".replace("+", "")
    else:
        text = f"{value:,f}" if value else "0"
    return text.replace("-", "−")


def upward(values: Sequence[Decimal], log: bool, bottom: float, top: float) -> Axis:
    """A vertical axis that holds the values."""
    return Axis(next(_choices(values, log)), log, bottom, top)


def across(values: Sequence[Decimal], log: bool, left: float, right: float, width: float) -> Axis:
    """A horizontal axis whose labels stay apart, and on a page of this `width`."""
    for ticks in _choices(values, log):
        first, last = (text_width(written(tick), SMALL) / 2 for tick in (ticks[0], ticks[-1]))
        axis = Axis(ticks, log, max(left, first + TICK), min(right, width - last - TICK))
        gap = min(b - a for a, b in pairwise(map(axis.place, ticks)))
        if gap > axis.widest + TICK or len(ticks) <= 3:
            break
    return axis


def _choices(values: Sequence[Decimal], log: bool) -> Iterator[list[Decimal]]:
    """Lists of ticks that enclose the values, from the finest to ever coarser."""
    low, high = min(values), max(values)
    whole = all(value == int(value) for value in values)
    if low == high:
        margin = Decimal(1).scaleb(low.adjusted()) if low else Decimal(1)
        if log:
            low, high = low / 2, high * 2
        else:
            low, high = low - margin, high + margin
    choices = _logarithmic(low, high, whole) if log else _linear(low, high, whole)
    return (ticks for ticks in choices if len(ticks) <= MOST_TICKS)


def _round_numbers(exponent: int) -> Iterator[Decimal]:
    return (Decimal(digit).scaleb(power) for power in count(exponent) for digit in ROUND)


def _linear(low: Decimal, high: Decimal, whole: bool) -> Iterator[list[Decimal]]:
    for step in _round_numbers((high - low).adjusted() - 1):
        if step >= 1 or not whole:
            yield [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


def _logarithmic(low: Decimal, high: Decimal, whole: bool) -> Iterator[list[Decimal]]:
    if high < 3 * low:  # too narrow to hold powers of ten
        for ticks in _linear(low, high, whole):
            if ticks[0] <= 0:
                break
            yield ticks
    ticks = []  # 1, 2, 5, 10, 20..., from the last that is at most `low`
    for tick in _round_numbers(low.adjusted()):
        if tick <= low:
            ticks.clear()
        ticks.append(tick)
        if tick >= high:
            break
    yield ticks
    # Powers of ten, then every second one, and so on.
    for powers in _linear(low.log10(), high.log10(), whole=True):
        yield [Decimal(1).scaleb(int(power)) for power in powers]
