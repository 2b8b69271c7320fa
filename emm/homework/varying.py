"""An instructor's question with other leaves, and no harder to do by hand than their own.

Stored assignments depend on every draw made here. A test pins them.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor, gcd, lcm

from emm.algorithms.backing_up import all_values, back_up, best_moves
from emm.errors import TreeError
from emm.exercises.parts import Part, Type
from emm.exercises.question import Question
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TRIES = 300
TRIES_AT_A_NODE = 200
MOST_DRAWS = 100_000  # of a leaf, in all
MOST_NODES = 60
MOST_CHOICES = 1000  # for a leaf
LEAST_REACH = 8  # a leaf can move at least this many steps either way
Bounds = tuple[Fraction, Fraction] | None


def varied(
    own: Question, about: Callable[[Tree], Question], bounds: Bounds, luck: Seeded
) -> Question:
    """`own`, asked `about` a tree with the same shape, labels and probabilities."""
    if len(own.tree.nodes) > MOST_NODES:
        raise TreeError(
            f"vary takes at most {MOST_NODES} nodes; use a smaller tree, or leave it out"
        )
    drawer = _Drawer(own.tree, bounds, luck)
    for _ in range(TRIES):
        if drawer.draw(own.tree.start) is None:
            break
        try:
            asked = about(drawer.tree())
        except TreeError:
            continue
        one_best = len(best_moves(asked.tree, 0, all_values(asked.tree))) <= 1
        if one_best and all(map(_as_easy, asked.parts, own.parts)):
            return asked
    raise TreeError(
        "no other numbers were found that are as easy and give one best move; "
        "use simpler probabilities or wider bounds, or leave vary out"
    )


def _as_easy(part: Part, own: Part) -> bool:
    if part.type is Type.LEAVES:
        return (part.answer == "none") == (own.answer == "none")
    if isinstance(part.answer, str) or isinstance(own.answer, str):
        return True
    simple = 20 if part.type is Type.PROBABILITY else 2
    return part.name == own.name and part.answer.denominator <= max(simple, own.answer.denominator)


class _Drawer:
    """Draws the leaves below one node at a time, until that node's value is easy."""

    def __init__(self, own: Tree, bounds: Bounds, luck: Seeded) -> None:
        self.own = own
        self.own_values = all_values(own)
        self.luck = luck
        self.choices = {leaf: _choices(own, leaf, bounds) for leaf in own.leaves}
        self.drawn: dict[int, Fraction] = {}
        self.draws_left = MOST_DRAWS

    def tree(self) -> Tree:
        return self.own.edit({self.own.name(leaf): value for leaf, value in self.drawn.items()})

    def draw(self, node: int) -> Fraction | None:
        """The node's new value, or None if no easy one turned up."""
        branches, kind = self.own.branches(node), self.own.kind(node)
        if kind is Kind.LEAF:
            self.draws_left -= 1
            self.drawn[node] = self.luck.pick(self.choices[node])
            return self.drawn[node]
        distinct = len({self.own_values[branch.state] for branch in branches})
        for _ in range(TRIES_AT_A_NODE):
            values = [self.draw(branch.state) for branch in branches]
            if None in values or self.draws_left < 0:
                break
            value: Fraction = back_up(kind, branches, values)
            is_easy = value.denominator <= max(2, self.own_values[node].denominator)
            if is_easy and len(set(values)) >= distinct:
                return value
        return None


def _choices(tree: Tree, leaf: int, bounds: Bounds) -> list[Fraction]:
    """Numbers near a leaf's own, as round as the tree's, and of its sign: a loss stays a loss."""
    leaves = [tree.utility(other) for other in tree.leaves]
    common = gcd(*(value.numerator for value in leaves))
    step = Fraction(gcd(common or 1, 1000), lcm(*(value.denominator for value in leaves)))
    lowest, highest = tree.bounds
    # From here on, numbers are counted in steps.
    own = tree.utility(leaf) / step
    reach = max(Fraction(LEAST_REACH), (highest - lowest) / step / 3)
    first, last = ceil(own - reach), floor(own + reach)
    if own >= 0:
        first = max(first, 0)
    else:
        last = min(last, -1)
    if bounds:
        low, high = bounds
        if low <= tree.utility(leaf) <= high:
            first = max(first, ceil(low / step))
            last = min(last, floor(high / step))
    stride = 1 + (last - first) // MOST_CHOICES
    return [steps * step for steps in range(first, last + 1, stride)]
