"""Finding which part of a typed sketch lies below which, by its indents and its brackets."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from emm.errors import TreeError, at, check_size, quote
from emm.exercises.sketches.spellings import KIND, PROBABILITY, TITLE, respelt

MAX_LINE = 20_000
COMMA = "\ue000"  # stands in for a comma that does not separate children
QUOTED = r""""[^"\n]*"|“[^”\n]*”|(?<!\w)'[^'\n]*'|‘[^’\n]*’"""
COMMENT = r"#(?!\d).*|^\s*```\w*$"  # or a Markdown fence
# Spaces, bullets, arrows and the lines of a drawn tree all count as indentation.
MARGIN = r"^(?:[\s\u200b|\u2500-\u257f•◦▪‣]|[`+\\]?-*>|[`+\\]?--+|[-*+·–→]\s|(?<=\|)-)*"


@dataclass
class Item:
    """A branch and the node at its end, still in the student's words."""

    place: str
    text: str = ""
    children: list["Item"] = field(default_factory=list)


class Quotes:
    """What is in quotation marks is set aside, so that nothing in it is read."""

    def __init__(self) -> None:
        self.by_mark: dict[str, str] = {}

    def set_aside(self, quoted: re.Match[str]) -> str:
        mark = f"⟦{len(self.by_mark)}⟧"
        self.by_mark[mark] = quoted[0][1:-1]
        return mark

    def restored(self, words: str) -> str:
        words = " ".join(words.split())
        return re.sub(r"⟦\d+⟧", lambda mark: self.by_mark.get(mark[0], mark[0]), words)


def nested(text: str, quotes: Quotes) -> list[Item]:
    """The outermost items. A tree has just one."""
    nest = _Nest()
    for line_number, line in enumerate(text.split("\n"), 1):
        place = f"line {line_number}"
        with at(place):
            if len(line) > MAX_LINE:
                raise TreeError(f"this line is too long: the limit is {MAX_LINE:,} characters")
            unquoted = re.sub(QUOTED, quotes.set_aside, line)
            nest.read(re.sub(COMMENT, "", unquoted), place)
    if nest.brackets:
        raise TreeError(f"{nest.brackets[-1].place}: a '(' is never closed; add its ')'")
    return nest.top.children


class _Line(NamedTuple):
    indent: int
    item: Item


class _Nest:
    def __init__(self) -> None:
        self.top = Item("")
        self.lines = [_Line(-1, self.top)]  # those that a later line may be indented under
        self.brackets: list[Item] = []  # those whose '(' is still open

    def read(self, line: str, place: str) -> None:
        words = re.sub(MARGIN, "", line)
        indent = len(line.removesuffix(words).expandtabs(4))
        words = _without_asides(respelt(words))
        if not self.brackets:
            words = _with_only_separating_commas(_with_brackets(words))
        closed = False
        for text, mark in re.findall(r"([^(),]*)([(),]?)", words):
            text = text.strip()
            if text and closed:
                raise TreeError(f"{quote(text)} follows a ')'; is a comma missing?")
            if text or mark == "(":
                item = Item(place, text.replace(COMMA, ","))
                self.add(item, indent)
                if mark == "(":
                    self.brackets.append(item)
            if mark == ")":
                if not self.brackets:
                    raise TreeError("this ')' closes nothing; remove it, or add its '('")
                self.brackets.pop()
            closed = mark == ")"

    def add(self, item: Item, indent: int) -> None:
        check_size(levels=len(self.lines) + len(self.brackets) - 2)  # less the top and the root
        if self.brackets:
            self.brackets[-1].children.append(item)
            return
        sibling_indent = indent
        while self.lines[-1].indent >= indent:
            sibling_indent = self.lines.pop().indent
        if sibling_indent != indent and len(self.lines) > 1:
            raise TreeError("this indentation matches no line above; line it up with its siblings")
        self.lines[-1].item.children.append(item)
        self.lines.append(_Line(indent, item))


def _without_asides(words: str) -> str:
    """Take the brackets off "HH (1/4)" and "MAX (you)", and leave those round children."""
    bracketed = rf"(?P<node>{KIND}{TITLE}[\s:]*)?\((?P<inside>[^()]*)\)"
    return re.sub(bracketed, _unbracketed, words, flags=re.I)


def _unbracketed(match: re.Match[str]) -> str:
    node, inside = match["node"] or "", match["inside"]
    if "?" in inside or (node and _are_children(inside)):
        return match[0]
    if node and not re.search(PROBABILITY, inside):
        return node  # a mere remark on it
    return f" {inside.replace(',', COMMA)} {node}"  # the branch that leads to it


def _are_children(inside: str) -> bool:
    """Whether what stands in brackets after a node is its children."""
    has_nodes = re.search(rf":|\.\.\.|{KIND}", inside, re.I)
    has_letters = re.search(r"[^\W\d]", inside)
    if has_nodes or not has_letters:
        return True
    probabilities = len(re.findall(PROBABILITY, inside))
    return probabilities > 1 or (probabilities == 0 and "," in inside)


def _with_brackets(words: str) -> str:
    """Write "min: ?, ?" and "min ? ?" as "min(?, ?)"."""
    if "(" in words:
        return words
    words = re.sub(r"\?\s+(?=\?)", "?, ", words)
    node_and_children = rf"(?P<node>{KIND}(?: node)?)[\s:]+(?P<children>.*,.*)"
    return re.sub(node_and_children, r"\g<node>(\g<children>)", words, flags=re.I)


def _with_only_separating_commas(words: str) -> str:
    """Hide the commas in a label, as in "Heads, Tails 1/2", but not those in "left, right"."""
    head, bracket, rest = words.partition("(")
    is_one_branch = re.search(KIND, head, re.I) or len(re.findall(PROBABILITY, head)) == 1
    in_label = "," if is_one_branch else r"(?<=\w),(?=\w)"
    return re.sub(in_label, COMMA, head) + bracket + rest
