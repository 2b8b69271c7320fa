"""The answers that were handed in, their marking, and what needs a look."""

from collections import defaultdict
from typing import NamedTuple

from emm.exercises.feedback import Feedback, Verdict
from emm.exercises.question import Question
from emm.exercises.reading import is_blank
from emm.homework.record import Assignment, Paper

Answers = dict[tuple[int, str], str]  # by question number, and part in lower case
Marked = list[tuple[Question, Feedback]]


class Problem(NamedTuple):
    """Something for the instructor to look at."""

    where: str
    id: str
    name: str
    reason: str


class Pile:
    """Everything that was handed in, sorted by whose paper it is."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.papers = {paper.code: paper for paper in assignment.papers}
        self.handed: dict[str, dict[str, Answers]] = defaultdict(dict)  # by code, then by file
        self.problems: list[Problem] = []
        self.excused: set[str] = set()  # the codes of papers that already have a problem listed

    def report(self, where: str, paper: Paper | None, reason: str) -> None:
        self.problems.append(
            Problem(where, paper.id if paper else "", paper.name if paper else "", reason)
        )
        self.excused.add(paper.code if paper else "")

    def mark(self, paper: Paper) -> Marked | None:
        """Each question with its feedback, or None with the reason added to `problems`."""
        copies = self.handed.get(paper.code, {})
        where = ", ".join(copies)
        if not copies:
            if paper.code not in self.excused:
                self.report("", paper, "missing: nothing was handed in, or nothing recognisable")
            return None
        answers, *others = [found for found in copies.values() if found] or [{}]
        if not answers:
            self.report(where, paper, "empty: no answer is filled in; was it saved first?")
            return None
        if any(other != answers for other in others):
            self.report(
                where, paper, "duplicate: the copies differ; remove all but one, and mark again"
            )
            return None
        if len(copies) > 1:
            self.report(where, paper, "duplicate: the copies with answers agree, so one was marked")
        marked, left = [], dict(answers)
        for number, asked in enumerate(self.assignment.questions(paper), 1):
            feedback = asked.mark({p: left.pop((number, p.lower()), None) for p in asked.answers})
            marked.append((asked, feedback))
            for remark in (r for r in feedback.remarks if r.verdict is Verdict.UNREADABLE):
                self.report(
                    where,
                    paper,
                    f"unreadable, so no credit: Q{number} {remark.part}: {remark.message}",
                )
        for number, part in left:
            self.report(where, paper, f"not marked: the paper has no Q{number} {part}")
        return marked

    def note(self, where: str, paper: Paper, number: int, part: str, answer: str) -> None:
        """Take in one answer."""
        answers = self.handed[paper.code].setdefault(where, {})
        if not is_blank(answer):
            if answers.get(key := (number, part.lower()), answer) != answer:
                self.report(
                    where,
                    paper,
                    f"duplicate: Q{number} {part} has two answers; the last was marked",
                )
            answers[key] = answer
