"""Finding each student's answers in what was handed in. A student's code is never run."""

import json
import re
from pathlib import Path

from emm.errors import TreeError, at, quote
from emm.exercises.answer_lines import read_lines, stray_lines
from emm.files import decode, read_text
from emm.formats import sheets
from emm.homework.pile import Pile
from emm.homework.record import CODE, Assignment
from emm.homework.roster import same_id
from emm.homework.unpack import Unpacker


def collect(assignment: Assignment, source: Path) -> Pile:
    """The answers in a notebook, a folder or zip of them, or a table."""
    pile = Pile(assignment)
    if not source.exists():
        raise TreeError(f"{source}: no such file or folder; check its name")
    if source.is_file() and source.suffix.lower() not in (".zip", ".ipynb"):
        with at(source):
            _table(pile, source)
    else:
        for name, data in Unpacker().files(source):
            _notebook(pile, name, data)
    return pile


def _notebook(pile: Pile, name: str, data: bytes | str) -> None:
    if isinstance(data, str) or not data.strip():
        pile.report(
            name, None, data if isinstance(data, str) else "empty: the file has nothing in it"
        )
        return
    try:
        cells = json.loads(decode(data))["cells"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        owner = CODE.search(data.decode("latin-1"))
        pile.report(
            name, pile.papers.get(owner[0]) if owner else None, "corrupt, or not a notebook"
        )
        return
    codes = set(CODE.findall("\n".join(sources)))
    if len(codes) != 1 or not (paper := pile.papers.get(min(codes))):
        found = (
            "the codes of several papers" if len(codes) > 1 else "no paper code of this assignment"
        )
        pile.report(name, None, f"unknown: it holds {found}")
        return
    while name in pile.handed[paper.code]:
        name += " (again)"  # a zip can hold one name twice
    pile.handed[paper.code][name] = {}
    answers = pile.handed[paper.code][name]
    for source in sorted(sources, key=lambda source: "check_answers" not in source):
        scratch = "check_answers" not in source  # it counts only where the answer is blank
        for line in read_lines(source):
            if not (scratch and (line.question, line.part.lower()) in answers):
                pile.note(name, paper, line.question, line.part, line.answer)
        for stray in [] if scratch else stray_lines(source)[:5]:
            pile.report(name, paper, f"not marked: the line {quote(stray)} names no part")


def _table(pile: Pile, path: Path) -> None:
    columns = ["id", "question", "part", "answer"]
    by_id, strangers = {same_id(paper.id): paper for paper in pile.papers.values()}, set()

    def ragged(place: str, row: dict[str, str], cause: str) -> None:
        pile.report(place, by_id.get(same_id(row["id"])), f"not marked: {cause}")

    sheet = sheets.find(read_text(path), lambda found: {*columns} <= {*found}, ragged)
    if sheet is None:
        raise TreeError(
            f"expected a folder, a zip, or a table with the columns {', '.join(columns)}"
        )
    sheet.check_single(columns)
    above = dict.fromkeys(columns, "")
    for place, row in sheet.rows:
        row = above = row | {key: row[key] or above[key] for key in ("id", "question")}
        try:
            sheets.check_not_date(row["answer"])
        except TreeError as error:
            ragged(place, row, str(error))
            continue
        paper, number = (
            by_id.get(same_id(row["id"])),
            re.fullmatch(r"[Qq]?(\d{1,4})", row["question"]),
        )
        if paper and number:
            pile.note(path.name, paper, int(number[1]), row["part"], row["answer"])
        elif paper:
            pile.report(place, paper, f"not marked: there is no question {quote(row['question'])}")
        elif row["id"] not in strangers:
            strangers.add(row["id"])
            pile.report(place, None, f"unknown: {quote(row['id'])} is not on the class list")
