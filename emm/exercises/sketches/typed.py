"""Reading a sketch as people type it, which is more loosely than the notation allows."""

import re
import warnings
from collections.abc import Iterator
from itertools import count

from emm.errors import TreeError, at, quote
from emm.exact import number
from emm.exercises.sketches.nesting import Item, Quotes, nested
from emm.exercises.sketches.spellings import BLANK, KIND, NODE, OPERATOR, PROBABILITY, TITLE
from emm.files import tidy
from emm.formats import parse
from emm.formats.rows import Row, assemble
from emm.trees.tree import Tree

ANOTHER_NODE = rf"(?i)(?:^|:)\s*{KIND}{TITLE}\s*:"
NAME = r"(?:^|(?<=:))\s*([^\W\d][\w ]*|⟦\d+⟧)\s*=\s*$"  # as in "left: B = "
WORD_FOR_A_LEAF = r"(?i)\s*(leaf|terminal|payoff|utility|value)( node)?"


def read_sketch(text: str) -> Tree:
    """The tree that a student means. A text that is no sketch may be in another of our formats."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        try:
            return assemble(_Reader().rows(tidy(text)))
        except TreeError as refusal:
            try:
                return parse(text)
            except TreeError:
                raise refusal from None


class _Reader:
    def __init__(self) -> None:
        self.quotes = Quotes()
        self.keys = count()

    def rows(self, text: str) -> Iterator[Row]:
        for item in nested(text, self.quotes):
            yield from self.branch(item, None)

    def branch(self, item: Item, parent: Row | None) -> Iterator[Row]:
        """The rows for an item and all that lies below it."""
        text, children = item.text, item.children
        while len(children) == 1 and not NODE.search(text):  # a branch on its own line
            text = f"{text}: {children[0].text}"
            children = children[0].children
        row = Row(item.place, next(self.keys), parent.key if parent else None, "leaf")
        is_outcome = parent is not None and parent.kind == "chance"
        node = NODE.search(text)
        with at(item.place):
            if node:
                player, chance = node.group(1, 2)
                row.kind = (player or chance).lower()
                head = text[: node.start()]
                children = children or [Item(item.place, "...")]
            elif children or parent is None:
                raise TreeError(f"{quote(text)} names no kind of node; write max, min or chance")
            else:
                head, row.value = _leaf(text, is_outcome)
            self.read_head(head, row, is_outcome)
        yield row
        for child in children:
            yield from self.branch(child, row)

    def read_head(self, head: str, row: Row, is_outcome: bool) -> None:
        """Read what comes before a node: a label, a probability and a name, in any order."""
        if re.search(ANOTHER_NODE, head):
            raise TreeError("there are two nodes here; give each a line, or use brackets")
        name = re.search(NAME, head)
        if name:
            row.name = self.quotes.restored(name[1])
            head = head[: name.start()]
        head, row.probability = _probability(head, is_outcome)
        row.label = self.quotes.restored(head.replace(":", " ").strip(" \t,;=@|*"))


def _probability(head: str, is_outcome: bool) -> tuple[str, str | None]:
    """The words without their probability, and that, if they hold one."""
    found = list(re.finditer(PROBABILITY, head, re.I))
    if not found:
        return head, None
    last = found[-1]
    if not is_outcome and not _is_probability(last[0]):
        return head, None  # a move such as 13/9
    before, after = head[: last.start()], head[last.end() :]
    if re.search(rf"[\d)] ?{OPERATOR} ?$", before):
        raise TreeError(f"{quote(head.strip(': '))} holds a calculation; write its result")
    return f"{before} {after}", last[0]


def _leaf(text: str, is_outcome: bool) -> tuple[str, str]:
    """The words before a leaf, and its payoff. A branch that leads to nothing is left undrawn."""
    blank = re.search(rf"({BLANK})\?*$", text)
    if blank:
        return text[: blank.start()], blank[1]
    end_of_head = max(text.rfind(":"), text.rfind("=")) + 1
    head, last = text[:end_of_head], text[end_of_head:]
    if is_outcome and not re.search(PROBABILITY, head, re.I):
        return text, "..."
    if re.fullmatch(WORD_FOR_A_LEAF, last):
        return head, "?"
    if _is_number(last):
        return head, last
    has_label = re.search(r"\w", re.sub(PROBABILITY, "", head))
    if has_label and last.strip():
        raise TreeError(f"{quote(last.strip())} is not a node; write max, min or chance")
    return text, "..."


def _is_number(text: str) -> bool:
    try:
        number(text)
    except TreeError:
        return False
    return True


def _is_probability(text: str) -> bool:
    return _is_number(text) and 0 < number(text) < 1
