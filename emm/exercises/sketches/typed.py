"""Reading a sketch as people type it, which is more loosely than the notation allows."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from emm.errors import TreeError, at, check_size, quote
from emm.exact import VULGAR, number
from emm.files import tidy
from emm.formats import parse
from emm.formats.rows import Row, assemble
from emm.trees.tree import Tree

MAX_LINE = 20_000
COMMA = "\ue000"  # stands in for a comma that does not separate children
QUOTED = r""""[^"\n]*"|“[^”\n]*”|(?<!\w)'[^'\n]*'|‘[^’\n]*’"""
MARGIN = r"(?:[\s\u200b|\u2500-\u257f•◦▪‣]|[`+\\]?-*>|[`+\\]?--+|[-*+·–→]\s|(?<=\|)-)*"
KIND = r"\b(?:(max|min)(?:imum|imi[sz]er)?|(chance|uniform))\b"
# What may follow a kind: "MAX node", "MIN's turn", "chance 2", "chance: toss the coins".
TITLE = (
    r"(?:['’]s)?(?:\s+(?:node|player|turn|to move|moves?(?!\s+\w)|chooses|plays|again))*"
    r"(?:\s+(?:[a-z]?\d+|[a-z])\b)?"
)
LABEL = r"(?<=[a-z] )\w+: ?(?:\.\.\.|\?)$"  # in "take a chance: ?", chance is no node
NODE = (
    rf"(?!{LABEL}){KIND}{TITLE}(?:\s*:(?:(?!{KIND})[a-z\s]|\d\s+(?=[a-z]))*+)?[\s:]*(?:\.\.\.|\?)?$"
)
PROBABILITY = (
    rf"(?<![\w.])\$?(?:-?(?:\d+ ?[/⁄∕] ?\d+(?: ?%)?|\d*[.,]?\d+ ?\\?%|\d*\.\d+|0,\d+|[{VULGAR}])"
    r"|\\[dt]?frac(?:\{\d+\}\{\d+\}|\d\d)|rest\b)\$?(?![\d/])"
)
OPERATOR = "[+*×x·]"
# Other spellings, and what each is read as.
RESPELLINGS = {
    r"…|⋮|\.{2,}|\. \. \.": "...",
    r"(?:\.\.\.\s*)?\(?\b(?:etc\b\.?|ditto|and so on|(?:same )?as (?:above|before|for \w+|move \w+)"
    r"|(?:(?<=: )|(?<=: \())same(?=\)?$)|repeats?\b)\)?(?:\s*\.\.\.)?": " ...",
    r"\s*(?:-+>|=+>|[→⇒⟶]|--+|\s[-–—](?=\s))\s*": ": ",
    rf"{PROBABILITY}(?: ?{OPERATOR} ?[\d./]+)+ ?=|\b\d ?[*×x] ?{PROBABILITY} ?=": " ",  # working
    r"\b(\d+) (?:in|out of) (\d+)\b": r"\1/\2",
    r"\b(?:p|pr|prob)\(([^()]*)\)\s*=?": r"\1 ",
    rf"\b(?:with )?(?:p|pr|prob|probability)\b\.?\s*[=:]?\s*(?={PROBABILITY})": " ",
    rf"({PROBABILITY}) (?:chance of|probability|chance(?=\s*:\s*\S))": r"\1 ",
}


@dataclass
class _Item:
    """A branch and the node at its end, still in the student's words."""

    place: str
    text: str = ""
    children: list["_Item"] = field(default_factory=list)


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
        self.top = _Item("")
        self.outline = [(-1, self.top)]  # the indent and item of each open line
        self.brackets: list[_Item] = []
        self.quoted: dict[str, str] = {}  # set aside, so that nothing in them is read
        self.keys = count()

    def rows(self, text: str) -> Iterator[Row]:
        for line_number, line in enumerate(text.split("\n"), 1):
            place = f"line {line_number}"
            with at(place):
                self.line(line, place)
        if self.brackets:
            raise TreeError(f"{self.brackets[-1].place}: a '(' is never closed; add its ')'")
        for item in self.top.children:
            yield from self.branch(item, None)

    def line(self, line: str, place: str) -> None:
        if len(line) > MAX_LINE:
            raise TreeError(f"this line is too long: the limit is {MAX_LINE:,} characters")
        line = re.sub(r"#(?!\d).*|^\s*```\w*$", "", re.sub(QUOTED, self.set_aside, line))
        words = re.sub(f"^{MARGIN}", "", line)
        indent = len(line.removesuffix(words).expandtabs(4))
        closed = False
        for text, mark in re.findall(r"([^(),]*)([(),]?)", self.tidied(words)):
            text = text.strip()
            if text and closed:
                raise TreeError(f"{quote(text)} follows a ')'; is a comma missing?")
            if text or mark == "(":
                item = _Item(place, text.replace(COMMA, ","))
                self.add(item, indent)
                if mark == "(":
                    self.brackets.append(item)
            if mark == ")":
                if not self.brackets:
                    raise TreeError("this ')' closes nothing; remove it, or add its '('")
                self.brackets.pop()
            closed = mark == ")"

    def set_aside(self, quoted: re.Match[str]) -> str:
        mark = f"⟦{len(self.quoted)}⟧"
        self.quoted[mark] = quoted[0][1:-1]
        return mark

    def tidied(self, words: str) -> str:
        """A line in which brackets and commas mark children, and nothing else."""
        words = " ".join(words.split()).rstrip(",;")
        for spelling, plain in RESPELLINGS.items():
            words = re.sub(spelling, plain, words, flags=re.I)
        words = words.replace("[", "(").replace("]", ")")
        words = re.sub(rf"(?i)({KIND}{TITLE}[\s:]*)?\(([^()]*)\)", _aside, words)
        if self.brackets:
            return words
        if "(" not in words:  # "min: ?, ?" and "min ? ?"
            words = re.sub(r"\?\s+(?=\?)", "?, ", words)
            words = re.sub(rf"(?i)({KIND}(?: node)?)[\s:]+(.*,.*)", r"\1(\4)", words)
        head, bracket, rest = words.partition("(")
        if not re.search(KIND, head, re.I) and len(re.findall(PROBABILITY, head)) != 1:
            return re.sub(r"(?<=\w),(?=\w)", COMMA, head) + bracket + rest  # siblings on a line
        return head.replace(",", COMMA) + bracket + rest

    def add(self, item: _Item, indent: int) -> None:
        check_size(levels=len(self.outline) + len(self.brackets) - 2)
        if self.brackets:
            self.brackets[-1].children.append(item)
            return
        sibling = indent
        while self.outline[-1][0] >= indent:
            sibling = self.outline.pop()[0]
        if sibling != indent and len(self.outline) > 1:
            raise TreeError("this indentation matches no line above; line it up with its siblings")
        self.outline[-1][1].children.append(item)
        self.outline.append((indent, item))

    def branch(self, item: _Item, parent: Row | None) -> Iterator[Row]:
        text, children = item.text, item.children
        while len(children) == 1 and not re.search(NODE, text, re.I):  # a branch on its own line
            text, children = f"{text}: {children[0].text}", children[0].children
        row = Row(item.place, next(self.keys), parent.key if parent else None, "leaf")
        outcome = parent is not None and parent.kind == "chance"
        with at(item.place):
            if node := re.search(NODE, text, re.I):
                row.kind, head = (node[1] or node[2]).lower(), text[: node.start()]
                children = children or [_Item(item.place, "...")]
            elif children or parent is None:
                raise TreeError(f"{quote(text)} names no kind of node; write max, min or chance")
            else:
                head, row.value = _leaf(text, outcome)
            self.head(head, row, outcome)
        yield row
        for child in children:
            yield from self.branch(child, row)

    def head(self, head: str, row: Row, outcome: bool) -> None:
        """Read what comes before a node: a label, a probability and a name, in any order."""
        if re.search(rf"(?i)(?:^|:)\s*{KIND}{TITLE}\s*:", head):
            raise TreeError("there are two nodes here; give each a line, or use brackets")
        if named := re.search(r"(?:^|(?<=:))\s*([^\W\d][\w ]*|⟦\d+⟧)\s*=\s*$", head):
            row.name, head = self.restored(named[1]), head[: named.start()]
        found = list(re.finditer(PROBABILITY, head, re.I))
        if found and (outcome or _is_probability(found[-1][0])):
            if re.search(rf"[\d)] ?{OPERATOR} ?$", head[: found[-1].start()]):
                raise TreeError(f"{quote(head.strip(': '))} holds a calculation; write its result")
            row.probability = found[-1][0]
            head = f"{head[: found[-1].start()]} {head[found[-1].end() :]}"
        row.label = self.restored(head.replace(":", " ").strip(" \t,;=@|*"))

    def restored(self, words: str) -> str:
        return re.sub(r"⟦\d+⟧", lambda m: self.quoted.get(m[0], m[0]), " ".join(words.split()))


def _aside(match: re.Match[str]) -> str:
    """Take the brackets off "HH (1/4)" and "MAX (you)", and leave those round children."""
    node, inside = match[1] or "", match[4]
    if not node and "?" in inside:
        return match[0]
    if node:
        has_nodes = re.search(rf"(?i)[?:]|\.\.\.|{KIND}", inside)
        probabilities = re.findall(PROBABILITY, inside)
        if has_nodes or not re.search(r"[^\W\d]", inside) or len(probabilities) > 1:
            return match[0]
        if not probabilities:
            return match[0] if "," in inside else node
    return f" {inside.replace(',', COMMA)} {node}"


def _leaf(text: str, outcome: bool) -> tuple[str, str]:
    """The words before a leaf, and its payoff. A branch that leads to nothing is left undrawn."""
    if blank := re.search(r"(\.\.\.|\?)\?*$", text):
        return text[: blank.start()], blank[1]
    head, last = re.split(r"(?<=[:=])(?=[^:=]*$)|^(?=[^:=]*$)", text, maxsplit=1)
    if outcome and not re.search(PROBABILITY, head, re.I):
        return text, "..."
    if re.fullmatch(r"(?i)\s*(leaf|terminal|payoff|utility|value)( node)?", last):
        return head, "?"
    try:
        number(last)
    except TreeError:
        if last.strip() and re.search(r"\w", re.sub(PROBABILITY, "", head)):
            raise TreeError(
                f"{quote(last.strip())} is not a node; write max, min or chance"
            ) from None
        return text, "..."
    return head, last


def _is_probability(text: str) -> bool:
    try:
        return 0 < number(text) < 1
    except TreeError:
        return False
