"""What if one number in a tree were different?"""

from dataclasses import dataclass
from fractions import Fraction

from emm.algorithms.break_even import BreakEven
from emm.errors import TreeError
from emm.exact import show
from emm.figures.charts import chart
from emm.game import Value
from emm.markup import Rich, Shown, paragraphs
from emm.prose import listed
from emm.trees.tree import Tree, need_tree


@dataclass(frozen=True, repr=False)
class WhatIf(Shown):
    """What `what_if` returns. A notebook shows it as a sentence and a plot.

    >>> found = emm.what_if(emm.maximum(low=3, high=5), leaf="A1")
    >>> found.points, found.best
    ([Fraction(5, 1)], [['high'], ['low']])
    """

    points: list[Fraction]  # where the best move changes
    best: list[list[str]]  # the best moves before, between and after those points
    lines: dict[str, dict[Value, Value]]  # the corners of each move's value
    varied: str

    @property
    def sentence(self) -> str:
        first, *later = (listed(moves, "or") for moves in self.best)
        if not later:
            return f"Whatever the {self.varied}, the best move is {first}."
        changes = ", and ".join(f"to {move} at {show(x)}" for move, x in zip(later, self.points))
        return f"As the {self.varied} rises, the best move changes from {first} {changes}."

    @property
    def rich(self) -> Rich:
        title = f"Each move's value as the {self.varied} changes"
        return paragraphs(self.sentence) + chart(title, self.lines, x=self.varied, y="value").rich

    def __repr__(self) -> str:
        return self.sentence


def what_if(tree: Tree, leaf: str | None = None, *, probability: str | None = None) -> WhatIf:
    """Where the best move changes, as one `leaf` varies or the `probability` into one node.

    When a probability changes, the other outcomes keep their proportions.

    >>> tree = emm.parse("max(safe: 5, risky: chance(1/4: 40, 3/4: -4))")
    >>> emm.what_if(tree, leaf="B1")
    As the value of B1 rises, the best move changes from safe to risky at 32.
    >>> emm.what_if(tree, probability="B1").points
    [Fraction(9, 44)]
    """
    need_tree(tree)
    if (leaf is None) == (probability is None):
        raise TreeError('name one thing to vary, as in leaf="B1" or probability="B1"')
    node = tree.find(str(leaf or probability))
    found = BreakEven(tree, node, probability=leaf is None)
    xs = [found.now, *found.corners]
    margin = max(2, Fraction(max(xs) - min(xs), 4))
    left = max(found.lowest, min(xs) - margin)
    right = min(found.highest, max(xs) + margin)
    plotted = sorted({left, *found.corners, right})
    lines = {label: {x: ramp(x) for x in plotted} for label, ramp in found.moves}
    varied = f"{'probability' if leaf is None else 'value'} of {tree.name(node)}"
    points, best = found.regions()
    return WhatIf(points, best, lines, varied)
