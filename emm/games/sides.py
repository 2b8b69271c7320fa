"""The two sides, as a presenter sees and speaks of them. The student is MAX."""

from typing import TypeVar

from emm.game import Kind

T = TypeVar("T")

SIDES = {Kind.MAX: "You", Kind.MIN: "MIN"}
WHOSE = {Kind.MAX: "your", Kind.MIN: "MIN's"}


def conjugated(side: Kind, verb: str) -> str:
    """A verb that agrees with its side: "roll", "rolls"."""
    return verb if side is Kind.MAX else f"{verb}s"


def does(side: Kind, verb: str) -> str:
    """A side and its verb: "You roll", "MIN rolls"."""
    return f"{SIDES[side]} {conjugated(side, verb)}"


def max_first(player: Kind, mine: T, theirs: T) -> tuple[T, T]:
    """A state lists what belongs to the `player` to move first. A picture lists MAX's first."""
    return (mine, theirs) if player is Kind.MAX else (theirs, mine)
