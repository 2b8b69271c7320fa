"""Setting homework: a paper for each student, the key, and a blank table for their answers."""

import secrets
import warnings
from itertools import cycle, islice
from pathlib import Path

from filelock import FileLock

from emm.errors import TreeError, at
from emm.files import read_text, tidy, write_file, writing
from emm.formats import sheets
from emm.homework import papers
from emm.homework.enrolment import enrol
from emm.homework.record import FILE, USUAL_TITLE, Assignment, Setting
from emm.homework.roster import read_roster
from emm.homework.tables import COLUMNS
from emm.progress import progress

USUAL_KINDS, USUAL_LEVEL = ["values", "missing-probability", "range", "break-even-leaf"], 2
MAX_QUESTIONS = 100


def assign(
    roster: Path, folder: Path, kinds: list[str] | None, count: int | None, level: int | None
) -> int:
    """Make an assignment, or add late students to one. Says how many students were new."""
    students = read_roster(roster)
    if count is not None and not 1 <= count <= MAX_QUESTIONS:
        raise TreeError(f"the number of questions must be from 1 to {MAX_QUESTIONS}")
    if folder.is_file() or any(folder.glob("[!.]*")):
        Assignment.load(folder)  # refuse a folder that is not ours, before locking it
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            assignment = _open(folder, kinds, count, level)
            if _is_edited(folder / "key.csv", _table(assignment, answered=True)):
                raise TreeError(
                    f"{folder / 'key.csv'}: this has been edited; "
                    "move it, and a new one will be written"
                )
            filled_in = _is_edited(folder / "answers.csv", _table(assignment, answered=False))
            with at(roster):
                added = enrol(assignment, students)
            assignment.save(folder)  # first, so that running again finishes an interrupted run
            write_file(folder / "key.csv", _table(assignment, answered=True))
            if not filled_in:
                write_file(folder / "answers.csv", _table(assignment, answered=False))
            elif added:
                warnings.warn(
                    f"{folder / 'answers.csv'} has been edited, so it has no rows for the new "
                    "students; add them, or move it and run this again for a blank one",
                    stacklevel=2,
                )
            _write_papers(assignment, folder / "students")
    return added


def _open(
    folder: Path, kinds: list[str] | None, count: int | None, level: int | None
) -> Assignment:
    """The folder's assignment, or a new one if it has none."""
    if not (folder / FILE).exists():
        plan = _plan(kinds or USUAL_KINDS, count)
        questions = [Setting(kind, level or USUAL_LEVEL) for kind in plan]
        return Assignment(secrets.token_hex(32), USUAL_TITLE, questions)
    assignment = Assignment.load(folder)
    set_kinds = [setting.kind for setting in assignment.questions]
    same_level = all(level in (None, setting.level) for setting in assignment.questions)
    if _plan(kinds or set_kinds, count or len(set_kinds)) != set_kinds or not same_level:
        raise TreeError(f"{folder}: its questions are already set; for others, name a new folder")
    return assignment


def _plan(kinds: list[str], count: int | None) -> list[str]:
    return list(islice(cycle(kinds), count or len(kinds)))


def _table(assignment: Assignment, answered: bool) -> str:
    rows = [
        (paper.id, number, part, answer if answered else None)
        for paper in assignment.papers
        for number, asked in enumerate(assignment.questions_of(paper), 1)
        for part, answer in asked.answers.items()
    ]
    return sheets.dumps([COLUMNS, *rows])


def _is_edited(path: Path, table: str) -> bool:
    """Whether a file has a line that the table lacks. An interrupted run leaves it fewer."""
    with at(path):
        written = tidy(read_text(path)).splitlines() if path.exists() else []
    return not set(written) <= set(tidy(table).splitlines())


def _write_papers(assignment: Assignment, folder: Path) -> None:
    for draft in folder.glob(".*.draft"):  # left by a run that was killed
        draft.unlink()
    for paper in progress(assignment.papers, "Writing papers", "students"):
        paths = [folder / f"{paper.stem}{ending}" for ending in (".ipynb", ".html")]
        if not all(path.exists() for path in paths):
            questions = assignment.questions_of(paper)
            texts = papers.notebook_and_sheet(assignment.title, paper, questions)
            for path, text in zip(paths, texts):
                if not path.exists():
                    write_file(path, text)
