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
from emm.homework.record import Assignment
from emm.homework.report import class_report, grouped
from emm.homework.scores import Result, result
from emm.homework.submissions import Problem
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
    overrides, submissions = read_overrides(folder, assignment), collect(assignment, sources)
    files: dict[str, str | bytes] = {}
    results = []
    for paper in progress(assignment.papers, "Marking", "students"):
        results.append(one := result(assignment, paper, submissions.mark(paper), overrides))
        if one.is_begun:
            title = f"Feedback for {paper.name or paper.id}"
            body = html("feedback", title, one, ticks_and_crosses)
            files[f"feedback/{paper.stem}.html"] = page(title, body)
            if one.waiting:
                numbers = ", ".join(f"Q{number}" for number in one.waiting)
                reason = f"waiting: the total is blank until overrides.csv has {numbers}"
                submissions.report("", paper, reason)
    problems = submissions.problems
    if gradebook:
        files["gradebook.csv"], unmatched = gradebook.fill(results)
        problems += unmatched
    written = [n for n, setting in enumerate(assignment.questions, 1) if setting.kind == WRITTEN]
    if written:
        files["written.html"] = page("Written answers", html("written", written, results))
    files["marks.csv"] = _marks(results)
    files["problems.csv"] = sheets.dumps([Problem._fields, *problems])
    files["problems.html"] = page("What needs a look", html("problems", grouped(problems)))
    files["report.html"] = class_report(assignment, results, problems)
    folders.publish(output, "mark", files)
    return sum(one.is_begun for one in results), problems


def _marks(results: Sequence[Result]) -> str:
    numbers = [f"Q{number}" for number in range(1, len(results[0].scores) + 1)]
    rows: list[list[object]] = [["id", "name", "score", "out_of", *numbers, "late"]]
    for one in results:
        points, late = [score.points for score in one.scores], "yes" if one.late else None
        rows.append([one.paper.id, one.paper.name, one.total, one.out_of, *points, late])
    return sheets.dumps(rows)
