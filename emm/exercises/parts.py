"""The parts of a question. Each says what type of answer it takes, and where on the tree."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.figures.annotations import Annotations, Badge, Place
from emm.figures.trees import preview
from emm.markup import Rich
from emm.trees.tree import Tree

BADGES: dict[Verdict, Badge] = {
    Verdict.RIGHT: "right",
    Verdict.CARRIED: "carried",
    Verdict.WRONG: "wrong",
    Verdict.UNREADABLE: "wrong",
}


class Type(Enum):
    NUMBER = auto()
    PROBABILITY = auto()
    CHOICE = auto()  # one of the options
    LEAVES = auto()  # any of them, as in "B2, C1"
    SKETCH = auto()  # a tree, as text
    WRITTEN = auto()  # words, for the instructor to mark


class Part(NamedTuple):
    name: str  # one word, so that it can be typed in a homework
    type: Type
    title: str  # what is asked for, as in "Value of B"
    answer: Fraction | str
    target: Place | None = None  # where a number is typed, if it has a place on the tree
    options: Mapping[str, Place] = {}  # where each option is clicked
    cue: str = ""  # what its empty box shows
    worked_on: Tree | None = None  # where its answer is backed up, if not on the question's tree
    bounds: tuple[Fraction, Fraction] | None = None  # those that a list of leaves assumes

    def chosen(self, answer: str) -> list[str]:
        """The options in an answer that has been read."""
        named = answer.split(", ") if self.type is Type.LEAVES else [answer]
        return [option for option in self.options if option in named]


def with_answers(
    annotations: Annotations,
    parts: Sequence[Part],
    answers: Mapping[str, str],
    remarks: Iterable[Remark] = (),
) -> Annotations:
    """A question's figure with a student's answers on it, and any verdicts on them."""
    judged = {remark.part: remark for remark in remarks}
    fields: dict[Place, str] = {}
    badges: dict[Place, Badge | None] = {}
    moves: list[int] = []
    cut: list[int] = []
    for part in parts:
        answer, remark = answers.get(part.name, ""), judged.get(part.name)
        badge = BADGES.get(remark.verdict) if remark else None
        clicked = [part.options[option] for option in part.chosen(answer)]
        if part.target:
            fields[part.target] = answer
            badges[part.target] = badge
        elif part.type is Type.CHOICE:
            moves += [node for what, node in clicked if what == "branch"]
            badges |= dict.fromkeys(clicked, badge)
        elif part.type is Type.LEAVES:
            cut += [node for _, node in clicked]
            badges |= dict.fromkeys(_badged_leaves(clicked, remark), badge)
    lit = set().union(*(remark.lit for remark in judged.values()))
    return replace(
        annotations,
        blanks=False,
        room=(),
        fields=fields,
        badges=badges,
        bold=moves,
        bold_means="your move",
        cut=cut,
        cuts=any(part.type is Type.LEAVES for part in parts),
        lit=sorted(lit),
    )


def _badged_leaves(clicked: list[Place], remark: Remark | None) -> list[Place]:
    """Where the verdict on a list goes: on its leaves, or those at fault, or else on the root."""
    if remark and not remark.credited:
        clicked = [("node", leaf) for leaf in remark.lit]
    return clicked or [("node", 0)]


def pictured(
    feedback: Feedback, tree: Tree, annotations: Annotations, parts: Sequence[Part]
) -> Feedback:
    """Feedback that also shows its ticks and crosses on the tree. Its text stays as it is."""

    def draw() -> Rich:
        answers = {remark.part: remark.given for remark in feedback.remarks}
        figure = preview(tree, with_answers(annotations, parts, answers, feedback.remarks))
        return Rich(figure.html, "")

    return replace(feedback, draw=draw) if feedback.attempted else feedback
