"""A draft as text and back, with its comments and its numbers as they were typed."""

import re
import warnings
from collections.abc import Hashable, Iterator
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
    for comment in node.above:
        yield indent + comment
    yield f"{indent}{_line(node, is_outcome)}  {node.beside}".rstrip()
    for child in node.children:
        yield from _lines(child, f"{indent}  ", node.kind is Kind.CHANCE)
    for comment in node.below:
        yield indent + comment


def _line(node: Draft, is_outcome: bool) -> str:
    """`label probability: name = body`, without the parts that this node lacks."""
    line = _body(node)
    if node.name:
        line = f"{word(node.name)} = {line}"
    label = word(node.label.strip())
    probability = _spelt(node.probability)
    if label and is_outcome and not probability:
        label = quoted(node.label.strip())  # or the 6 in "roll 6" would become its probability
    head = f"{label} {probability}".strip()
    return f"{head}: {line}" if head else line


def _body(node: Draft) -> str:
    if node.children:
        return node.kind
    return _spelt(node.value) or word(node.value.strip()) or "?"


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
    typed = _as_typed(tidy(text))
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*the probabilities sum")  # a Reading says so too
            tree = parse(text)
    except TreeError:
        if typed is not None and _quiet_reading(typed).problems:
            return typed
        raise
    if typed is not None and _quiet_reading(typed).tree == tree:
        return typed  # which, unlike the tree, has the comments and spellings
    check_drawable(tree)
    return from_tree(tree)


def _quiet_reading(draft: Draft) -> Reading:
    with warnings.catch_warnings(action="ignore"):
        return Reading(draft)


def _as_typed(text: str) -> Draft | None:
    """The draft of a text in the notation, if it has the shape of a tree that a figure can hold."""
    with suppress(TreeError), warnings.catch_warnings(action="ignore"):
        rows = list(islice(notation.rows(text), FIGURE_BUDGET + 1))
        has_one_root = all(row.parent for row in rows[1:])
        if has_one_root and 1 < len(rows) <= FIGURE_BUDGET:
            return _assemble(rows, _comments(rows, text))
    return None


def _comments(rows: list[Row], text: str) -> dict[Hashable, Draft]:
    """For each row's key, a draft that has nothing yet but its comments."""
    drafts = {row.key: Draft() for row in rows}
    first_on_line = {row.place: row for row in reversed(rows)}
    waiting: list[str] = []  # those on lines of their own, for the next node
    for line_number, line in enumerate(text.split("\n"), 1):
        comment = notation.comment(line)
        row = first_on_line.get(f"line {line_number}")
        if row:
            drafts[row.key] = Draft(above=tuple(waiting), beside=comment)
            waiting = []
        elif comment:
            waiting.append(comment)
    root = rows[0].key
    drafts[root] = drafts[root]._replace(below=tuple(waiting))
    return drafts


def _assemble(rows: list[Row], drafts: dict[Hashable, Draft]) -> Draft:
    root, *others = rows
    for row in reversed(others):  # children before their parent
        node = _node(row, drafts[row.key])
        parent = drafts[row.parent]
        drafts[row.parent] = parent._replace(children=(node, *parent.children))
    return _node(root, drafts[root.key])


def _node(row: Row, node: Draft) -> Draft:
    """Fill in a node that has only its comments and children."""
    keyword = row.kind.lower()
    kind = NODE_WORDS.get(keyword)
    children = node.children
    is_childless = not children
    if kind is None or is_childless != (kind is Kind.LEAF):
        raise TreeError("this node cannot be drawn")
    if keyword != "chance" and any(child.probability for child in children):
        raise TreeError("these probabilities have no boxes in which to mend them")
    if keyword == "uniform":
        children = tuple(child._replace(probability=f"1/{len(children)}") for child in children)
    return node._replace(
        kind=kind,
        value=str(row.value or ""),
        label=row.label,
        probability=str(row.probability or ""),
        name=row.name,
        children=children,
    )
