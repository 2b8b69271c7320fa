"""A question as the instructor set it, and each student's version of it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from emm.exact import number
from emm.exercises.kinds import KINDS, ask, question
from emm.exercises.question import Question
from emm.formats import parse
from emm.homework import open_questions
from emm.homework.open_questions import SKETCH, WRITTEN, OpenQuestion
from emm.homework.varying import varied
from emm.seeded import Seeded
from emm.trees.tree import Tree

Asked = Question | OpenQuestion


@dataclass(frozen=True)
class Setting:
    """One `[[question]]` of a homework file. The record stores it, so it holds only JSON."""

    kind: str
    level: int | None = None  # of a generated question
    points: int | float | None = None  # with none, one for each part
    prompt: str = ""
    tree: str = ""  # the instructor's own, in the notation
    at: str | None = None
    low: str | None = None  # the bounds
    high: str | None = None
    vary: bool = False
    game: str = ""  # to sketch
    depth: int = 2
    answer: str = ""  # a model answer to a written question

    @property
    def varies(self) -> bool:
        """Whether each seed gives another question."""
        return self.vary or self.level is not None

    @property
    def title(self) -> str:
        """Its kind, in plain words."""
        plain = {SKETCH: "sketch of a game", WRITTEN: "written answer"}
        return plain.get(self.kind) or str(KINDS[self.kind].TITLE)

    def out_of(self, asked: Asked) -> Fraction:
        return number(len(asked.parts) if self.points is None else self.points)


def make(setting: Setting, seed: str) -> Asked:
    """One student's version of a question. The seed is hexadecimal."""
    return _make(setting, seed if setting.varies else "0")


@cache
def _make(setting: Setting, seed: str) -> Asked:
    if setting.kind == SKETCH:
        return open_questions.sketch(setting.game, setting.depth, setting.prompt)
    if setting.kind == WRITTEN:
        return open_questions.written(setting.prompt, setting.answer)
    if setting.level is not None:
        asked = question(int(seed, 16), setting.kind, setting.level)
        return replace(asked, prompt=f"{setting.prompt} {asked.prompt}".strip())
    bounds = None if setting.low is None else (number(setting.low), number(setting.high))

    def about(tree: Tree) -> Question:
        return ask(tree, setting.kind, setting.at, bounds, setting.prompt)

    own = about(parse(setting.tree))
    return varied(own, about, bounds, Seeded(f"vary {seed}")) if setting.vary else own
