"""What the checks of all the algorithms share: their shape, and the words of a verdict."""

from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from typing import NamedTuple, Protocol

from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.exercises.functions.calls import Call, is_value
from emm.exercises.functions.trials import NotALeaf
from emm.exercises.running import MAX_LINES, did
from emm.figures.annotations import Annotations
from emm.figures.trees import preview
from emm.prose import listed
from emm.trees.tree import Tree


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


def outcome(got: object) -> str:
    """What a run came to, in words that follow "your function"."""
    return str(got) if isinstance(got, NotALeaf) else did(got)


def guess(tree: Tree, got: object) -> str:
    """What may explain a wrong value, on the smallest tree that has one."""
    if not isinstance(got, Real):
        return ""
    said = "No usual mistake explains all its answers."
    if len(tree.inner) > 1:
        return f"{said} It is right on smaller trees: does it call itself, by its own name?"
    if here := diagnosis.below(tree, tree.start, partial(is_value, got)):
        return f"{said} But this would explain this one. {diagnosis.in_words(here)}"
    return said


def unclear(call: Call, usual: list[str]) -> Feedback:
    """No verdict, since the fault may lie in how the function was called."""
    what = f"what to pass as {listed(call.guessed)}" if call.guessed else "how to call it"
    said = (
        f"Your function was not marked, because it is not clear {what}. "
        f"Let it take {listed([f'`{name}`' for name in usual])}, "
        "and give any other parameter a default."
    )
    return Feedback([Remark("", Verdict.UNREADABLE, said)])


def wrong(tree: Tree, said: str, mistakes: tuple[str, ...], shown: Annotations) -> Feedback:
    remark = Remark("", Verdict.WRONG, said, mistakes)
    return Feedback([remark], draw=lambda: preview(tree, shown))


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
