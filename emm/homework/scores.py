"""A student's points: from the marking, unless the instructor has given their own."""

from fractions import Fraction
from typing import NamedTuple

from emm.exercises.feedback import Feedback, Verdict
from emm.homework.overrides import Override, Overrides
from emm.homework.record import Assignment, Paper
from emm.homework.setting import Asked
from emm.homework.submissions import Marked


class Score(NamedTuple):
    """On one question."""

    asked: Asked
    out_of: Fraction
    feedback: Feedback | None  # None if nothing of the student's was marked
    override: Override | None

    @property
    def points(self) -> Fraction | None:
        """Each part has an equal share. None while it waits for the instructor."""
        if self.override:
            return self.override.points
        if self.feedback is None or self.feedback.remarks[0].verdict is Verdict.WAITING:
            return None
        share = Fraction(self.feedback.points, len(self.feedback.remarks))
        return self.out_of if share == 1 else min(round(self.out_of * share, 2), self.out_of)


class Result(NamedTuple):
    """On a whole paper."""

    paper: Paper
    scores: list[Score]
    late: bool

    @property
    def total(self) -> Fraction | None:
        points = [score.points for score in self.scores if score.points is not None]
        return sum(points, Fraction(0)) if len(points) == len(self.scores) else None

    @property
    def out_of(self) -> Fraction:
        return sum((score.out_of for score in self.scores), Fraction(0))

    @property
    def is_begun(self) -> bool:
        """Whether anything was marked, by emm or by the instructor."""
        return any(score.feedback or score.override for score in self.scores)

    @property
    def waiting(self) -> list[int]:
        """The numbers of the questions that keep the total blank."""
        return [n for n, score in enumerate(self.scores, 1) if score.points is None]


def result_of(
    assignment: Assignment, paper: Paper, marked: Marked | None, overrides: Overrides
) -> Result:
    scores = []
    for index, asked in enumerate(assignment.questions_of(paper)):
        out_of = assignment.questions[index].out_of(asked)
        feedback = marked.feedback[index] if marked else None
        scores.append(Score(asked, out_of, feedback, overrides.get((paper.code, index + 1))))
    return Result(paper, scores, late=bool(marked and marked.late))
