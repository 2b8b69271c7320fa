"""Judging one part of an answer: a number, or a choice."""

from collections.abc import Callable, Mapping, Sequence

from emm.errors import TreeError
from emm.exact import show
from emm.exercises.diagnosis import Diagnosis, Fits, in_words
from emm.exercises.feedback import Remark, Verdict
from emm.exercises.numerals import read_number
from emm.exercises.reading import is_blank, read_choice
from emm.game import Value

FOLLOWS = "follows from your own numbers, so it earns credit."
SEVERAL = "More than one mistake gives that, so see which was yours."


def judge_number(
    part: str,
    answer: object,
    right: Value,
    diagnose: Callable[[Fits], Diagnosis] = lambda fits: {},
    carried: Value = None,
    mix_ups: Sequence[tuple[Value, str]] = (),
) -> Remark:
    """Mark a number. `carried` is what follows from the student's own earlier answers.

    `mix_ups` explains the right answers to other questions.
    """
    if is_blank(answer):
        return Remark(part, Verdict.BLANK, "no answer yet.")
    try:
        typed = read_number(answer)
    except TreeError as error:
        return Remark(part, Verdict.UNREADABLE, f"{error}.")
    shown = show(typed.value) if typed.places < 5 else str(answer).strip()[:30]
    if typed.fits(right):
        return Remark(part, Verdict.RIGHT, f"{shown} is right.")
    if carried is not None and typed.fits(carried):
        return Remark(part, Verdict.CARRIED, f"{shown} {FOLLOWS}")

    mixed_up = [said for value, said in mix_ups if typed.fits(value)]
    found = diagnose(typed.fits)
    causes = len(mixed_up) + len(found)
    if causes:
        why = " Or: ".join(filter(None, [*mixed_up, in_words(found)]))
    elif part == "probability" and not 0 <= typed.value <= 1:
        why = "A probability lies between 0 and 1; for a percentage, add the % sign."
    elif typed._replace(goes_on=True).fits(right, least_places=1):
        why = "It is close: give it exactly, or rounded to two decimals."
    else:
        why = "None of the usual mistakes gives that, so check your arithmetic."
    if causes > 1:
        why = f"{SEVERAL} {why}"
    return Remark(part, Verdict.WRONG, f"{shown} is not right. {why}", tuple(found), causes == 1)


def judge_choice(
    part: str,
    answer: object,
    options: Sequence[str],
    right: Sequence[str],
    carried: Sequence[str] = (),
    nodes: Mapping[str, str] = {},
) -> Remark:
    """Mark a choice among options. `nodes` gives the option that leads to each node."""
    if is_blank(answer):
        return Remark(part, Verdict.BLANK, "no answer yet.")
    try:
        chosen = read_choice(answer, options, nodes)
    except TreeError as error:
        return Remark(part, Verdict.UNREADABLE, f"{error}.")
    if chosen in right:
        return Remark(part, Verdict.RIGHT, f"{chosen} is correct.")
    if chosen in carried:
        return Remark(part, Verdict.CARRIED, f"{chosen} {FOLLOWS}")
    return Remark(part, Verdict.WRONG, f"{chosen} is not correct.")
