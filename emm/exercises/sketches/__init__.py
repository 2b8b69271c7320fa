"""Checking a student's sketch of a tree against a game's rules.

Text becomes a tree through `spellings`, `nesting` and `typed`. `comparing` walks that tree beside
the game, with `outcomes` and `pairing` to tell which branch is which, and `fault` has the words.
"""

import re

from emm.algorithms.checked import Checked
from emm.errors import TreeError
from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.exercises.reading import is_blank
from emm.exercises.sketches.comparing import faults
from emm.exercises.sketches.fault import UNKNOWN, Fault
from emm.exercises.sketches.typed import read_sketch
from emm.figures.annotations import Annotations, Badge, Place
from emm.figures.trees import preview
from emm.game import Game
from emm.trees.tree import Tree

FOLLOWS_THE_RULES = "Your sketch follows the rules of the game."
FORM = "Write each outcome on one line, as label, probability, colon and node: six 1/6: max(?, ?)"


def check_sketch(text: str | Tree, game: Game, depth: int = 2) -> Feedback:
    """Check the kinds, branches and probabilities of a typed tree, `depth` decisions deep.

    Children may come in any order, `...` may stand for repeats, and payoffs are not checked.

    >>> emm.check_sketch("max(min(?, ?), ...)", emm.games.TwoCoins()).mistakes
    ['missing-chance']
    """
    Checked(game)  # refuse what is not a game, even beside a blank sketch
    if is_blank(text) or is_blank(re.sub("#.*", "", str(text))):
        return Feedback([Remark("", Verdict.BLANK, "")])
    try:
        sketch = text if isinstance(text, Tree) else read_sketch(str(text))
    except TreeError as error:
        said = f"That is not a tree yet: {str(error).rstrip('?')}. {FORM}"
        return Feedback([Remark("", Verdict.UNREADABLE, said)])
    found = faults(sketch, game, depth)
    crosses: dict[Place, Badge] = {("node", fault.node): "wrong" for fault in found}
    annotations = Annotations(badges=crosses or {("node", 0): "right"})
    return Feedback([_remark(found)], draw=lambda: preview(sketch, annotations))


def _remark(found: list[Fault]) -> Remark:
    """The verdict, with the first fault of each name."""
    messages: dict[str, str] = {}
    for fault in found:
        messages.setdefault(fault.name, fault.message)
    said = " ".join(messages.values())
    mistakes = tuple(name for name in messages if name != UNKNOWN)
    if mistakes:
        return Remark("", Verdict.WRONG, said, mistakes)
    if found:
        return Remark("", Verdict.UNREADABLE, f"Not marked yet. {said}")
    return Remark("", Verdict.RIGHT, FOLLOWS_THE_RULES)
