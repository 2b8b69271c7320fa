"""Versions of a homework file as LaTeX exams, each with its key."""

import json
import warnings
from collections.abc import Iterator
from dataclasses import asdict, replace
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from emm.errors import TreeError
from emm.exact import show
from emm.exercises.parts import Part, Type, with_answers
from emm.exercises.question import Question
from emm.figures import tikz
from emm.figures.annotations import Annotations
from emm.figures.figure import Figure
from emm.figures.trees import annotated
from emm.homework.enrolment import DRAWS, seen
from emm.homework.plan import Plan, read_plan
from emm.homework.setting import Asked, Setting, make
from emm.markup import TEMPLATES
from emm.output import folders
from emm.prose import listed

WIDTH, HEIGHT = 460, 400  # the room for a figure, in TeX points, on A4 or US Letter
SMALLEST = 0.5  # shrunk further, a figure's labels are under 5 points
LATEX = TEMPLATES.overlay(
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
    autoescape=False,
    finalize=lambda value: value if isinstance(value, Picture) else tikz.escape(str(value)),
)


class Picture(str):
    """TikZ, which is the one thing that the template does not escape."""


class Printed(NamedTuple):
    """A question as the template needs it."""

    prompt: str
    points: str
    picture: Picture
    lines: list[tuple[str, str]]  # what each part asks for, and its answer
    solution: list[str]


def exam(file: Path, folder: Path, versions: int) -> None:
    """Write A.tex, A-key.tex, B.tex and so on. The same file always gives the same versions."""
    if not 1 <= versions <= len(ascii_uppercase):
        raise TreeError(f"the number of versions must be from 1 to {len(ascii_uppercase)}")
    plan, files, dealt = read_plan(file), {}, set[str]()
    for letter in ascii_uppercase[:versions]:
        questions = [_deal(plan, letter, n, dealt) for n in range(len(plan.questions))]
        total = sum(map(Setting.out_of, plan.questions, questions), Fraction(0))
        for name, is_key in (f"{letter}.tex", False), (f"{letter}-key.tex", True):
            files[name] = LATEX.get_template("exam.tex").render(
                title=plan.title,
                version=letter,
                total=_points(total),
                is_key=is_key,
                questions=list(_printed(plan, questions, is_key)),
            )
    if foreign := sorted({glyph for text in files.values() for glyph in tikz.foreign(text)}):
        warnings.warn(
            f"pdflatex cannot set {listed(foreign[:5])}; replace them in {file}, or compile with "
            "a Unicode engine and a font that has them",
            stacklevel=2,
        )
    folders.publish(folder, "exam", files)


def _deal(plan: Plan, letter: str, position: int, dealt: set[str]) -> Asked:
    """A version of a question that, if it can vary, no earlier version has."""
    setting = plan.questions[position]
    for draw in range(DRAWS):
        facts = json.dumps([plan.title, asdict(setting), position, letter, draw])
        asked = make(setting, sha256(facts.encode()).hexdigest()[:32])
        if not setting.varies or seen(asked) not in dealt:
            break
    dealt.add(seen(asked))
    return asked


def _printed(plan: Plan, questions: list[Asked], is_key: bool) -> Iterator[Printed]:
    for position, (setting, asked) in enumerate(zip(plan.questions, questions), 1):
        figure = _solved(asked) if is_key else asked.figure
        # A value that has a box in the figure is written there.
        boxed = isinstance(asked, Question) and asked.annotations.blanks
        lines = [
            (_asks_for(part), _answer(part))
            for part in asked.parts
            if isinstance(asked, Question) and not (boxed and part.target)
        ]
        picture = _picture(figure, position) if figure else Picture()
        yield Printed(asked.prompt, _points(setting.out_of(asked)), picture, lines, asked.solution)


def _points(points: Fraction) -> str:
    return "1 point" if points == 1 else f"{show(points)} points"


def _asks_for(part: Part) -> str:
    return "Leaves never looked at" if part.type is Type.LEAVES else part.title


def _answer(part: Part) -> str:
    if isinstance(part.answer, str):
        return part.answer
    return show(part.answer, fraction=part.type is Type.PROBABILITY)


def _solved(asked: Asked) -> Figure | None:
    """The figure with the answers on it: values, the best move, or the cuts."""
    if not isinstance(asked, Question):
        return annotated(asked.model, Annotations()) if asked.model else None
    answers = {part.name: _answer(part) for part in asked.parts}
    annotations = with_answers(asked.annotations, asked.parts, answers)
    return annotated(asked.tree, replace(annotations, badges={}, bold_means="best move"))


def _picture(figure: Figure, position: int) -> Picture:
    scene = figure.scene
    scale = min(1, WIDTH / (scene.width * tikz.POINT), HEIGHT / (scene.height * tikz.POINT))
    if scale < SMALLEST:
        said = f"its figure is shrunk to {scale:.0%} to fit the page; use a smaller tree"
        warnings.warn(f"question {position}: {said}", stacklevel=2)
    return Picture(f"\\scalebox{{{scale:.3f}}}{{%\n{tikz.render(scene, figure.alt).rstrip()}}}")
