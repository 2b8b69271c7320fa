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
    r"(?:(?:option|answer|letter):? )?[(\[]?([a-z])(?:[)\].:,!]+|$| -) *(.*)", re.I
)
Mark = Callable[[str], Remark]


class Column(NamedTuple):
    heading: str  # empty if it has none
    answers: list[str]


def unlettered(answer: str, options: Mapping[str, str], mark: Mark) -> str:
    """The option that "b" or "B) 8.5" stands for. Any other answer stays as it is."""
    match = _LETTER.fullmatch(answer)
    if not match or match[1].upper() not in options:
        return answer
    option, beside = options[match[1].upper()], match[2]
    return option if not beside or mark(beside).given == mark(option).given else answer


def read_column(pasted: str, mark: Mark) -> Column:
    """The answers in pasted text, without blanks. `mark` tells answers from names and times."""
    lines = [line for line in pasted.lstrip("\ufeff").splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        raise TreeError(f"a poll takes {MOST_LINES:,} lines, and this is {len(lines):,}")
    if not lines:
        return Column("", [])

    def is_read(cell: str) -> bool:
        return mark(cell).verdict not in (Verdict.UNREADABLE, Verdict.BLANK)

    def likeness(cells: list[str]) -> tuple[bool, int, int]:
        known = [cell for cell in cells if mark(cell).credited or mark(cell).mistakes]
        headed = bool(_ANSWERS.search(cells[0])) and any(map(is_read, cells))
        return headed, 0 if _numbers_the_rows(cells) else len(known), sum(map(is_read, cells))

    columns = _columns(lines, is_read)
    cells = max(reversed(columns), key=likeness)

    def is_headed(column: list[str]) -> bool:
        top, *rest = column
        is_title = bool(_ANSWERS.search(top) or _HEADING.search(top))
        return is_title and top not in rest and not is_read(top)

    has_heading = any(map(is_headed, columns))
    heading = cells.pop(0) if has_heading else ""
    return Column(heading, [cell for cell in cells if cell])


def _numbers_the_rows(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))


def _columns(lines: list[str], is_read: Callable[[str], bool]) -> list[list[str]]:
    """A comma may be part of an answer, so it splits only lines that are not answers whole."""
    delimiter = max("\t;,", key=lambda one: sum(one in line for line in lines))
    split = [line for line in lines if delimiter in line]
    is_headed = lines[0] in split and not is_read(lines[0].strip())
    is_table = 2 * len(split) > len(lines) and (is_headed or not any(map(is_read, split)))
    delimiter = delimiter if is_table else "\t"
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the answers below it
        rows = [line.split(delimiter) for line in lines]
    return [[cell.strip() for cell in column] for column in zip_longest(*rows, fillvalue="")]
