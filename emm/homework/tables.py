"""Answers that the instructor typed into a table, from papers done by hand."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from emm.errors import TreeError, quote
from emm.exercises.reading.answer_lines import Line
from emm.formats import sheets
from emm.homework.roster import same_id
from emm.homework.submissions import Copy, Submissions
from emm.homework.work import settle

COLUMNS = ["id", "question", "part", "answer"]
DATE_SERIALS = range(36_526, 73_051)  # how a spreadsheet stores the days of 2000 to 2099


def take_table(submissions: Submissions, name: str, text: str) -> None:
    """Add each student's rows. Anyone whose rows are all blank handed in nothing."""
    by_id = {same_id(paper.id): paper for paper in submissions.papers.values()}

    def skip(place: str, row: dict[str, str], cause: str) -> None:
        submissions.report(
            f"{name}, {place}", by_id.get(same_id(row["id"])), f"not marked: {cause}"
        )

    sheet = sheets.find(text, is_header, skip)
    if sheet is None:
        raise TreeError(
            f"expected a folder, a zip, a paper, or a table with the columns {', '.join(COLUMNS)}"
        )
    sheet.check_single(COLUMNS)
    unknown = [column for column in sheet.columns if column not in (*COLUMNS, "name")]
    lines, strangers, unread = defaultdict(list), set(), set[str]()
    above = dict.fromkeys(COLUMNS, "")
    for place, row in sheet.rows:
        row["id"] = row["id"] or above["id"]
        if row["id"] == above["id"]:
            row["question"] = row["question"] or above["question"]
        above = row
        unread.update(column for column in unknown if column or row[column])
        paper = by_id.get(same_id(row["id"]))
        if paper:
            try:
                lines[paper.code].append(_line(row))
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


def _line(row: dict[str, str]) -> Line:
    number = re.fullmatch(r"[Qq]?(\d{1,4})", sheets.key(row["question"]))
    if not number:
        raise TreeError(f"there is no question {quote(row['question'])}")
    sheets.check_not_date(row["answer"])
    serial = re.fullmatch(r"(\d{5})(?:[.,]0+)?", row["answer"])
    if serial and int(serial[1]) in DATE_SERIALS:
        raise TreeError(
            f"Q{number[1]} {row['part']}: {row['answer']} looks like a spreadsheet's number for "
            "a date, made from a fraction; retype it with an apostrophe first, as in '1/6"
        )
    part = unicodedata.normalize("NFKC", row["part"]).partition(" (")[0]  # move (left or right)
    return Line(int(number[1]), part.strip(" .:"), "", row["answer"])
