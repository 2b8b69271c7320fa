"""Questions: endless ones, each fixed by its seed, and ones about your own tree.

A kind is a file with a `TITLE`; `ask(tree, ...)`, which sets the question on any tree or refuses;
and `make(luck, level)`, which grows a tree that suits it. If its `ask` needs the node `at`,
`candidates(tree)` gives those to try. To add one, import it below and name it in `KINDS`.
"""

from dataclasses import replace
from inspect import signature
from typing import Any

from emm.errors import TreeError, check_count, quote
from emm.exercises.kinds import (
    alpha_beta,
    break_even_leaf,
    break_even_probability,
    broken_node,
    missing_probability,
    pruning,
    skip,
    value_range,
    values,
)
from emm.exercises.question import Question
from emm.figures.trees import check_drawable
from emm.game import Value
from emm.seeded import Seeded
from emm.trees.tree import Tree

KINDS = {
    "values": values,
    "missing-probability": missing_probability,
    "broken-node": broken_node,
    "range": value_range,
    "break-even-leaf": break_even_leaf,
    "break-even-probability": break_even_probability,
    "alpha-beta": alpha_beta,
    "pruning": pruning,
    "skip": skip,
}
RETIRED = {"skip"}  # it still works, but is no longer offered: few answers fit most of its seeds
OFFERED = [kind for kind in KINDS if kind not in RETIRED]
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
    _check_kind(kind)
    if type(level) is not int or level not in LEVELS:
        raise TreeError(f"the level must be 1, 2 or 3, not {quote(level)}")
    made: Question = KINDS[kind].make(Seeded(f"{kind} {level} {seed}"), level)
    return replace(made, title=f"Question {seed} ({KINDS[kind].TITLE}, level {level}).")


def ask(
    tree: Tree,
    kind: str = "values",
    at: str | None = None,
    bounds: tuple[Value, Value] | None = None,
    prompt: str | None = None,
) -> Question:
    """A question of any kind about your own tree, with its hints and worked solution.

    `at` names the node that it is about; without it, the first that fits is taken. `bounds` is
    what is known of the leaves. `prompt` goes before the question's own words.

    >>> tree = emm.parse("max(safe: 5, risky: chance(1/4: 40, 3/4: -4))")
    >>> emm.ask(tree, "break-even-leaf", at="B1").answers
    {'B1': Fraction(32, 1)}
    """
    _check_kind(kind)
    check_drawable(tree)
    if not tree.inner:
        raise TreeError("a single leaf leaves nothing to work out; use a larger tree")
    given: dict[str, Any] = {}
    if at is not None:
        given["at"] = tree.find(at)
    if bounds is not None:
        given["bounds"] = bounds
    for name in given:
        if name not in signature(KINDS[kind].ask).parameters:
            raise TreeError(f"a {kind} question has no use for {name}; leave it out")
    try:
        asked = _first_that_fits(tree, kind, given)
    except TreeError as error:
        raise TreeError(f"a {kind} question does not fit this tree: {error}") from None
    return replace(asked, prompt=f"{prompt} {asked.prompt}") if prompt else asked


def _first_that_fits(tree: Tree, kind: str, given: dict[str, Any]) -> Question:
    """The question about the first candidate that fits. If none does, the first one's refusal."""
    tries = [given]
    if "at" not in given and hasattr(KINDS[kind], "candidates"):
        tries = [given | {"at": node} for node in KINDS[kind].candidates(tree)]
    refusals = []
    for arguments in tries:
        try:
            asked: Question = KINDS[kind].ask(tree, **arguments)
            return asked
        except TreeError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _check_kind(kind: str) -> None:
    if not isinstance(kind, str) or kind not in KINDS:
        offered = ", ".join(OFFERED)
        raise TreeError(f"{quote(kind)} is not a kind of question; choose from {offered}")
