"""Marking a class: the marks, a page of feedback for each student, and what to reteach."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from emm.exercises.kinds import KINDS
from emm.exercises.mistakes import MISTAKES
from emm.figures.charts import chart
from emm.formats import sheets
from emm.homework.collect import collect
from emm.homework.papers import html
from emm.homework.record import Assignment
from emm.homework.submissions import Problem
from emm.markup import paragraphs, table
from emm.output import folders
from emm.output.pages import page
from emm.progress import progress


def mark_class(folder: Path, sources: Sequence[Path], output: Path) -> tuple[int, list[Problem]]:
    """Write the results. Gives the number of students marked, and what needs a look."""
    assignment = Assignment.load(folder)
    folders.check_ours(output, "mark")
    submissions = collect(assignment, sources)
    out_of = [len(asked.answers) for asked in assignment.questions_of(assignment.papers[0])]
    numbers = [f"Q{number}" for number in range(1, len(out_of) + 1)]
    rows: list[list[object]] = [["id", "name", "score", "out_of", *numbers, "late"]]
    files, scores, mistakes = {}, [], Counter[str]()
    for paper in progress(assignment.papers, "Marking", "students"):
        if (marked := submissions.mark(paper)) is None:
            rows.append([paper.id, paper.name, None, sum(out_of), *[None] * len(out_of), None])
            continue
        points = marked.points
        scores.append(points)
        late = "yes" if marked.late else None
        rows.append([paper.id, paper.name, sum(points), sum(out_of), *points, late])
        mistakes.update(
            sorted({name for each in marked.feedback for name in each.certain_mistakes})
        )
        title = f"Feedback for {paper.name or paper.id}"
        files[f"feedback/{paper.stem}.html"] = page(title, html("feedback", title, marked))
    files["marks.csv"] = sheets.dumps(rows)
    files["problems.csv"] = sheets.dumps([Problem._fields, *submissions.problems])
    files["report.html"] = _report(assignment, scores, out_of, mistakes, submissions.problems)
    folders.publish(output, "mark", files)
    return len(scores), submissions.problems


def _report(
    assignment: Assignment,
    scores: list[list[int]],
    out_of: list[int],
    mistakes: Counter[str],
    problems: list[Problem],
) -> str:
    shown = paragraphs(f"{len(scores)} of {len(assignment.papers)} students were marked.")
    averages = [
        (number, KINDS[setting.kind].TITLE, round(sum(column) / len(column), 2), most)
        for number, (setting, column, most) in enumerate(
            zip(assignment.questions, zip(*scores), out_of), 1
        )
    ]
    if averages:
        shown += table("Questions", ["question", "kind", "average", "out of"], averages)
    common = {MISTAKES[name].title: count for name, count in mistakes.most_common()}
    if common:
        bars = chart("The commonest mistakes", {"students": common}, x="mistake", y="students")
        shown += bars.rich
        shown += table("What to reteach", ["mistake", "students"], list(common.items()))
        shown += paragraphs("An answer that several mistakes would give counts towards none.")
    else:
        shown += paragraphs("No answer pointed to one known mistake.")
    if problems:
        rows = [(f"{p.name} ({p.id})" if p.id else "unknown", p.where, p.reason) for p in problems]
        shown += table("Submissions that need a look", ["student", "where", "reason"], rows)
    return page("Class report", html("report", "Class report", shown))
