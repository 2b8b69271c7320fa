"""Endless questions, each fixed by its seed. A kind is a file with a `TITLE` and a `make`."""

from dataclasses import replace

from emm.errors import TreeError, check_count, quote
from emm.exercises.kinds import (
    break_even_leaf,
    break_even_probability,
    broken_node,
    missing_probability,
    skip,
    value_range,
    values,
)
from emm.exercises.question import Question
from emm.seeded import Seeded

KINDS = {
    "values": values,
    "missing-probability": missing_probability,
    "broken-node": broken_node,
    "range": value_range,
    "break-even-leaf": break_even_leaf,
    "break-even-probability": break_even_probability,
    "skip": skip,
}
LEVELS = (1, 2, 3)


def question(seed: int, kind: str = "values", level: int = 1) -> Question:
    """The question with this seed, kind and level (1 to 3): the same on every machine.

    >>> q = emm.question(1)
    >>> list(q.answers)
    ['B', 'C', 'A', 'move']
    >>> q.mark(q.answers).score
    1.0
    """
    check_count("the seed", seed)
    if kind not in list(KINDS):
        raise TreeError(f"{quote(kind)} is not a kind of question; choose from {', '.join(KINDS)}")
    if type(level) is not int or level not in LEVELS:
        raise TreeError(f"the level must be 1, 2 or 3, not {quote(level)}")
    made: Question = KINDS[kind].make(Seeded(f"{kind} {level} {seed}"), level)
    return replace(made, title=f"Question {seed} ({KINDS[kind].TITLE}, level {level}).")
