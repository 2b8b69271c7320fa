"""What a student is given: a notebook, and a sheet to print."""

import json

from emm.exercises.answer_lines import prompts
from emm.exercises.question import Question
from emm.homework.record import Paper
from emm.markup import TEMPLATES, fragment
from emm.output.pages import page

NUMBERS = "Give numbers exactly, as in 17/2 or 8.5, or to two decimals."
HOW = (
    f"Type each answer after its colon. {NUMBERS} Running a cell shows how your answers will "
    "be read, but not whether they are right. Save this notebook, and hand it in."
)


def html(macro: str, *arguments: object) -> str:
    """One of the macros in `homework.html`. Another macro takes the result as markup."""
    markup: str = getattr(TEMPLATES.get_template("homework.html").module, macro)(*arguments)
    return markup


def notebook_and_sheet(title: str, paper: Paper, questions: list[Question]) -> tuple[str, str]:
    """Both forms of a paper. They share their figures."""
    posed = [(html("posed", n, asked), prompts(asked)) for n, asked in enumerate(questions, 1)]
    sheet = html("sheet", html("top", title, paper, NUMBERS), posed)
    return _notebook(title, paper, posed), page(f"Homework for {paper.name or paper.id}", sheet)


def _notebook(title: str, paper: Paper, posed: list[tuple[str, list[str]]]) -> str:
    """Written as plain JSON: importing nbformat would add seconds to assigning and marking."""
    top = fragment("output", html("top", title, paper, HOW))
    cells = [("markdown", top.replace("$", "&#36;"))]  # or a name could be taken for maths
    for number, (question, parts) in enumerate(posed, 1):
        lines = "".join(f"Q{number} {part}: \n" for part in parts)
        code = f'import emm  # {paper.code}\n\nemm.check_answers(r"""\n{lines}""")'
        cells += [("markdown", question), ("code", code)]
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
