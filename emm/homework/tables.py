"""Answers that the instructor typed into a table, from papers done by hand."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from emm.errors import TreeError, at, quote
from emm.exercises.reading.answer_lines import Line
from emm.formats import sheets
from emm.homework.record import Assignment, Paper
from emm.homework.roster import same_id
from emm.homework.submissions import Copy, Submissions
from emm.homework.work import settle

COLUMNS = ["id", "question", "part", "answer"]
DATE_SERIALS = range(36_526, 73_051)  # how a spreadsheet stores the days of 2000 to 2099
Row = tuple[str, dict[str, str]]  # its place, and its cells by their headings


def take_table(submissions: Submissions, name: str, text: str) -> None:
    """Add each student's rows. Anyone whose rows are all blank handed in nothing."""
    papers = submissions.assignment.by_id()

    def skip(place: str, row: dict[str, str], cause: str) -> None:
        paper = papers.get(same_id(row["id"]))
        submissions.report(f"{name}, {place}", paper, f"not marked: {cause}")

    sheet = sheets.find(text, is_header, skip)
    if sheet is None:
        raise TreeError(
            f"expected a folder, a zip, a paper, or a table with the columns {', '.join(COLUMNS)}"
        )
    sheet.check_single(COLUMNS)
    lines: dict[str, list[Line]] = defaultdict(list)  # by the paper's code
    strangers: set[str] = set()
    unread = set(sheet.columns) - {*COLUMNS, "name", ""}
    for place, row in _filled_down(sheet.rows):
        if row.get(""):
            unread.add("")
        paper = papers.get(same_id(row["id"]))
        if paper:
            try:
                lines[paper.code].append(_line(row, submissions.assignment, paper))
            except TreeError as error:
                skip(place, row, str(error))
        elif row["id"] not in strangers:
            strangers.add(row["id"])
            stranger = f"unknown: {quote(row['id'])} is not on the class list"
            submissions.report(f"{name}, {place}", None, stranger)
    for column in sorted(unread):
        called = f"the column {quote(column)}" if column else "a column with no heading"
        submissions.report(name, None, f"not read: {called}; answers go under 'answer'")
    for code, given in lines.items():
        answers, doubts = settle(given)
        if answers:
            submissions.copies[code].append(Copy(name, answers, doubts))


def is_header(columns: Sequence[str]) -> bool:
    return set(COLUMNS) <= set(columns)


def _filled_down(rows: Iterable[Row]) -> Iterator[Row]:
    """A blank id, or a blank question of the same student, is the one above."""
    above = {"id": "", "question": ""}
    for place, row in rows:
        row["id"] = row["id"] or above["id"]
        if row["id"] == above["id"]:
            row["question"] = row["question"] or above["question"]
        above = row
        yield place, row


def _line(row: dict[str, str], assignment: Assignment, paper: Paper) -> Line:
    question = assignment.question_number(row["question"])
    label = unicodedata.normalize("NFKC", row["part"])
    part = label.partition(" (")[0].strip(" .:")  # as in "move (left or right):"
    for name, right in assignment.questions_of(paper)[question - 1].answers.items():
        if name.lower() == part.lower() and isinstance(right, Fraction):
            with at(f"Q{question} {part}"):
                _check_not_date(row["answer"], right)
    return Line(question, part, "", row["answer"])


def _check_not_date(answer: str, right: Fraction) -> None:
    """Five digits are taken for a date only where the right answer is nothing like as large."""
    sheets.check_not_date(answer)
    serial = re.fullmatch(r"(\d{5})(?:[.,]0+)?", answer)
    if serial and int(serial[1]) in DATE_SERIALS and abs(right) < 10_000:
        raise TreeError(
            f"{answer} looks like a spreadsheet's number for a date, made from a fraction; "
            "retype it with an apostrophe first, as in '1/6"
        )
