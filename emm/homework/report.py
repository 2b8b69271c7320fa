"""What the instructor reads after marking: what to reteach, and what is left to do."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from statistics import mean, median
from typing import NamedTuple

from emm.exercises.feedback import Feedback, ticks_and_crosses
from emm.exercises.mistakes import MISTAKES
from emm.exercises.parts import with_answers
from emm.exercises.question import Question
from emm.figures.charts import chart
from emm.figures.trees import preview
from emm.homework.papers import html
from emm.homework.problems import Problem, grouped
from emm.homework.record import Assignment
from emm.homework.scores import Result
from emm.markup import NOTHING, Rich, paragraphs, table
from emm.output.pages import page
from emm.prose import counted

MOST_MISTAKES = 6
MOST_BARS = 11


class Reteach(NamedTuple):
    title: str
    students: str
    example: Rich


def class_report(
    assignment: Assignment, results: Sequence[Result], problems: Sequence[Problem]
) -> str:
    """It names no student, so it can be shown to the class."""
    begun = [result for result in results if result.is_begun]
    findings = paragraphs(f"{len(begun)} of {len(results)} students were marked.")
    if begun:
        findings += _spread(begun) + _averages(assignment, begun)
    to_do = [(action, len(group)) for action, group in grouped(problems).items()]
    title = f"Class report: {assignment.title}"
    return page(title, html("report", title, findings, _mistakes(begun), to_do))


def _spread(results: Sequence[Result]) -> Rich:
    """Until all the written answers are marked, the spread leaves their questions out."""
    # A student with one override and no work of their own is absent, and holds nothing up.
    present = [r for r in results if r.total is not None or r.scores[0].feedback]
    waiting = {number for result in present for number in result.waiting}
    settled = [index for index in range(len(results[0].scores)) if index + 1 not in waiting]
    if not (settled and present):
        return NOTHING
    totals = [Fraction(sum(r.scores[i].points or 0 for i in settled)) for r in present]
    out_of = sum(results[0].scores[i].out_of for i in settled)
    width = ceil((out_of + 1) / MOST_BARS)
    counts = Counter(total // width for total in totals)
    bars = {
        _band(band * width, (band + 1) * width, out_of): counts[band]
        for band in reversed(range(min(counts), out_of // width + 1))
    }
    said = (
        f"Out of {_points(out_of)}, the average is {_points(mean(totals))}, the median "
        f"{_points(median(totals))}, the lowest {_points(min(totals))} and the highest "
        f"{_points(max(totals))}."
    )
    if waiting:
        said += " That leaves out the questions that are still waiting for your marks."
    spread = chart("The spread of scores", {"students": bars}, x="score", y="students")
    return paragraphs(said) + spread.rich


def _averages(assignment: Assignment, results: Sequence[Result]) -> Rich:
    rows = []
    for index, setting in enumerate(assignment.questions):
        given = (result.scores[index].points for result in results)
        points = [earned for earned in given if earned is not None]
        average = _points(mean(points)) if points else "not marked yet"
        rows.append((index + 1, setting.title, average, _points(results[0].scores[index].out_of)))
    return table("Questions", ["question", "kind", "average", "out of"], rows)


def _band(low: int, high: int, out_of: Fraction | int) -> str:
    """A bar's label. The top one ends at full marks."""
    if high <= out_of:
        return f"{low} to under {high}"
    return f"exactly {low}" if low == out_of else f"{low} to {_points(out_of)}"


def _points(points: Fraction | int | float) -> str:
    return f"{round(float(points), 2):g}"


def _mistakes(results: Sequence[Result]) -> list[Reteach]:
    """The commonest mistakes, each with one student's real answer."""
    students: dict[str, set[str]] = defaultdict(set)
    examples: dict[str, tuple[Question, Feedback]] = {}
    for result in results:
        for asked, _, feedback, override in result.scores:
            if isinstance(asked, Question) and feedback and not override:
                for name in feedback.certain_mistakes:
                    students[name].add(result.paper.code)
                    examples.setdefault(name, (asked, feedback))
    commonest = sorted(students, key=lambda name: (-len(students[name]), name))[:MOST_MISTAKES]
    return [
        Reteach(
            MISTAKES[name].title,
            counted(len(students[name]), "student"),
            _example(name, *examples[name]),
        )
        for name in commonest
    ]


def _example(name: str, asked: Question, feedback: Feedback) -> Rich:
    """The student's numbers on their tree, with a cross on this mistake alone."""
    remark = next(r for r in feedback.remarks if r.certain and r.mistakes == (name,))
    answers = {other.part: other.given for other in feedback.remarks}
    annotations = with_answers(asked.annotations, asked.parts, answers, [remark])
    figure = preview(asked.tree, replace(annotations, bold_means="their move"))
    return paragraphs(asked.prompt) + figure + ticks_and_crosses([remark])
