"""How narration speaks of the two sides. The student is MAX."""

from emm.game import Kind

SIDES = {Kind.MAX: "You", Kind.MIN: "MIN"}


def does(side: Kind, verb: str) -> str:
    """A side and its verb: "You roll", "MIN rolls"."""
    return f"You {verb}" if side is Kind.MAX else f"MIN {verb}s"


def winner(side: Kind) -> str:
    return "You win!" if side is Kind.MAX else "MIN wins."
