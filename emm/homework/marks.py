"""Marking a class: the marks, a page of feedback for each student, and what to reteach."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from emm.exercises.mistakes import MISTAKES
from emm.figures.charts import chart
from emm.formats import sheets
from emm.homework.papers import posed
from emm.homework.pile import Marked, Problem
from emm.homework.record import Assignment, Paper
from emm.homework.submissions import collect
from emm.markup import bullets, folded, paragraphs, table
from emm.output import folders
from emm.output.pages import heading, page
from emm.progress import progress


def mark_class(folder: Path, sources: Sequence[Path], output: Path) -> tuple[int, list[Problem]]:
    """Write the results. Gives the number of students marked, and what needs a look."""
    assignment = Assignment.load(folder)
    folders.check_ours(output, "mark")
    pile = collect(assignment, sources)
    out_of = [len(asked.answers) for asked in assignment.questions_of(assignment.papers[0])]
    numbers = [f"Q{number}" for number in range(1, len(out_of) + 1)]
    rows: list[list[object]] = [["id", "name", "score", "out_of", *numbers, "late"]]
    files, scores, mistakes = {}, [], Counter[str]()
    for paper in progress(assignment.papers, "Marking", "students"):
        if (marked := pile.mark(paper)) is None:
            rows.append([paper.id, paper.name, None, sum(out_of), *[None] * len(out_of), None])
            continue
        points = [feedback.points for feedback in marked.feedback]
        scores.append(points)
        late = "yes" if marked.late else None
        rows.append([paper.id, paper.name, sum(points), sum(out_of), *points, late])
        mistakes.update(
            sorted({name for each in marked.feedback for name in each.certain_mistakes})
        )
        files[f"feedback/{paper.stem}.html"] = _feedback(paper, marked, sum(points), sum(out_of))
    files["marks.csv"] = sheets.dumps(rows)
    files["problems.csv"] = sheets.dumps([Problem._fields, *pile.problems])
    files["report.html"] = _report(assignment, scores, out_of, mistakes, pile.problems)
    folders.publish(output, "mark", files)
    return len(scores), pile.problems


def _feedback(paper: Paper, marked: Marked, score: int, out_of: int) -> str:
    title = f"Feedback for {paper.name}"
    body = heading(title) + paragraphs(f"You scored {score} of {out_of}.").html
    for number, (asked, feedback) in enumerate(zip(marked.questions, marked.feedback), 1):
        shown = feedback.words + folded("Worked solution", bullets(asked.solution))
        body += f"<section>{posed(number, asked)}{shown.html}</section>"
    return page(title, body)


def _report(
    assignment: Assignment,
    scores: list[list[int]],
    out_of: list[int],
    mistakes: Counter[str],
    problems: list[Problem],
) -> str:
    shown = paragraphs(f"{len(scores)} of {len(assignment.papers)} students were marked.")
    averages = [
        (number, setting.kind, round(sum(column) / len(column), 2), most)
        for number, (setting, column, most) in enumerate(
            zip(assignment.questions, zip(*scores), out_of), 1
        )
    ]
    if averages:
        shown += table("Questions", ["question", "kind", "average", "out of"], averages)
    common = {MISTAKES[name].title: count for name, count in mistakes.most_common()}
    if common:
        shown += chart("The commonest mistakes", {"students": common}, x="mistake", y="students")
        shown += table("What to reteach", ["mistake", "students"], list(common.items()))
        shown += paragraphs("An answer that several mistakes would give counts towards none.")
    else:
        shown += paragraphs("No answer pointed to one known mistake.")
    if problems:
        rows = [(f"{p.name} ({p.id})" if p.id else "unknown", p.where, p.reason) for p in problems]
        shown += table("Submissions that need a look", ["student", "where", "reason"], rows)
    return page("Class report", heading("Class report") + shown.html)
