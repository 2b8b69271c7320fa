"""The trees on which a student's function is tried."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from emm.errors import TreeError
from emm.formats import parse
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.build import chance as chance_node
from emm.trees.build import maximum, minimum
from emm.trees.node import leaf
from emm.trees.tree import Tree

COUNT = 200
SIZES = [0] * 2 + [1] * 36 + [3, 5, 8, 14] * 12  # in inner nodes; trees of 2 make up the count
# Bugs that random trees seldom expose. Each tree is also tried with the players' places changed.
TRAPS = [
    # A value of 0 taken for no value: first, in the middle, and backed up.
    "max(0, -3)",
    "max(-5, 0, -3)",
    "max(min(4, 0), -3)",
    "max(chance(1/3: 4, 2/3: -2), -3)",
    "min(0, max(-3, 0), 5)",
    "max(2, min(0, 6))",
    # A best so far that starts at a finite number.
    "max(-3000000, -2000000)",
    # An alpha-beta window passed through chance: alpha, beta, and through two chance nodes.
    "max(5, chance(1/2: min(4, 2), 1/2: 12))",
    "max(5, chance(1/2: 12, 1/2: min(4, 2)))",
    "max(5, chance(1/2: max(1, 2), 1/2: 12))",
    "max(5, chance(1/2: max(min(4, 2), 1), 1/2: 12))",
    "max(5, min(chance(1/2: min(4, 2), 1/2: 12), 9))",
    "max(5, chance(1/2: chance(1/3: min(4, 1), 2/3: 7), 1/2: 12))",
    # A chance node cut off on the strength of its first outcomes.
    "max(5, chance(1/2: 2, 1/2: 12))",
    "max(-5, chance(1/2: -12, 1/2: 8))",
    # A cut-off that is too eager, or a bound that is taken for a value.
    "max(5, min(6, 7, 2))",
    "max(5, min(5, 2))",
    "max(min(8, max(9, 12)), min(10, max(3, 9)))",
    # Equal values or probabilities lost in a set, payoffs that are not whole, and many moves.
    "chance(1/4: 3, 1/4: 3, 1/2: 8)",
    "max(1/3, 2/3)",
    "max(1, 4, 2, 5, 3, 6, 9)",
]


class NotALeaf(TreeError):
    """`utility` was asked of an inner node."""


class Trial(Tree):
    """A tree that says so when it is asked for the utility of an inner node."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree._root)

    def utility(self, node: int) -> Fraction:
        if self.kind(node) is not Kind.LEAF:
            raise NotALeaf(f"asks for the utility of {self.name(node)}, which is not a leaf")
        return super().utility(node)


class Watched(Trial):
    """A trial that notes which leaves are asked for.

    It equals no other, so that no cache can answer in the function's place.
    """

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self.asked: set[int] = set()

    def utility(self, node: int) -> Fraction:
        self.asked.add(node)
        return super().utility(node)

    @property
    def skipped(self) -> list[int]:
        return [leaf for leaf in self.leaves if leaf not in self.asked]


@cache
def trials(chance: bool) -> tuple[Tree, ...]:
    """The traps, and ragged trees in which turns come in any order, from small to large."""
    luck = Seeded("check_function")
    makers: list[Callable[..., Tree]] = [maximum, minimum]
    if chance:
        makers.append(chance_node)

    def grow(size: int) -> Tree:
        """A tree with `size` inner nodes."""
        if size == 0:
            return Tree(leaf(luck.pick([n for n in range(-9, 20) if n])))
        make = luck.pick(makers)
        sizes = [0] * luck.pick([2, 2, 3, 4] if make is chance_node else [1, 2, 2, 2, 3])
        for _ in range(size - 1):
            sizes[luck.pick(range(len(sizes)))] += 1
        children = [grow(below) for below in sizes]
        if make is not chance_node:
            return make(*children)
        weights = luck.shuffled([1, 2, 3, 4, 6])[: len(children)]
        return make(*[(Fraction(w, sum(weights)), child) for w, child in zip(weights, children)])

    traps = [parse(text) for text in TRAPS if chance or "chance" not in text]
    traps += [mirror(trap) for trap in traps]
    trees = dict.fromkeys([*map(grow, SIZES), *traps])  # in order, with no repeats
    while len(trees) < COUNT:
        trees[grow(2)] = None
    return tuple(sorted(map(Trial, trees), key=lambda tree: len(tree.nodes)))


def mirror(tree: Tree, node: int = 0) -> Tree:
    """The same game as the other player sees it."""
    if tree.kind(node) is Kind.LEAF:
        return Tree(leaf(-tree.utility(node)))
    below = [(tree.probability(child), mirror(tree, child)) for child in tree.children(node)]
    if tree.kind(node) is Kind.CHANCE:
        return chance_node(*below)
    make = minimum if tree.kind(node) is Kind.MAX else maximum
    return make(*[child for _, child in below])
