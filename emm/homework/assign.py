"""Setting homework: a paper for each student, and the key."""

import secrets
from itertools import cycle, islice
from pathlib import Path

from emm.errors import TreeError, at
from emm.files import read_text, tidy, write_file
from emm.formats import sheets
from emm.homework import papers
from emm.homework.record import Assignment
from emm.homework.roster import read_roster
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
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        assignment = Assignment.load(folder)
        plan = _plan(kinds or assignment.kinds, count or len(assignment.kinds))
        if plan != assignment.kinds or level not in (None, assignment.level):
            raise TreeError(
                f"{folder}: its questions are already set; for others, name a new folder"
            )
    else:
        assignment = Assignment(
            secrets.token_hex(32), _plan(kinds or USUAL_KINDS, count), level or USUAL_LEVEL
        )
    key_file = folder / "key.csv"
    with at(key_file):
        written = read_text(key_file).splitlines() if key_file.exists() else []
    if not {*written} <= {*tidy(_key(assignment)).splitlines()}:
        raise TreeError(f"{key_file}: this has been edited; move it, and a new one will be written")
    added = assignment.enrol(progress(students, "Setting questions", "students"))
    assignment.save(folder)  # first, so that running again finishes an interrupted run
    write_file(key_file, _key(assignment))

    for paper in progress(assignment.papers, "Writing papers", "students"):
        paths = [folder / "students" / f"{paper.stem}{ending}" for ending in (".ipynb", ".html")]
        if not all(path.exists() for path in paths):
            texts = papers.notebook_and_sheet(paper, assignment.questions(paper))
            for path, text in zip(paths, texts):
                if not path.exists():
                    write_file(path, text)
    return added


def _key(assignment: Assignment) -> str:
    rows = [
        (paper.id, number, part, answer)
        for paper in assignment.papers
        for number, asked in enumerate(assignment.questions(paper), 1)
        for part, answer in asked.answers.items()
    ]
    return sheets.dumps([("id", "question", "part", "answer"), *rows])


def _plan(kinds: list[str], count: int | None) -> list[str]:
    return list(islice(cycle(kinds), count or len(kinds)))
