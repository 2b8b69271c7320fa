"""emm's own notation, in which indentation and brackets spell one grammar."""

import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from emm.errors import TreeError, check_size, quote
from emm.exact import MINUSES, VULGAR, number
from emm.formats import foreign
from emm.formats.rows import NODE_WORDS, PAYOFFS, Row, assemble, check_length, is_value
from emm.trees.text import outline
from emm.trees.tree import Tree

TITLE = "its own notation, as in max(3, min(5, 8))"
WRITERS = {".tree": outline, ".txt": outline}
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|“[^”\n]*+”|'[^'\n]*+'|‘[^’\n]*+’"""
_TOKEN = re.compile(rf"""\s*+(?:({_QUOTED})|(\#.*)|([(),:=])|([^(),:=\#"“]++)|(.))""")
_MARGIN = re.compile(r"(?:[\s\u200b|\u2500-\u257f]|(?<=\|)-+ |[`+\\]-+ |[-*+•◦▪‣·–]\s|[•◦▪‣])*+")
_DASH = re.compile(r"(?:^|\s)([-–—])\s+$")
_DIGITS = r"[\d.,]++(?:e[-+]?\d+)?"
_PROBABILITY = re.compile(
    rf"(?:^|(?<=\s))(?:rest|\$?[-+{MINUSES}]?(?:\\[dt]?frac[\d\s{{}}]+|[{VULGAR}]"
    rf"|\d+ ?(?:[{VULGAR}]| \d+/\d+) ?%|{_DIGITS}(?: ?[/⁄∕] ?{_DIGITS})?(?: ?\\?%)?)\$?)$",
    re.IGNORECASE,
)


@dataclass(slots=True)
class _Words:
    """The text between two marks: what was quoted, then what was not."""

    quoted: str | None = None
    plain: str = ""

    def __bool__(self) -> bool:
        return self.quoted is not None or bool(self.plain.strip())

    def __str__(self) -> str:
        plain = " ".join(self.plain.split())
        return plain if self.quoted is None else f"{self.quoted} {plain}" if plain else self.quoted


@dataclass(slots=True)
class _Item:
    """One branch, `head: name = body`, as it is collected."""

    head: _Words = field(default_factory=_Words)
    name: str = ""
    body: _Words = field(default_factory=_Words)


def recognises(text: str) -> bool:
    """The notation has no mark of its own, so it takes whatever the other formats leave."""
    return True


def loads(text: str) -> Tree:
    bare = re.sub(r'"[^"\n]*"|#.*', "", text)
    check_length(bare, r"[(,\n]\s*+(?=[^)])" if "(" in bare else r"\n\s*+(?=\S)")
    reader = _Reader()
    try:
        tree = assemble(reader.rows(text))
    except TreeError:
        foreign.check(text)
        foreign.check_notation(text)
        raise
    for dash, guess in reader.dashes.items():
        if dash not in reader.bullets:
            warnings.warn(guess, UserWarning, stacklevel=2)
    return tree


def rows(text: str) -> Iterator[Row]:
    """The nodes as they were typed, before they are checked."""
    return _Reader().rows(text)


def comment(line: str) -> str:
    """The comment on a line, if it has one."""
    return "".join(token[2] or "" for token in _TOKEN.finditer(line.rstrip()))


class _Reader:
    """Turns lines into rows, keeping track of the open brackets and the open outline."""

    def __init__(self) -> None:
        self.outline: list[tuple[int, Row]] = []  # the indent and node of each open line
        self.brackets: list[Row] = []
        self.made = 0
        self.place = ""
        self.dashes: dict[str, str] = {}  # how the first `- 5` was read, by its run of marks
        self.bullets: set[str] = set()  # the runs of marks that also stand where no minus could

    def rows(self, text: str) -> Iterator[Row]:
        for line_number, line in enumerate(text.split("\n"), 1):
            self.place = f"line {line_number}"
            try:
                yield from self.line(line)
            except TreeError as error:
                raise TreeError(f"{self.place}: {error}") from None
        if self.brackets:
            raise TreeError(f"{self.brackets[-1].place}: a '(' is never closed; add its ')'")

    def line(self, line: str) -> Iterator[Row]:
        margin = _MARGIN.match(line)[0]  # type: ignore[index]
        if self.brackets:
            margin = ""
        else:
            self.note_dash(margin, line[len(margin) :].partition("#")[0].rstrip())
        indent = len(margin.expandtabs(4))
        item, closed = _Item(), False
        for token in _TOKEN.finditer(line.rstrip(), len(margin)):
            quoted, comment, mark, plain, stray = token.groups()
            if comment:
                break
            if stray:
                raise TreeError("a quotation is never closed; add its closing mark")
            if closed and not (mark == ")" or (mark == "," and self.brackets)):
                raise TreeError(f"{quote(token[0].strip())} follows a ')'; is a comma missing?")
            if quoted:
                if item.body:
                    raise TreeError("quote the whole of a label, and follow it with ':'")
                item.body.quoted = _unquote(quoted)
            elif plain or (mark == "," and not self.brackets):
                item.body.plain += token[0]  # outside brackets, a comma is a decimal comma
            elif mark == ":":
                self.colon(item, line[token.end() :])
            elif mark == "=":
                if item.name:
                    raise TreeError("a node has one name; put a label that holds '=' in quotes")
                item.name, item.body = str(item.body), _Words()
            elif mark == "(":
                if not item.body and re.match(r"[^(),a-z]+(,[^(),a-z]+)+\)", line[token.end() :]):
                    raise TreeError(f"{PAYOFFS}, or put max or min before the '('")
                yield (row := self.row(item, indent, opens=True))
                self.brackets.append(row)
                item = _Item()
            else:
                if not self.brackets:
                    raise TreeError("this ')' closes nothing; remove it, or add its '('")
                thousands = re.match(r"\d,\d{3}\s*[,)]", line[token.end() - 2 : token.end() + 9])
                if thousands and item.head:
                    raise TreeError("in brackets, a number such as 1,500 is ambiguous; write 1500")
                if item.body or item.head or item.name or (mark == "," and not closed):
                    yield self.row(item, indent)
                if closed := mark == ")":
                    self.brackets.pop()
                item = _Item()
        if item.body or item.head or item.name:
            yield self.row(item, indent)

    def note_dash(self, margin: str, rest: str) -> None:
        """In `- 5`, the dash may be a bullet or a minus sign."""
        reading = "a bullet"
        if rest.startswith("— "):
            margin, rest, reading = f"{margin}— ", rest[2:].strip(), "a minus sign"
        if not _DASH.search(margin[-20:]):
            return
        marks = "".join(margin.split())
        if rest[:1].isalnum() and is_value(rest) or re.fullmatch(r"\.\d+", rest):
            fix = f"write {rest} or -{rest} to leave no doubt"
            guess = f"{self.place}: read the dash before {rest} as {reading}; {fix}"
            self.dashes.setdefault(marks, guess)
        elif rest and reading == "a bullet":
            self.bullets.add(marks)

    def colon(self, item: _Item, rest: str) -> None:
        if str(item.body).lower() in NODE_WORDS and rest.lstrip()[:1] in ("", "#"):
            return  # "max:" at the end of a line, as in Python
        if item.head:
            raise TreeError(
                "a branch has one ':'; put each branch on its own line or between commas, "
                "and a label that holds ':' in quotes"
            )
        if item.name:
            item.body.plain, item.name = f"{item.name} = {item.body.plain}", ""
        item.head, item.body = item.body, _Words()

    def row(self, item: _Item, indent: int, opens: bool = False) -> Row:
        parent = self.brackets[-1] if self.brackets else self.parent_at(indent)
        check_size(levels=len(self.outline) + len(self.brackets) - bool(self.brackets))
        body = str(item.body)
        if not body:
            raise TreeError("a node is missing; write a number, max, min, chance or uniform")
        if self.brackets and re.fullmatch(r"0\d\d(\.\d*)?", body):
            raise TreeError(f"',{body}' is ambiguous: in brackets a comma separates; remove it")
        self.made += 1
        row = Row(self.place, self.made, parent and parent.key, "leaf", name=item.name)
        if opens or (body.isalpha() and body.lower() not in ("nan", "inf")):
            row.kind = body
        else:
            row.value = body
        if item.head:
            _read_head(item.head, row, parent)
        if not self.brackets:
            self.outline.append((indent, row))
        return row

    def parent_at(self, indent: int) -> Row | None:
        sibling = indent
        while self.outline and self.outline[-1][0] >= indent:
            sibling = self.outline.pop()[0]
        if sibling != indent and self.outline:
            raise TreeError("this indentation matches no line above; line it up with its siblings")
        return self.outline[-1][1] if self.outline else None


def _read_head(head: _Words, row: Row, parent: Row | None) -> None:
    """Split `[label] [probability]`. Under a player, `take 2` and `13/9` are labels."""
    plain = " ".join(head.plain.split())
    match = _PROBABILITY.search(plain)
    if match and parent and (parent.kind.lower() == "chance" or _between_0_and_1(match[0])):
        row.probability = match[0]
        if match[0].lower() != "rest":
            number(match[0])  # refuse a bad one here, on its own line
        head = _Words(head.quoted, plain[: match.start()])
        if re.fullmatch(rf"[\d\s./]*\d[\d\s./]*[-+*×·x/^{MINUSES}]\s*", head.plain):
            raise TreeError(f"{quote(plain)} is a calculation; write its result, or 'rest'")
    row.label = str(head)


def _between_0_and_1(text: str) -> bool:
    try:
        return 0 < number(text) < 1
    except TreeError:
        return False


def _unquote(quoted: str) -> str:
    if not quoted.startswith('"'):
        return quoted[1:-1]
    escapes = r'\\(?:["\\n]|u[0-9a-f]{4})'
    return re.sub(escapes, lambda m: str(json.loads(f'"{m[0]}"')), quoted[1:-1])
