"""Reading a game's picture as a person would: by what is drawn, and where."""

from typing import NamedTuple

from emm.figures.pieces import EBONY, IVORY, pawn
from emm.figures.scene import Circle, Path, Spot, Text


class Die(NamedTuple):
    pips: int
    colour: str
    spot: Spot


def drawn(figure, shape):
    return [item for item in figure.scene.items if isinstance(item, shape)]


def outline(path):
    """The rectangle round a path."""
    xs, ys = zip(*path.points)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    return Spot(min(xs) + width / 2, min(ys) + height / 2, width, height)


def lies_in(item, spot):
    return abs(item.x - spot.x) <= spot.width / 2 and abs(item.y - spot.y) <= spot.height / 2


def painted(figure, colour):
    """The outline of each shape of this colour."""
    return [outline(path) for path in drawn(figure, Path) if path.fill == colour]


def words(figure):
    return [text.text for text in drawn(figure, Text)]


def words_in(figure, spot):
    return [text.text for text in drawn(figure, Text) if lies_in(text, spot)]


def find(figure, writing):
    (text,) = [text for text in drawn(figure, Text) if text.text == writing]
    return text


def row(figure, heading, reach=30):
    """The band across the picture in which a heading stands."""
    width = figure.scene.width
    return Spot(width / 2, find(figure, heading).y, width, 2 * reach)


def dice(figure):
    """Each ivory or ebony square with the pips on it, from the top left."""
    pips = [circle for circle in drawn(figure, Circle) if circle.radius < 4]
    found = []
    for colour in IVORY, EBONY:
        for spot in painted(figure, colour):
            if round(spot.width) == round(spot.height):
                found.append(Die(sum(lies_in(pip, spot) for pip in pips), colour, spot))
    return sorted(found, key=lambda die: (round(die.spot.y), die.spot.x))


def pawns(figure, rival=False):
    """The outline of each of your pawns' bodies, or of each of MIN's."""
    body, _ = pawn(0, 0, rival=rival)
    paths = [path for path in drawn(figure, Path) if len(path.points) == len(body.points)]
    return [outline(path) for path in paths if path.fill == body.fill]
