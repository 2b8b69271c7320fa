"""The verdicts on a function, and the words that the checks of all the algorithms share."""

from collections.abc import Sequence
from functools import partial
from numbers import Real

from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.exercises.functions.calls import Call, is_value
from emm.exercises.functions.trials import NotALeaf
from emm.exercises.running import did, last_line
from emm.figures.annotations import Annotations
from emm.figures.trees import preview
from emm.game import Value
from emm.prose import listed
from emm.trees.tree import Tree

UNWRITTEN = "Not attempted yet: your function gives no answer. Write it, then run this cell again."
NOT_ATTEMPTED = Feedback([Remark("", Verdict.BLANK, "")], prompt=UNWRITTEN)


def is_unwritten(result: object) -> bool:
    """Whether this is what a function gives before its body has been written."""
    return result is None or result is ... or isinstance(result, NotImplementedError)


def right(*said: str) -> Feedback:
    return Feedback([Remark("", Verdict.RIGHT, _joined(said))])


def wrong(
    tree: Tree, said: Sequence[str], mistakes: tuple[str, ...], shown: Annotations
) -> Feedback:
    """These sentences, of which some may be empty, above the tree that shows the fault."""
    remark = Remark("", Verdict.WRONG, _joined(said), mistakes)
    return Feedback([remark], draw=lambda: preview(tree, shown))


def unclear(call: Call, usual: list[str]) -> Feedback:
    """No verdict, since the fault may lie in how the function was called."""
    what = f"what to pass as {listed(call.guessed)}" if call.guessed else "how to call it"
    said = (
        f"Your function was not marked, because it is not clear {what}. "
        f"Let it take {listed([f'`{name}`' for name in usual])}, "
        "and give any other parameter a default."
    )
    return Feedback([Remark("", Verdict.UNREADABLE, said)])


def outcome(got: object) -> str:
    """What a run came to, in words that follow "your function"."""
    return str(got) if isinstance(got, NotALeaf) else did(got)


def missed(got: object, value: Value) -> str:
    """What a run came to, beside what it should have, in words that follow "On this tree,"."""
    return _joined([f"your function {outcome(got)}; the value is {show(value)}.", last_line(got)])


def guess(tree: Tree, got: object) -> str:
    """What may explain a wrong value, on the smallest tree that has one."""
    if not isinstance(got, Real):
        return ""
    said = "No usual mistake explains all its answers."
    if len(tree.inner) > 1:
        return f"{said} It is right on smaller trees: does it call itself, by its own name?"
    here = diagnosis.below(tree, tree.start, partial(is_value, got))
    if here:
        return f"{said} But this would explain this one. {diagnosis.in_words(here)}"
    return said


def _joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))
