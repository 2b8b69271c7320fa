"""Marking a class: the marks, a page of feedback for each student, and what to reteach."""

from collections import Counter
from pathlib import Path

from emm.exercises.mistakes import MISTAKES
from emm.figures.charts import chart
from emm.figures.markup import folded, paragraphs, table
from emm.formats import sheets
from emm.homework.papers import posed
from emm.homework.pile import Marked, Problem
from emm.homework.record import Assignment, Paper
from emm.homework.submissions import collect
from emm.output import folders
from emm.output.pages import heading, page
from emm.progress import progress


def mark_class(folder: Path, submissions: Path, output: Path) -> tuple[int, list[Problem]]:
    """Write the results. Gives the number of students marked, and what needs a look."""
    assignment = Assignment.load(folder)
    folders.check_ours(output, "mark")
    pile = collect(assignment, submissions)
    out_of = [len(asked.answers) for asked in assignment.questions(assignment.papers[0])]
    rows: list[list[object]] = [["id", "name", "score", "out_of"]]
    rows[0] += [f"Q{number}" for number in range(1, len(out_of) + 1)]
    files, scores, mistakes = {}, [], Counter[str]()
    for paper in progress(assignment.papers, "Marking", "students"):
        if (marked := pile.mark(paper)) is None:
            rows.append([paper.id, paper.name, None, sum(out_of), *[None] * len(out_of)])
            continue
        scores.append([feedback.points for _, feedback in marked])
        rows.append([paper.id, paper.name, sum(scores[-1]), sum(out_of), *scores[-1]])
        mistakes.update(sorted({name for _, feedback in marked for name in feedback.mistakes}))
        files[f"feedback/{paper.stem}.html"] = _feedback(
            paper, marked, sum(scores[-1]), sum(out_of)
        )
    files["marks.csv"] = sheets.dumps(rows)
    files["problems.csv"] = sheets.dumps([Problem._fields, *pile.problems])
    files["report.html"] = _report(assignment, scores, out_of, mistakes, pile.problems)
    folders.publish(output, "mark", files)
    return len(scores), pile.problems


def _feedback(paper: Paper, marked: Marked, score: int, out_of: int) -> str:
    title = f"Feedback for {paper.name}"
    body = heading(title) + paragraphs(f"You scored {score} of {out_of}.").html
    for number, (asked, feedback) in enumerate(marked, 1):
        shown = paragraphs(*feedback.lines) + folded("Worked solution", asked.solution)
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
        (number, kind, round(sum(column) / len(column), 2), most)
        for number, (kind, column, most) in enumerate(
            zip(assignment.kinds, zip(*scores), out_of), 1
        )
    ]
    if averages:
        shown += table("Questions", ["question", "kind", "average", "out of"], averages)
    if common := dict(mistakes.most_common()):
        shown += chart("The commonest mistakes", {"students": common}, x="mistake", y="students")
        meanings = [(name, n, MISTAKES[name].summary) for name, n in common.items()]
        shown += table("What to reteach", ["mistake", "students", "meaning"], meanings)
        shown += paragraphs("An answer that several mistakes would give counts towards each.")
    else:
        shown += paragraphs("No answer matched a known mistake.")
    if problems:
        rows = [(f"{p.name} ({p.id})" if p.id else "unknown", p.where, p.reason) for p in problems]
        shown += table("Submissions that need a look", ["student", "where", "reason"], rows)
    return page("Class report", heading("Class report") + shown.html)
