"""Homework answers, one to a line, as in `Q1 B: 8.5`. They are read as text, and never run."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from emm.errors import TreeError
from emm.exercises.numerals import read_number
from emm.exercises.parts import Part, Type
from emm.exercises.question import Question
from emm.exercises.reading import is_blank, read_choice, read_names
from emm.markup import Rich, paragraphs
from emm.prose import listed

NAMES = "leaf names"
_LABEL = re.compile(
    r"""(?<![^\W_]) Q(?:uestion)? \ *+ (\d{1,4}+) [ ._,:|(-]*+  # Q1
    ([^\W\d_]\w*+) [)*"']*+ \ *+                                # its part
    (?: \( ([^()]*+) \) )?                                      # what the part expects
    [ *]*+ [:=|]""",
    re.IGNORECASE | re.VERBOSE,
)
_LINE_END = re.compile(r"""<br ?/?>|</(?:p|li|tr)>|\\n(?=Q\d|["'])""")
_MARKUP = re.compile(
    r"""</?[A-Za-z][^<>]*+> | data:\w+/\S++ | ~~[^~]*+~~  # tags, pictures, what is struck out
    | (?<![\d)])\*\* | \*\*(?![\d(]) | __ | [`$]          # bold, though not 2**3; code; maths""",
    re.VERBOSE,
)
_ANSWER_END = re.compile(r"""#|"{3}|'{3}|["']\)""")  # a comment, or the end of Python's string
_NO_ANSWER = ("#", "import ", "emm.", '"""', "'''", "|")


class Line(NamedTuple):
    question: int
    part: str
    expects: str  # the options, or "leaf names"; nothing for a number
    answer: str
    commented: bool = False  # whether it comes after a #


def prompts(question: Question) -> list[str]:
    """How each part is asked for."""

    def expects(part: Part) -> str:
        if part.type is Type.CHOICE:
            return f" ({listed(list(part.options), 'or')})"
        return f" ({NAMES})" if part.type is Type.LEAVES else ""

    return [part.name + expects(part) for part in question.parts]


def read_lines(text: str) -> Iterator[Line]:
    """The answers in a text, whether it is plain, Markdown or Python."""
    for line in _lines(text):
        labels = list(_LABEL.finditer(line))
        ends = [label.start() for label in labels[1:]] + [len(line)]
        for label, end in zip(labels, ends):
            answer = _ANSWER_END.split(line[label.end() : end])[0].strip(" \"'*_|,;")
            commented = "#" in line[: labels[0].start()]
            yield Line(int(label[1]), label[2], label[3] or "", answer, commented)


def stray_lines(text: str) -> list[str]:
    """The lines among the answers that will not be read, apart from code and comments."""
    return [
        line for line in _lines(text) if not (_LABEL.search(line) or line.startswith(_NO_ANSWER))
    ]


def _lines(text: str) -> list[str]:
    """The lines without their markup. An answer below its label is joined to it."""
    text = _LINE_END.sub("\n", text.replace("```", '"""'))
    lines: list[str] = []
    for typed in text.splitlines():
        line = " ".join(unescape(_MARKUP.sub(" ", typed)).replace("：", ":").split())
        if not line:
            continue
        above = lines[-1] if lines else ""
        below = line.removeprefix("#").strip() if above.startswith("#") else line
        if _continues(above, below):
            lines[-1] = f"{above} {below}"
        else:
            lines.append(line)
    return lines


def _continues(above: str, line: str) -> bool:
    if line.startswith(_NO_ANSWER) or _LABEL.search(line) or not _LABEL.search(above):
        return False
    return above.endswith((":", "=")) or line.startswith("= ")


def check_answers(text: str) -> Rich:
    """Say how homework answers will be read, but not whether they are right.

    >>> emm.check_answers("Q1 B: 8 1/2\\nQ1 move (left or right): up")
    Q1 B: read as 17/2.
    Q1 move: cannot be read: 'up' is not one of left, right.
    """
    said = [f"Q{line.question} {line.part}: {_reading(line)}." for line in read_lines(text)]
    said += [f"Not read: {line!r}. Keep each answer after its colon." for line in stray_lines(text)]
    return paragraphs(*said)


def _reading(line: Line) -> str:
    if is_blank(line.answer):
        return "no answer yet"
    try:
        if line.expects == NAMES:
            return f"read as {', '.join(read_names(line.answer)) or 'none'}"
        if line.expects:
            return f"read as {read_choice(line.answer, re.split(', | or ', line.expects))}"
        return f"read as {read_number(line.answer)[0]}"
    except TreeError as error:
        return f"cannot be read: {error}"
