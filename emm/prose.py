"""Lists, counts and sums, as a sentence needs them."""

from collections.abc import Sequence

from emm.exact import show
from emm.game import Kind, Value

TITLES = {Kind.MAX: "MAX", Kind.MIN: "MIN", Kind.CHANCE: "chance", Kind.LEAF: "leaf"}
NUMBERS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
]  # fmt: skip


def sentence(words: str) -> str:
    """Words with a capital and a full stop."""
    stop = "" if words.endswith((".", "?", "!")) else "."
    return f"{words[:1].upper()}{words[1:]}{stop}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """A list in prose: "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(n: int, noun: str, plural: str = "") -> str:
    """A count in prose: "1 move", "2 moves"."""
    if n != 1:
        noun = plural or f"{noun}s"
    return f"{n:,} {noun}"


def factor(value: Value) -> str:
    """A value inside a sum or product: negative ones get brackets."""
    return f"({show(value)})" if value < 0 else show(value)


def weighted_sum(probabilities: Sequence[Value], values: Sequence[Value]) -> str:
    """The terms p × v, written out."""
    pairs = zip(probabilities, values)
    return " + ".join(f"{show(p, fraction=True)} × {factor(v)}" for p, v in pairs)
