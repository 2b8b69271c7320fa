"""The instructor's own marks, in `overrides.csv`: regrades, and marks for written answers."""

import re
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from emm.errors import TreeError, at, quote
from emm.exact import number, show
from emm.formats import sheets
from emm.homework.record import Assignment, Paper
from emm.homework.roster import same_id

FILE, COLUMNS = "overrides.csv", ["id", "question", "points", "reason"]


class Override(NamedTuple):
    points: Fraction
    reason: str


Overrides = dict[tuple[str, int], Override]  # by the paper's code and the question's number


def read_overrides(folder: Path, assignment: Assignment) -> Overrides:
    """All of them, or a refusal: none is ever passed over."""
    if not (folder / FILE).exists():
        return {}
    papers = {same_id(paper.id): paper for paper in assignment.papers}
    overrides: Overrides = {}
    with at(folder / FILE):
        sheet = sheets.find(sheets.read(folder / FILE), lambda found: {*COLUMNS[:3]} <= {*found})
        if sheet is None:
            raise TreeError(f"its first line must be {','.join(COLUMNS)}")
        sheet.check_single(COLUMNS)
        for place, row in sheet.rows:
            with at(place):
                if same_id(row["id"]) not in papers:
                    raise TreeError(f"{quote(row['id'])} is not on the class list; check the id")
                paper, reason = papers[same_id(row["id"])], row.get("reason", "")
                question = _question(row["question"], assignment)
                if not (row["points"] or reason):
                    continue  # a row made ready, and not yet marked
                override = Override(_points(row["points"], assignment, paper, question), reason)
                if overrides.setdefault((paper.code, question), override) != override:
                    raise TreeError(f"{paper.id} has two rows for Q{question}; keep one")
    return overrides


def _question(cell: str, assignment: Assignment) -> int:
    match, last = re.fullmatch(r"q?(\d{1,4})", sheets.key(cell)), len(assignment.questions)
    if not match or not 1 <= int(match[1]) <= last:
        raise TreeError(f"there is no question {quote(cell)}; give a number from 1 to {last}")
    return int(match[1])


def _points(cell: str, assignment: Assignment, paper: Paper, question: int) -> Fraction:
    sheets.check_not_date(cell)
    most = assignment.out_of(paper)[question - 1]
    fix = f"give the question's new mark, from 0 to {show(most)}"
    if not cell or re.search(r"[/%+]", cell):  # 3/4 could be three points of four
        raise TreeError(f"the points {quote(cell)} are not clear; {fix}, as a decimal")
    if not 0 <= number(cell) <= most:
        raise TreeError(f"Q{question} cannot be given {cell} points; {fix}")
    return number(cell)
