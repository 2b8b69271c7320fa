"""A draft as text and back, with its comments and its numbers as they were typed."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from emm.activities.draft import Draft, Reading, from_tree
from emm.errors import TreeError
from emm.exact import number, spell
from emm.figures.trees import FIGURE_BUDGET, check_drawable
from emm.files import tidy
from emm.formats import notation, parse
from emm.formats.rows import NODE_WORDS, Row
from emm.game import Kind
from emm.trees.text import quoted, word

PLAIN = r"-?[\d./]+%?|\?|rest"  # the notation reads these back just as they are


def write(draft: Draft) -> str:
    """An outline."""
    return "\n".join(_lines(draft, "", is_outcome=False)) + "\n"


def _lines(node: Draft, indent: str, is_outcome: bool) -> Iterator[str]:
    label, probability = word(node.label.strip()), _spelt(node.probability)
    if label and is_outcome and not probability:
        label = quoted(node.label.strip())  # or the 6 in "roll 6" would become its probability
    head = f"{label} {probability}".strip()
    body = node.kind if node.children else _spelt(node.value) or word(node.value.strip()) or "?"
    line = (f"{head}: " if head else "") + (f"{word(node.name)} = " if node.name else "") + body
    yield from (indent + comment for comment in node.above)
    yield f"{indent}{line}  {node.beside}".rstrip()
    for child in node.children:
        yield from _lines(child, f"{indent}  ", node.kind is Kind.CHANCE)
    yield from (indent + comment for comment in node.below)


def _spelt(typed: str) -> str:
    """A number in a spelling that is safe in the notation; nothing, if it is no number."""
    if re.fullmatch(PLAIN, typed.strip(), re.IGNORECASE):
        return typed.strip()
    try:
        return spell(number(typed))
    except TreeError:
        return ""


def read(text: str) -> Draft:
    """A tree in any format. In the notation it may have broken nodes, to mend in the figure."""
    with warnings.catch_warnings(action="ignore"):
        typed = _as_typed(tidy(text))
        reading = typed and Reading(typed)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*the probabilities sum")  # a Reading says so too
            tree = parse(text)
    except TreeError:
        if typed and reading and reading.problems:
            return typed
        raise
    if typed and reading and reading.tree == tree:
        return typed
    check_drawable(tree)
    return from_tree(tree)


def _as_typed(text: str) -> Draft | None:
    """The draft of a text in the notation, if it has the shape of a tree that a figure can hold."""
    with suppress(TreeError):
        rows = list(islice(notation.rows(text), FIGURE_BUDGET + 1))
        if 1 < len(rows) <= FIGURE_BUDGET and all(row.parent for row in rows[1:]):
            return _assemble(rows, text.split("\n"))
    return None


def _assemble(rows: list[Row], lines: list[str]) -> Draft:
    first_on_line = {row.place: row for row in reversed(rows)}
    drafts = {row.key: Draft() for row in rows}
    waiting: list[str] = []
    for line_number, line in enumerate(lines, 1):
        comment = notation.comment(line)
        if row := first_on_line.get(f"line {line_number}"):
            drafts[row.key], waiting = Draft(above=tuple(waiting), beside=comment), []
        elif comment:
            waiting.append(comment)
    for row in reversed(rows):
        node = drafts[row.key] = _node(row, drafts[row.key])
        if row.parent:
            parent = drafts[row.parent]
            drafts[row.parent] = parent._replace(children=(node, *parent.children))
    return drafts[rows[0].key]._replace(below=tuple(waiting))


def _node(row: Row, node: Draft) -> Draft:
    """Fill in a node that has only its comments and children."""
    kind, children = NODE_WORDS.get(row.kind.lower()), node.children
    if kind is None or (kind is Kind.LEAF) == bool(children):
        raise TreeError("this node cannot be drawn")
    if row.kind.lower() != "chance" and any(child.probability for child in children):
        raise TreeError("these probabilities have no boxes in which to mend them")
    if row.kind.lower() == "uniform":
        children = tuple(child._replace(probability=f"1/{len(children)}") for child in children)
    return node._replace(
        kind=kind,
        value=str(row.value or ""),
        label=row.label,
        probability=str(row.probability or ""),
        name=row.name,
        children=children,
    )
