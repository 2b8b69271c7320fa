"""Marking a class: the marks, a page of feedback for each student, and the instructor's pages."""

from collections.abc import Sequence
from pathlib import Path

from emm.exercises.feedback import ticks_and_crosses
from emm.formats import sheets
from emm.gc_pause import gc_paused
from emm.homework.collect import collect
from emm.homework.gradebook import Gradebook
from emm.homework.open_questions import WRITTEN
from emm.homework.overrides import read_overrides
from emm.homework.papers import html
from emm.homework.problems import Problem, as_csv, grouped
from emm.homework.record import Assignment
from emm.homework.report import class_report
from emm.homework.scores import Result, result_of
from emm.output import folders
from emm.output.pages import page
from emm.progress import progress


@gc_paused()
def mark_class(
    folder: Path, sources: Sequence[Path], output: Path, gradebook: Gradebook | None = None
) -> tuple[int, list[Problem]]:
    """Write the results. Gives the number of students marked, and what needs a look."""
    assignment = Assignment.load(folder)
    folders.check_ours(output, "mark")
    overrides = read_overrides(folder, assignment)
    submissions = collect(assignment, sources)
    files: dict[str, str | bytes] = {}
    results = []
    for paper in progress(assignment.papers, "Marking", "students"):
        result = result_of(assignment, paper, submissions.mark(paper), overrides)
        results.append(result)
        if result.is_begun:
            files[f"feedback/{paper.stem}.html"] = _feedback(result)
        if result.is_begun and result.waiting:
            numbers = ", ".join(f"Q{number}" for number in result.waiting)
            cause = f"waiting: the total is blank until overrides.csv has {numbers}"
            submissions.report("", paper, cause)
    problems = submissions.problems
    if gradebook:
        totals = {result.paper.code: result.total for result in results if result.total is not None}
        files["gradebook.csv"] = gradebook.fill(assignment.papers, totals, results[0].out_of)
        problems += gradebook.problems
    written = [n for n, setting in enumerate(assignment.questions, 1) if setting.kind == WRITTEN]
    if written:
        files["written.html"] = page("Written answers", html("written", written, results))
    files["marks.csv"] = _marks(results)
    files["problems.csv"] = as_csv(problems)
    files["problems.html"] = page("What needs a look", html("problems", grouped(problems)))
    files["report.html"] = class_report(assignment, results, problems)
    folders.publish(output, "mark", files)
    return sum(result.is_begun for result in results), problems


def _feedback(result: Result) -> str:
    title = f"Feedback for {result.paper.name or result.paper.id}"
    return page(title, html("feedback", title, result, ticks_and_crosses))


def _marks(results: Sequence[Result]) -> str:
    numbers = [f"Q{number}" for number in range(1, len(results[0].scores) + 1)]
    rows: list[list[object]] = [["id", "name", "score", "out_of", *numbers, "late"]]
    for result in results:
        points = [score.points for score in result.scores]
        late = "yes" if result.late else None
        rows.append(
            [result.paper.id, result.paper.name, result.total, result.out_of, *points, late]
        )
    return sheets.dumps(rows)
