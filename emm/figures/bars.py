"""A bar chart of counts, with each bar under its label."""

from collections.abc import Sequence
from typing import NamedTuple

from emm.figures.colours import ACCENT, FAINT
from emm.figures.figure import Figure
from emm.figures.scene import Item, Path, Scene, Text, box, printable, text_width

MARGIN, ROW, THICKNESS, LONGEST, FOR_THE_COUNT = 8, 50, 20, 340, 110


class Bar(NamedTuple):
    label: str
    amount: int
    colour: str = ACCENT


def bar_chart(title: str, bars: Sequence[Bar]) -> Figure:
    """Horizontal bars, each with its count and its share of the total."""
    amounts = [bar.amount for bar in bars]
    items: list[Item] = []
    lines = []
    for row, (label, amount, colour) in enumerate(bars):
        top, length = MARGIN + row * ROW, LONGEST * amount / max(*amounts, 1)
        middle, share = top + ROW - THICKNESS, f"{amount} ({amount / max(sum(amounts), 1):.0%})"
        items += [
            Text(MARGIN, top + MARGIN, printable(label), anchor="start"),
            Path(box(MARGIN + length / 2, middle, length, THICKNESS), colour, FAINT),
            Text(2 * MARGIN + length, middle, share, bold=True, anchor="start"),
        ]
        lines.append(f"{label}: {share}")
    width = max(LONGEST + FOR_THE_COUNT, *(text_width(bar.label) for bar in bars))
    scene = Scene(width + 2 * MARGIN, len(bars) * ROW + MARGIN, items)
    return Figure(scene, f"A bar chart of {title}.", "\n".join(lines))
