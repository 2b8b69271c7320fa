"""Dice and the like, from which the games' pictures are made."""

from emm.figures.scene import Circle, Item, Path, Text, box

IVORY, EBONY = "#fffdf7", "#22201c"  # the same in a dark theme
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def die(x: float, y: float, face: int | None, size: float = 40, dark: bool = False) -> list[Item]:
    """A die centred on (x, y). One that has not been rolled shows a question mark."""
    body, pip = (EBONY, IVORY) if dark else (IVORY, EBONY)
    items: list[Item] = [Path(box(x, y, size, size), body, "#8a8578", 2)]
    if face not in PIPS:
        return [*items, Text(x, y, "?" if face is None else str(face), size / 2, pip, bold=True)]
    step = size * 0.27
    return items + [Circle(x + i * step, y + j * step, size / 12, pip, pip) for i, j in PIPS[face]]
