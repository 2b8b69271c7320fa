"""Judging one part of an answer: a number, a choice, or a list of leaves."""

import sys
from collections.abc import Callable, Mapping, Sequence

from emm.errors import TreeError
from emm.exact import show
from emm.exercises.diagnosis import Diagnosis, Fits, in_words
from emm.exercises.feedback import Remark, Verdict
from emm.exercises.parts import Part, Type
from emm.exercises.reading import is_blank
from emm.exercises.reading.names import read_choice, read_names
from emm.exercises.reading.numerals import Numeral, read_number
from emm.game import Value
from emm.prose import counted, listed

FOLLOWS = "follows from your own numbers, so it earns credit."
SEVERAL = "More than one mistake gives that, so see which was yours."
MANY_PLACES = 5  # `show` would turn so many decimals into a fraction that nobody typed


def judge_number(
    part: Part,
    answer: object,
    diagnose: Callable[[Fits], Diagnosis] = lambda fits: {},
    carried: Value = None,
    mix_ups: Sequence[tuple[Value, str]] = (),
) -> Remark:
    """Mark a number. `carried` is what follows from the student's own earlier answers.

    `mix_ups` explains the right answers to other questions.
    """
    try:
        typed = read_number(answer)
    except TreeError as error:
        return _unread(part, answer, error)
    shown = _as_typed(typed, part)
    if typed.fits(part.answer):
        return Remark(part.name, Verdict.RIGHT, f"{shown} is right.", given=shown)
    if carried is not None and typed.fits(carried):
        return Remark(part.name, Verdict.CARRIED, f"{shown} {FOLLOWS}", given=shown)

    mixed_up = [said for value, said in mix_ups if typed.fits(value)]
    found = diagnose(typed.fits)
    causes = len(mixed_up) + len(found)
    said = [f"{shown} is not right."]
    if causes > 1:
        said.append(SEVERAL)
    if causes:
        said.append(" Or: ".join(filter(None, [*mixed_up, in_words(found)])))
    elif part.type is Type.PROBABILITY and not 0 <= typed.value <= 1:
        said.append("A probability lies between 0 and 1; for a percentage, add the % sign.")
    elif typed.is_near(part.answer):
        said.append("It is close: give it exactly, or rounded to two decimals.")
    else:
        said.append("None of the usual mistakes gives that, so check your arithmetic.")
    lit: tuple[int, ...] = ()
    for finding in found.values():
        lit += finding.branches
    return Remark(
        part.name,
        Verdict.WRONG,
        " ".join(said),
        mistakes=tuple(found),
        certain=causes == 1,
        given=shown,
        lit=lit,
    )


def _as_typed(typed: Numeral, part: Part) -> str:
    """The student's number, in a form that they will know as theirs."""
    if typed.value == 0:  # 0.00 may be right where 0 is not
        return str(typed)
    if typed.places >= MANY_PLACES and abs(typed.value) <= sys.float_info.max:
        return str(float(typed.value)).replace("-", "−")
    return show(typed.value, fraction=part.type is Type.PROBABILITY and not typed.places)


def judge_choice(
    part: Part,
    answer: object,
    right: Sequence[str],
    carried: Sequence[str] = (),
    nodes: Mapping[str, str] = {},
) -> Remark:
    """Mark a choice among options. `nodes` gives the option that leads to each node."""
    try:
        chosen = read_choice(answer, list(part.options), nodes)
    except TreeError as error:
        return _unread(part, answer, error)
    if chosen in right:
        return Remark(part.name, Verdict.RIGHT, f"{chosen} is correct.", given=chosen)
    if chosen in carried:
        return Remark(part.name, Verdict.CARRIED, f"{chosen} {FOLLOWS}", given=chosen)
    return Remark(part.name, Verdict.WRONG, f"{chosen} is not correct.", given=chosen)


def judge_skipped(
    part: Part, answer: object, method: str, diagnose: Callable[[set[str]], Diagnosis]
) -> Remark:
    """Mark a list of the leaves that a `method` of pruning never looks at."""
    try:
        named = read_names(answer, list(part.options))
        for name in named:
            if name not in part.options:
                raise TreeError(f"this tree has no leaf {name}")
    except TreeError as error:
        return _unread(part, answer, error)
    given = ", ".join(named) or "none"
    skipped = part.chosen(str(part.answer))
    needed = [name for name in named if name not in skipped]
    missed = [name for name in skipped if name not in named]
    if not needed and not missed:
        right = "right, those are the ones." if named else "right, every leaf is looked at."
        return Remark(part.name, Verdict.RIGHT, right, given=given)

    said, found = [], diagnose(set(named))
    if needed:
        said.append(f"{method} looks at {listed(needed)}: nothing seen by then allows a cut.")
    if missed:
        said.append(f"You missed {counted(len(missed), 'leaf', 'leaves')} that cannot matter.")
    if len(found) > 1:
        said.append(SEVERAL)
    if found:
        said.append(in_words(found))
    places = [part.options[name] for name in needed]
    return Remark(
        part.name,
        Verdict.WRONG,
        " ".join(said),
        mistakes=tuple(found),
        certain=len(found) == 1 and bool(named),  # "none" may be only a guess
        given=given,
        lit=tuple(leaf for _, leaf in places),
    )


def _unread(part: Part, answer: object, error: TreeError) -> Remark:
    if is_blank(answer):
        return Remark(part.name, Verdict.BLANK, "no answer yet.")
    return Remark(part.name, Verdict.UNREADABLE, f"{error}.", given=str(answer).strip())
