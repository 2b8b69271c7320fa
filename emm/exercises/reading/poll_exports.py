"""Reading what a polling tool exports: a column of answers, alone or in a table."""

import csv
import re
from collections.abc import Callable, Mapping
from itertools import pairwise, zip_longest
from typing import NamedTuple

from emm.errors import TreeError
from emm.exercises.feedback import Remark, Verdict

MOST_LINES = 5_000
_ANSWERS = re.compile(r"\b(answer|response|vote|choice|guess)(e?s)?\b(?!.?(id|time|date))", re.I)
_HEADING = re.compile(r"\b(question|q\d+|poll|value|result|text|name|option)s?\b|\w.*[?:]$", re.I)
_LETTER = re.compile(
    r"(?:(?:option|answer|letter):? )?[(\[]?(?P<letter>[a-z])(?:[)\].:,!]+|$| -) *(?P<beside>.*)",
    re.I,
)
Mark = Callable[[str], Remark]


class Column(NamedTuple):
    heading: str  # empty if it has none
    answers: list[str]


def unlettered(answer: str, options: Mapping[str, str], mark: Mark) -> str:
    """The option that "b" or "B) 8.5" stands for. Any other answer stays as it is."""
    match = _LETTER.fullmatch(answer)
    if not match or match["letter"].upper() not in options:
        return answer
    option, beside = options[match["letter"].upper()], match["beside"]
    return option if not beside or mark(beside).given == mark(option).given else answer


def read_column(pasted: str, mark: Mark) -> Column:
    """The answers in pasted text, without blanks. `mark` tells answers from names and times."""
    lines = [line for line in pasted.lstrip("\ufeff").splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        raise TreeError(f"a poll takes {MOST_LINES:,} lines, and this is {len(lines):,}")
    if not lines:
        return Column("", [])

    columns = _columns(lines, mark)
    cells = max(reversed(columns), key=lambda column: _likeness(column, mark))  # the last, on a tie
    has_headings = any(_has_heading(column, mark) for column in columns)
    heading = cells.pop(0) if has_headings else ""
    return Column(heading, [cell for cell in cells if cell])


def _is_read(cell: str, mark: Mark) -> bool:
    return mark(cell).verdict not in (Verdict.UNREADABLE, Verdict.BLANK)


def _likeness(cells: list[str], mark: Mark) -> tuple[bool, int, int]:
    """The signs that a column holds the answers, the surest first."""
    readable = sum(_is_read(cell, mark) for cell in cells)
    says_so = readable > 0 and bool(_ANSWERS.search(cells[0]))
    expected = [cell for cell in cells if mark(cell).credited or mark(cell).mistakes]
    if _numbers_the_rows(cells):
        expected = []
    return says_so, len(expected), readable


def _has_heading(cells: list[str], mark: Mark) -> bool:
    top, *rest = cells
    is_title = bool(_ANSWERS.search(top) or _HEADING.search(top))
    return is_title and top not in rest and not _is_read(top, mark)


def _numbers_the_rows(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))


def _columns(lines: list[str], mark: Mark) -> list[list[str]]:
    """A comma may be part of an answer, so it splits only lines that are not answers whole."""
    delimiter = max("\t;,", key=lambda one: sum(one in line for line in lines))
    split = [line for line in lines if delimiter in line]
    is_headed = lines[0] in split and not _is_read(lines[0].strip(), mark)
    are_answers = not is_headed and any(_is_read(line, mark) for line in split)
    if are_answers or len(split) <= len(lines) / 2:
        delimiter = "\t"
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the answers below it
        rows = [line.split(delimiter) for line in lines]
    return [[cell.strip() for cell in column] for column in zip_longest(*rows, fillvalue="")]
