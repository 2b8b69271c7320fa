"""Horizontal bars, each under its label: for a poll, and for a chart of words."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from emm.figures.axes import Axis, across
from emm.figures.colours import ACCENT, FAINT, GREY, PAPER
from emm.figures.figure import Figure
from emm.figures.scene import Item, Path, Scene, Text, box, text_width, wrapped

WIDTH, MARGIN, LINE, THICKNESS, GAP = 480, 8, 19, 20, 4
STRIPE = 7  # from one stripe to the next
HATCHES = None, 6, 0, -6  # how far a bar's stripes lean; None is a plain bar


class Bar(NamedTuple):
    label: str
    amount: int | Decimal
    colour: str = ACCENT
    hatch: int | None = None


def bar_chart(title: str, bars: Sequence[Bar]) -> Figure:
    """Counts, each with its share of the total."""
    total = max(sum(bar.amount for bar in bars), 1)
    shares = [f"{bar.amount} ({bar.amount / total:.0%})" for bar in bars]
    items, _, bottom = rows(bars, shares, MARGIN)
    lines = [f"{bar.label}: {share}" for bar, share in zip(bars, shares)]
    return Figure(Scene(WIDTH, bottom, items), f"A bar chart of {title}.", "\n".join(lines))


def rows(
    bars: Sequence[Bar], notes: Sequence[str], top: float, log: bool = False
) -> tuple[list[Item], Axis, float]:
    """Bars with a note beside each, their axis, and where they end on the page.

    A bar with no label joins the one above it.
    """
    amounts = [Decimal(bar.amount) for bar in bars]
    base = min(amounts) / 2 if log else Decimal(0)
    room = max((text_width(note, bold=True) for note in notes), default=0) + 2 * MARGIN
    reach = [base, *amounts] if any(amounts) else [base, Decimal(1)]
    axis = across(reach, log, MARGIN, WIDTH - room, WIDTH)
    origin = axis.start if log else axis.place(base)
    items: list[Item] = []
    for bar, amount, note in zip(bars, amounts, notes):
        if not bar.label and items:
            top -= MARGIN
        for line in wrapped(bar.label, WIDTH - 2 * MARGIN):
            items.append(Text(MARGIN, top + MARGIN, line, anchor="start"))
            top += LINE
        left, right = sorted([origin, axis.place(amount)])
        middle = top + THICKNESS / 2
        items += block(left, right, middle, THICKNESS, bar.colour, bar.hatch)
        items.append(Path(((origin, top - 1), (origin, top + THICKNESS + 1)), stroke=GREY))
        items.append(Text(right + MARGIN, middle, note, bold=True, anchor="start"))
        top += THICKNESS + GAP + MARGIN
    return items, axis, top


def block(
    left: float, right: float, y: float, height: float, colour: str, hatch: int | None
) -> list[Item]:
    """One bar, with its stripes."""
    items: list[Item] = [Path(box((left + right) / 2, y, right - left, height), colour, FAINT)]
    if hatch is not None:
        lean, half = hatch / 2, height / 2 - 1
        inset = abs(lean) + 2
        for x in range(round(left + inset), round(right - inset) + 1, STRIPE):
            items.append(Path(((x - lean, y + half), (x + lean, y - half)), None, PAPER, 1.5))
    return items
