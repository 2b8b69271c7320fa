"""Giving each student on a roster one paper, with questions that no classmate sees."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from emm.errors import TreeError, quote
from emm.exercises.question import Question
from emm.figures.description import description
from emm.homework.record import Assignment, Paper
from emm.homework.roster import Student, name_words, same_id
from emm.homework.setting import Asked, Setting, make
from emm.progress import progress
from emm.prose import counted

DRAWS = 200  # to find a question that no classmate has
DRAWS_ONCE_SCARCE = 5  # after that has failed, so that a large class is not kept waiting


def enrol(assignment: Assignment, students: Sequence[Student]) -> int:
    """Set a paper for each student who has none, and say how many. Others keep their seeds."""
    by_id = {same_id(paper.id): paper for paper in assignment.papers}
    # A student who had no id went by their email, and may have been given one since.
    papers = {s: by_id.get(same_id(s.id)) or by_id.get(same_id(s.email)) for s in students}
    _check_no_name_moved(assignment, papers)
    before, dealer = len(assignment.papers), Dealer(assignment)
    stems = {paper.stem.lower() for paper in assignment.papers}
    for student in progress(students, "Setting questions", "students"):
        paper = papers[student]
        if paper is None:
            code = assignment.derive("code", student.id)[:12]
            stem = "homework-" + re.sub(r"[^A-Za-z0-9-]", "_", student.id)[:40]
            if stem.lower() in stems:
                stem += f"-{code[:6]}"
            stems.add(stem.lower())
            seeds = dealer.deal(student.id)
            paper = Paper(student.id, student.name, "", f"emm-paper-{code}", stem, seeds)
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
        self.dealt = {seen(q) for p in assignment.papers for q in assignment.questions_of(p)}
        self.repeats = Counter[Setting]()

    def deal(self, id: str) -> list[str]:
        """A seed for each of a student's questions."""
        return [self._seed(id, *numbered) for numbered in enumerate(self.assignment.questions)]

    def _seed(self, id: str, number: int, setting: Setting) -> str:
        for draw in range(DRAWS_ONCE_SCARCE if self.repeats[setting] else DRAWS):
            seed = self.assignment.derive("seed", id, number, draw)[:32]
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
    kept = {p.code for s, p in papers.items() if p and _name(p.name) == _name(s.name)}
    vacated = defaultdict(list)
    for paper in assignment.papers:
        if paper.code not in kept and _name(paper.name):
            vacated[_name(paper.name)].append(paper)
    for student, own in papers.items():
        earlier = vacated[_name(student.name)]
        if earlier and not (own and own.code in kept):
            raise TreeError(
                f"{quote(student.name)} had the id {quote(earlier[0].id)} and now has "
                f"{quote(student.id)}, so papers would change hands; put the id back, or, "
                "if two students share that name, list them both"
            )


def _name(name: str) -> str:
    return " ".join(sorted(name_words(name)))
