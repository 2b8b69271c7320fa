"""Reading the board as a person would: a thing is on the point whose number is nearest."""

from collections import Counter

from games.looking import drawn

from emm.figures.scene import Circle, Text
from emm.games.backgammon import board


def point_of(figure, item):
    """The number printed at the nearer end of the item's column, or "bar" if there is none."""
    margins = [text for text in drawn(figure, Text) if not board.TOP < text.y < board.BOTTOM]
    numbers = [text for text in margins if text.x == item.x and text.text.isdigit()]
    if not numbers:
        return "bar"
    return int(min(numbers, key=lambda number: abs(number.y - item.y)).text)


def marks(figure, fill, rim):
    """The points on which circles of these colours lie."""
    circles = [one for one in drawn(figure, Circle) if (one.fill, one.stroke) == (fill, rim)]
    return sorted(point_of(figure, circle) for circle in circles)


def stacks(figure, colour):
    """How many checkers of a colour are drawn on each point."""
    checkers = [one for one in drawn(figure, Circle) if one.radius > 13 and one.fill == colour]
    return Counter(point_of(figure, checker) for checker in checkers)
