"""What a student is given: a notebook, and a sheet to print."""

import json
from html import escape

from emm.exercises.answer_lines import prompts
from emm.exercises.question import Question
from emm.homework.record import Paper
from emm.markup import Rich, paragraphs
from emm.output.pages import heading, page

NUMBERS = "Give numbers exactly, as in 17/2 or 8.5, or to two decimals."
HOW = (
    f"Type each answer after its colon. {NUMBERS} Running a cell shows how your answers will "
    "be read, but not whether they are right. Save this notebook, and hand it in."
)


def _top(title: str, paper: Paper, advice: str) -> str:
    lines = paragraphs(f"For {paper.name} ({paper.id}). Paper {paper.code}.", advice)
    return (Rich(heading(title), title) + lines)._repr_html_().replace("$", "&#36;")


def notebook_and_sheet(title: str, paper: Paper, questions: list[Question]) -> tuple[str, str]:
    """Both forms of a paper. They share their figures."""
    drawn = [(asked, posed(number, asked)) for number, asked in enumerate(questions, 1)]
    return _notebook(title, paper, drawn), _sheet(title, paper, drawn)


def posed(number: int, asked: Question) -> str:
    """The question in HTML, without its title, which would give its seed away."""
    return heading(f"Question {number}", 2) + (paragraphs(asked.prompt) + asked.figure.rich).html


def _sheet(title: str, paper: Paper, drawn: list[tuple[Question, str]]) -> str:
    body = _top(title, paper, NUMBERS)
    for asked, html in drawn:
        blanks = " ".join(
            f'<span class="answer">{escape(part)}<i></i></span>' for part in prompts(asked)
        )
        body += f"<section>{html}<p>{blanks}</p></section>"
    return page(f"Homework for {paper.name}", body)


def _notebook(title: str, paper: Paper, drawn: list[tuple[Question, str]]) -> str:
    """Written as plain JSON: importing nbformat would add seconds to assigning and marking."""
    cells = [("markdown", _top(title, paper, HOW))]
    for number, (asked, html) in enumerate(drawn, 1):
        lines = "".join(f"Q{number} {part}: \n" for part in prompts(asked))
        code = f'import emm  # {paper.code}\n\nemm.check_answers(r"""\n{lines}""")'
        cells += [("markdown", html), ("code", code)]
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    notebook = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{i}", "metadata": {}, "source": source}
            | (unrun if kind == "code" else {})
            for i, (kind, source) in enumerate(cells)
        ],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1)
