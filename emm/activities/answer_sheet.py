"""A question as a figure with controls on it, for practice and for a homework paper."""

from collections.abc import Iterator, Mapping, Sequence

from emm.activities.activity import Control
from emm.exercises.feedback import Remark
from emm.exercises.parts import Part, Type, with_answers
from emm.exercises.question import Question
from emm.figures.figure import Figure
from emm.figures.trees import annotated

NONE = "none"  # the answer that no leaf is skipped


def answer_sheet(
    asked: Question, answers: Mapping[str, str], remarks: Sequence[Remark] = ()
) -> tuple[Figure, list[Control]]:
    """A question's figure, and a control for each thing to type or click, in order of working."""
    clicked = {part.name: answers.get(part.name, "") for part in asked.parts if part.options}
    annotations = with_answers(asked.annotations, asked.parts, clicked, remarks)
    notes = {remark.part: remark.message for remark in remarks}
    controls: list[Control] = []
    for part in asked.parts:
        controls += _controls(part, answers.get(part.name, ""), notes.get(part.name, ""))
    return annotated(asked.tree, annotations), controls


def control_name(part: Part) -> str:
    return f"part {part.name}"  # a node could be called "check"


def toggled(part: Part, answer: str, clicked: str) -> str:
    """A list of leaves after a click on one of its checkboxes."""
    if clicked == NONE:
        return "" if answer == NONE else NONE
    ticked = set(part.chosen(answer)).symmetric_difference([clicked])
    return ", ".join(leaf for leaf in part.options if leaf in ticked)


def _controls(part: Part, answer: str, note: str) -> Iterator[Control]:
    name = control_name(part)
    chosen = part.chosen(answer)
    if not part.options:
        yield Control(
            "text", name, part.title, answer, part.target, placeholder=part.cue, note=note
        )
    for option, spot in part.options.items():
        yield Control(
            "radio" if part.type is Type.CHOICE else "checkbox",
            name,
            label=f"{part.title}: {option}",
            value=option,
            spot=spot,
            checked=option in chosen,
            note=note,
        )
    if part.type is Type.LEAVES:
        yield Control("checkbox", name, "No leaf is skipped", NONE, checked=answer == NONE)
    if not part.target and part.type is not Type.CHOICE:
        yield Control("heading", name, "")  # so that the buttons start a new row
