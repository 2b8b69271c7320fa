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
    clicked: dict[Type, list[int]] = {Type.CHOICE: [], Type.LEAVES: []}
    for part in parts:
        answer, remark = answers.get(part.name, ""), judged.get(part.name)
        badge = BADGES.get(remark.verdict) if remark else None
        places = [part.options[option] for option in part.chosen(answer)]
        if part.target:
            fields[part.target], badges[part.target] = answer, badge
        elif part.type is Type.CHOICE:
            clicked[part.type] += [node for what, node in places if what == "branch"]
            badges |= dict.fromkeys(places, badge)
        elif part.type is Type.LEAVES:
            clicked[part.type] += [node for _, node in places]
            if remark and not remark.credited:  # the leaves at fault or, for one missed, the root
                places = [("node", leaf) for leaf in remark.lit]
            badges |= dict.fromkeys(places or [("node", 0)], badge)
    return replace(
        annotations,
        blanks=False,
        room=(),
        fields=fields,
        badges=badges,
        bold=clicked[Type.CHOICE],
        bold_means="your move",
        cut=clicked[Type.LEAVES],
        cuts=any(part.type is Type.LEAVES for part in parts),
        lit=sorted({branch for remark in judged.values() for branch in remark.lit}),
    )


def pictured(
    feedback: Feedback, tree: Tree, annotations: Annotations, parts: Sequence[Part]
) -> Feedback:
    """Feedback that also shows its ticks and crosses on the tree. Its text stays as it is."""

    def draw() -> Rich:
        answers = {remark.part: remark.given for remark in feedback.remarks}
        figure = preview(tree, with_answers(annotations, parts, answers, feedback.remarks))
        return Rich(figure.html, "")

    return replace(feedback, draw=draw) if feedback.attempted else feedback
