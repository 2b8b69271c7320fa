"""Setting homework: a paper for each student, the key, and a blank table for their answers."""

import secrets
import warnings
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from emm.errors import TreeError, at
from emm.files import read_text, tidy, write_file, writing
from emm.formats import sheets
from emm.gc_pause import gc_paused
from emm.homework import overrides, papers
from emm.homework.enrolment import enrol
from emm.homework.plan import Plan, shorthand
from emm.homework.record import FILE, Assignment
from emm.homework.roster import read_roster
from emm.homework.tables import COLUMNS
from emm.progress import progress


@gc_paused()
def assign(roster: Path, folder: Path, plan: Plan) -> int:
    """Make an assignment, or add late students to one. Says how many students were new."""
    students = read_roster(roster)
    if folder.is_file() or any(folder.glob("[!.]*")):
        Assignment.load(folder)  # refuse a folder that is not ours, before locking it
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            assignment = _open(folder, plan)
            if _is_edited(folder / "key.csv", _table(assignment, answered=True)):
                raise TreeError(
                    f"{folder / 'key.csv'}: this has been edited; "
                    "move it, and a new one will be written"
                )
            filled_in = _is_edited(folder / "answers.csv", _table(assignment, answered=False))
            with at(roster):
                added = enrol(assignment, students)
            assignment.save(folder)  # first, so that running again finishes an interrupted run
            _write_tables(assignment, folder, filled_in)
            _write_papers(assignment, folder / "students")
    if filled_in and added:
        warnings.warn(
            f"{folder / 'answers.csv'} has been edited, so it has no rows for the new "
            "students; add them, or move it and run this again for a blank one",
            stacklevel=2,
        )
    return added


def _open(folder: Path, plan: Plan) -> Assignment:
    """The folder's assignment, or a new one if it has none."""
    if not (folder / FILE).exists():
        return Assignment(secrets.token_hex(32), plan.title, plan.questions)
    assignment = Assignment.load(folder)
    if plan.questions != assignment.questions:
        raise TreeError(f"{folder}: its questions are already set; for others, name a new folder")
    return assignment


def plan_for(folder: Path, kinds: list[str] | None, count: int | None, level: int | None) -> Plan:
    """What the options stand for. Those left out are as the folder already has them."""
    if not (folder / FILE).exists():
        return shorthand(kinds, count, level)
    assignment = Assignment.load(folder)
    settings = assignment.questions
    if (kinds, count, level) == (None, None, None):
        return Plan(assignment.title, settings)
    kinds = kinds or [setting.kind for setting in settings if setting.level]
    return shorthand(kinds, count or len(settings), level or settings[0].level)


def _table(assignment: Assignment, answered: bool) -> str:
    rows: list[Sequence[object]] = [COLUMNS]
    for paper in assignment.papers:
        for number, asked in enumerate(assignment.questions_of(paper), 1):
            for part, answer in asked.answers.items():
                rows.append([paper.id, number, part, answer if answered else None])
    return sheets.dumps(rows)


def _is_edited(path: Path, table: str) -> bool:
    """Whether a file has a line that the table lacks. An interrupted run leaves it fewer."""
    with at(path):
        written = tidy(read_text(path)).splitlines() if path.exists() else []
    return not set(written) <= set(tidy(table).splitlines())


def _write_tables(assignment: Assignment, folder: Path, filled_in: bool) -> None:
    write_file(folder / "key.csv", _table(assignment, answered=True))
    if not filled_in:
        write_file(folder / "answers.csv", _table(assignment, answered=False))
    if not (folder / overrides.FILE).exists():
        write_file(folder / overrides.FILE, sheets.dumps([overrides.COLUMNS]))


def _write_papers(assignment: Assignment, folder: Path) -> None:
    for draft in folder.glob(".*.draft"):  # left by a run that was killed
        draft.unlink()
    for paper in progress(assignment.papers, "Writing papers", "students"):
        for ending, form in (".html", papers.sheet), (".ipynb", papers.notebook):
            path = folder / f"{paper.stem}{ending}"
            if not path.exists():
                write_file(path, form(assignment.title, paper, assignment.questions_of(paper)))
