"""The instructor's own export from a course site, given back with one column filled."""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from emm.errors import TreeError, at, quote
from emm.exact import number
from emm.files import read_bytes
from emm.formats import sheets
from emm.homework import roster
from emm.homework.roster import name_words, same_id
from emm.homework.scores import Result
from emm.homework.submissions import Problem

LAST = "end-of-line indicator"  # Brightspace's last column
# What Canvas, Blackboard, Brightspace and Moodle put round an assignment's name.
DECORATION = re.compile(
    r" \(\d+\)$| ?\[.*\] ?\|\d+$| points grade\b.*|^\w+: (?=.*\(real\)$)| \(real\)$"
)
MOST = re.compile(r"(?:total pts|maxpoints): ?(?:up to )?([\d.]+)")
IDENTIFYING = {*roster.IDS, *roster.LOGINS, *roster.NAMES, *roster.FIRST_NAMES, *roster.LAST_NAMES}


class Gradebook:
    """Reading it refuses what could not be filled, before any marking."""

    def __init__(self, path: Path, column: str) -> None:
        self.name, self.notes = path.name, list[str]()
        with at(path):
            text = sheets.read(path, _is_header)
            if (sheet := sheets.find(text, _is_header)) is None:
                raise TreeError("no column identifies students; give the site's own export")
            self.columns, self.delimiter = sheet.columns, sheet.delimiter
            list(sheet.rows)  # which refuses ragged rows and broken quotes
            self.rows = list(csv.reader(io.StringIO(text), delimiter=sheet.delimiter))
            headings = [[*map(sheets.heading, row)] for row in self.rows[: sheets.HEADER_WITHIN]]
            self.header = next(i for i, row in enumerate(headings) if _is_header(row))
            self.place = self._place(column)
            self.encoding = _encoding(read_bytes(path))

    def _place(self, column: str) -> int:
        wanted = sheets.heading(column)
        if not _squeezed(wanted) or wanted in {*IDENTIFYING, "section", LAST}:
            raise TreeError(f"{quote(column)} is no column for marks; name the assignment's")
        bare = [_squeezed(DECORATION.sub("", heading)) for heading in self.columns]
        found = [i for i, heading in enumerate(self.columns) if heading == wanted]
        found = found or [i for i, name in enumerate(bare) if name == _squeezed(wanted)]
        if len(found) > 1:
            names = ", ".join(quote(self.rows[self.header][i]) for i in found)
            raise TreeError(f"{quote(column)} could be any of {names}; give one in full")
        return found[0] if found else self._add(column)

    def _add(self, column: str) -> int:
        place = len(self.columns)
        if LAST in self.columns:
            place = self.columns.index(LAST)
            column = re.sub(r"( Points Grade)?$", " Points Grade", column, count=1)
        self.notes.append(f"it had no column {quote(column)}, so one was added")
        for row in filter(None, self.rows[self.header :]):
            row += [""] * (len(self.columns) - len(row))
            row.insert(place, "")
        self.rows[self.header][place] = column
        self.columns.insert(place, sheets.heading(column))
        return place

    def fill(self, results: Sequence[Result]) -> tuple[bytes, list[Problem]]:
        """The file, and what could not be matched. A student with no total stays as they were."""
        by_id: dict[str, list[Result]] = {}
        for one in results:
            paper = one.paper
            for known in {*map(same_id, filter(None, [paper.id, paper.login, paper.email]))}:
                by_id.setdefault(known, []).append(one)
        most = MOST.search(self.columns[self.place])
        stated, matched = most[1] if most else "", set()
        for line, cells in enumerate(self.rows[self.header + 1 :], self.header + 2):
            row = {heading: cell.strip() for heading, cell in zip(self.columns, cells)}
            student = roster.student_in(row)
            if student.name.lower() == "points possible" and self.place < len(cells):
                cells[self.place] = stated = cells[self.place] or _decimal(results[0].out_of)
            if not student.id or student.name.lower() in roster.NOT_STUDENTS:
                continue
            if (result := _match(student, row, by_id)) is None:
                who = f"{student.name} ({student.id})".strip()
                self.notes.append(f"line {line}, {who}, matches no one paper, so it is unchanged")
                continue
            matched.add(result.paper.code)
            if result.total is not None:
                cells += [""] * (self.place + 1 - len(cells))
                cells[self.place] = _decimal(result.total)
        if re.fullmatch(r"\d+([.,]\d\d?)?", stated) and number(stated) != results[0].out_of:
            ours = _decimal(results[0].out_of)
            self.notes.append(f"its column is out of {stated}, but these marks are out of {ours}")
        problems = [Problem(self.name, "", "", f"gradebook: {note}") for note in self.notes]
        problems += [
            Problem(self.name, r.paper.id, r.paper.name, "gradebook: no row matches this student")
            for r in results
            if r.total is not None and r.paper.code not in matched
        ]
        csv.writer(out := io.StringIO(), delimiter=self.delimiter).writerows(self.rows)
        return out.getvalue().encode(self.encoding), problems


def _match(
    student: roster.Student, row: dict[str, str], by_id: dict[str, list[Result]]
) -> Result | None:
    """The one paper with this row's id, or else with any of its other ids, and a name that fits."""
    words = set(name_words(student.name))

    def could_be(result: Result) -> bool:
        theirs = set(name_words(result.paper.name))
        return bool(words & theirs) or not (words and theirs)

    others = [row.get(heading, "") for heading in [*roster.IDS, *roster.LOGINS]]
    for ids in [student.id], filter(None, others):
        found = {r.paper.code: r for id in ids for r in by_id.get(same_id(id), []) if could_be(r)}
        if found:
            return found.popitem()[1] if len(found) == 1 else None
    return None


def _is_header(columns: Sequence[str]) -> bool:
    return len(columns) > 1 and bool({*columns} & {*roster.IDS})


def _squeezed(heading: str) -> str:
    return "".join(heading.split())


def _decimal(points: Fraction) -> str:
    return f"{float(points):.10g}"


def _encoding(data: bytes) -> str:
    """A byte-order mark goes back as it came, since a site may depend on it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
