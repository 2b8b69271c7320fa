"""The instructor's own marks, in `overrides.csv`: regrades, and marks for written answers."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from emm.errors import TreeError, at, quote
from emm.exact import number, show
from emm.formats import sheets
from emm.homework.record import Assignment, Paper
from emm.homework.roster import same_id

FILE = "overrides.csv"
COLUMNS = ["id", "question", "points", "reason"]
DECIMAL = re.compile(r"[-−]?[\d.,]+(?:[Ee][-+]?\d+)?")


class Override(NamedTuple):
    points: Fraction
    reason: str


Overrides = dict[tuple[str, int], Override]  # by the paper's code and the question's number


def read_overrides(folder: Path, assignment: Assignment) -> Overrides:
    """All of them, or a refusal: none is ever passed over."""
    if not (folder / FILE).exists():
        return {}
    papers = assignment.by_id()
    overrides: Overrides = {}
    with at(folder / FILE):
        for place, row in _sheet(sheets.read(folder / FILE), papers).rows:
            with at(place):
                paper = papers.get(same_id(row["id"]))
                if paper is None:
                    raise TreeError(f"{quote(row['id'])} is not on the class list; check the id")
                question = assignment.question_number(row["question"])
                if not row["points"] and not row.get("reason"):
                    continue  # a row made ready, and not yet marked
                asked = assignment.questions_of(paper)[question - 1]
                override = _override(
                    row, question, assignment.questions[question - 1].out_of(asked)
                )
                if overrides.setdefault((paper.code, question), override) != override:
                    raise TreeError(f"{paper.id} has two rows for Q{question}; keep one")
    return overrides


def _sheet(text: str, papers: Mapping[str, Paper]) -> sheets.Sheet:
    sheet = sheets.find(text, _is_header)
    if sheet is None:
        raise TreeError(f"its first line must be {','.join(COLUMNS)}")
    sheet.check_single(COLUMNS)
    for line, title in enumerate(text.split("\n"), 1):  # sorting can move the header down
        if sheets.find(title, _is_header):
            break
        if any(same_id(cell.strip("'\" ")) in papers for cell in title.split(sheet.delimiter)):
            raise TreeError(
                f"line {line}: this row is above the header; move the header to the top"
            )
    return sheet


def _is_header(columns: Sequence[str]) -> bool:
    return {"id", "question", "points"} <= set(columns)


def _override(row: Mapping[str, str], question: int, out_of: Fraction) -> Override:
    points = unicodedata.normalize("NFKC", row["points"])
    reason = row.get("reason", "")
    sheets.check_not_date(points)
    fix = f"give the question's new mark, from 0 to {show(out_of)}"
    if not DECIMAL.fullmatch(points):  # 3/4 could be three points of four
        raise TreeError(f"the points {quote(points)} are not clear; {fix}, as a decimal")
    if points.isdigit() and reason.isdigit():
        raise TreeError(
            f"a comma may have cut the points in two; write {points}.{reason}, or a reason in words"
        )
    if not 0 <= number(points) <= out_of:
        raise TreeError(f"Q{question} cannot be given {points} points; {fix}")
    return Override(number(points), reason)
