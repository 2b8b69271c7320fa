"""Checking an algorithm that comes with its own cases, each of which knows what is right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from emm.exercises.feedback import Feedback
from emm.exercises.functions.calls import Call, Function, is_pair
from emm.exercises.functions.parameters import call_by_name, spelt
from emm.exercises.functions.verdicts import NOT_ATTEMPTED, is_unwritten, right, unclear
from emm.exercises.running import MAX_LINES


class Case(Protocol):
    def game(self) -> object:
        """A new game to call the function on."""

    def fault(self, call: Call) -> Feedback | None:
        """What the function gets wrong here, if anything."""


class Algorithm(NamedTuple):
    """How to check one algorithm. Arguments go by their keys in `calls.ARGUMENTS`."""

    cases: Callable[[], Sequence[Case]]  # smallest first
    usual: list[str]  # the arguments that the exercise asks for, in order
    others: list[str]  # those that a function may take as well, or instead
    needs: list[set[str]]  # a function that takes none of these sets is not called wrong
    praise: str  # with a place for the number of cases
    max_lines: int = MAX_LINES


def check(f: Function, algorithm: Algorithm) -> Feedback:
    """Try the cases from small to large, as far as the first fault."""
    cases = algorithm.cases()
    call = call_by_name(f, algorithm.usual, algorithm.others)
    call = replace(call, max_lines=algorithm.max_lines)
    first = call.result(cases[0].game())
    last = call.result(cases[-1].game())
    # A starter may come with the code for a leaf, and so be right on the first case.
    if isinstance(last, NotImplementedError) or (is_unwritten(first) and is_unwritten(last)):
        return NOT_ATTEMPTED
    ways = [call, replace(call, value_at=1)] if is_pair(first) else [call]
    faults: dict[int, Feedback] = {}  # by how many cases were passed before them
    for way in ways:
        for passed, case in enumerate(cases):
            fault = case.fault(way)
            if fault:
                faults.setdefault(passed, fault)
                break
        else:
            aside = "The other half of its pair was not checked." if is_pair(first) else ""
            return right(algorithm.praise.format(len(cases)), aside)
    given = set(call.arguments.values())
    if call.guessed or not any(needs <= given for needs in algorithm.needs):
        return unclear(call, spelt(algorithm.usual))
    return faults[max(faults)]
