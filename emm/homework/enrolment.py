"""Giving each student on a roster one paper, with questions that no classmate sees."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence

from emm.errors import TreeError, at, quote
from emm.exercises.question import Question
from emm.figures.description import description
from emm.homework.record import Assignment, Paper
from emm.homework.roster import Student, name_words, same_id, same_name
from emm.homework.setting import Asked, Setting, make
from emm.progress import progress
from emm.prose import counted

DRAWS = 200  # to find a question that no classmate has
DRAWS_ONCE_SCARCE = 5  # after that has failed, so that a large class is not kept waiting


def enrol(assignment: Assignment, students: Sequence[Student]) -> int:
    """Set a paper for each student who has none, and say how many. Others keep their seeds."""
    by_id = assignment.by_id()
    # A student who had no id went by their email, and may have been given one since.
    papers = {s: by_id.get(same_id(s.id)) or by_id.get(same_id(s.email)) for s in students}
    _check_no_name_moved(assignment, papers)
    before = len(assignment.papers)
    dealer = Dealer(assignment)
    for student in progress(students, "Setting questions", "students"):
        paper = papers[student]
        if paper is None:
            paper = dealer.paper(student)
            assignment.papers.append(paper)
        _update(paper, student)
    for setting, count in dealer.repeats.items():
        warnings.warn(
            f"question {assignment.questions.index(setting) + 1} has too few different versions "
            f"for this class, which leaves {counted(count, 'repeat')}; to avoid that, assign a "
            "higher level, a larger tree or another kind in a new folder",
            stacklevel=2,
        )
    return len(assignment.papers) - before


class Dealer:
    """Draws seeds, and passes over any whose question would look like one already dealt."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.stems = {paper.stem.lower() for paper in assignment.papers}
        self.dealt: set[str] = set()
        for paper in assignment.papers:
            self.dealt.update(map(seen, assignment.questions_of(paper)))
        self.repeats = Counter[Setting]()

    def paper(self, student: Student) -> Paper:
        code = self.assignment.derive("code", student.id)[:12]
        stem = "homework-" + re.sub(r"[^A-Za-z0-9-]", "_", student.id)[:40]
        if stem.lower() in self.stems:
            stem += f"-{code[:6]}"
        self.stems.add(stem.lower())
        seeds = []
        for index, setting in enumerate(self.assignment.questions):
            with at(f"question {index + 1}"):
                seeds.append(self._seed(student.id, index, setting))
        return Paper(student.id, student.name, "", f"emm-paper-{code}", stem, seeds)

    def _seed(self, id: str, index: int, setting: Setting) -> str:
        for draw in range(DRAWS_ONCE_SCARCE if self.repeats[setting] else DRAWS):
            seed = self.assignment.derive("seed", id, index, draw)[:32]
            looks = seen(make(setting, seed))
            if looks not in self.dealt or not setting.varies:
                self.dealt.add(looks)
                return seed
        self.repeats[setting] += 1
        return seed


def seen(asked: Asked) -> str:
    """What a student sees of a question: a hidden leaf is no part of it."""
    if not isinstance(asked, Question):
        return asked.prompt
    return f"{asked.prompt} {description(asked.tree, asked.annotations)}"


def _update(paper: Paper, student: Student) -> None:
    old, new = set(name_words(paper.name)), set(name_words(student.name))
    if old and new and not old & new:
        warnings.warn(
            f"the paper of {quote(paper.name)} ({paper.id}) now goes by {quote(student.name)}; "
            "if that is somebody else, put the name back and give them an id of their own",
            stacklevel=2,
        )
    if same_id(paper.id) != same_id(student.id):
        paper.id = student.id
    paper.name = student.name or paper.name
    paper.email = student.email or paper.email
    paper.login = student.login or paper.login
    paper.canvas_id = student.canvas_id or paper.canvas_id


def _check_no_name_moved(assignment: Assignment, papers: Mapping[Student, Paper | None]) -> None:
    """Refuse a renumbered roster. A namesake may join if the first is still listed as before."""
    unmoved = {
        student: paper.code
        for student, paper in papers.items()
        if paper and same_name(paper.name) == same_name(student.name)
    }
    kept = set(unmoved.values())
    vacated = {
        same_name(paper.name): paper for paper in assignment.papers if paper.code not in kept
    }
    for student in papers:
        name = same_name(student.name)
        if name and name in vacated and student not in unmoved:
            raise TreeError(
                f"{quote(student.name)} had the id {quote(vacated[name].id)} and now has "
                f"{quote(student.id)}, so papers would change hands; put the id back, or, "
                "if two students share that name, list them both"
            )
