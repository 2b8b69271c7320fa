"""Growing the trees of questions: easy arithmetic, and no mistake that happens to work.

Stored assignments depend on every draw made here. A test pins them.
"""

from fractions import Fraction

from emm.algorithms.backing_up import all_values
from emm.algorithms.reference import expectiminimax
from emm.exercises.mistakes import Step
from emm.game import Branch, Kind, Value
from emm.seeded import Seeded
from emm.trees.build import chance, maximum, minimum
from emm.trees.tree import Tree

# A shape is None for a leaf, or a kind followed by the shapes of the children.
Shape = tuple[object, ...] | None
WEIGHTS: dict[int, list[tuple[int, ...]]] = {
    2: [(1, 3), (1, 2), (1, 4), (2, 3), (1, 5), (3, 7), (1, 9)],
    3: [(1, 2, 1), (1, 4, 1), (1, 2, 3), (1, 2, 2), (1, 3, 1), (2, 3, 5), (1, 3, 4)],
}
MOVES = {2: ["left", "right"], 3: ["left", "middle", "right"], 4: ["a", "b", "c", "d"]}


def leaves(kind: Kind, count: int) -> Shape:
    """A node over leaves."""
    return (kind, *[None] * count)


def players(luck: Seeded, level: int) -> tuple[Kind, Kind]:
    """Who moves first, and who replies. At level 3, MIN may be first."""
    first, second = luck.shuffled([Kind.MAX, Kind.MIN]) if level == 3 else (Kind.MAX, Kind.MIN)
    return first, second


def small_tree(luck: Seeded, level: int) -> Tree:
    """Two moves, the first of which leads to the chance node B."""
    first, second = players(luck, level)
    two, three = leaves(Kind.CHANCE, 2), leaves(Kind.CHANCE, 3)
    mixed = (Kind.CHANCE, None, leaves(second, 2), None)
    return grow(luck, (first, *[(two, None), (three, two), (mixed, three)][level - 1]), level)


def grow(luck: Seeded, shape: Shape, level: int) -> Tree:
    """A tree of this shape, whose root is a player with exactly one best move."""
    tree = _part(luck, shape, level, root=True)
    assert isinstance(tree, Tree)
    return tree


def _part(luck: Seeded, shape: Shape, level: int, root: bool = False) -> Tree | int:
    if shape is None:
        return luck.pick(range(1 if level == 1 else -12, 21))
    kind, *below = shape
    while True:
        children = [_part(luck, part, level) for part in below]  # type: ignore[arg-type]
        values = [expectiminimax(c) if isinstance(c, Tree) else Fraction(c) for c in children]
        if len(set(values)) < len(values):
            continue
        if kind is not Kind.CHANCE:
            moves = zip(MOVES[len(children)], children) if root else children
            return (maximum if kind is Kind.MAX else minimum)(*moves)
        for weights in luck.shuffled(WEIGHTS[len(children)]):
            ps = [Fraction(weight, sum(weights)) for weight in luck.shuffled(weights)]
            step = Step(Kind.CHANCE, [Branch("", None, p) for p in ps], values, 0)
            if by_hand(step.right) and _is_fair(step):
                return chance(*zip(ps, children))


def by_hand(value: Value) -> bool:
    """Whether a value is a whole number or a half."""
    return bool(value.denominator <= 2)


def is_fair(tree: Tree) -> bool:
    """Whether every mistake goes wrong at every node below the root that it concerns."""
    values = all_values(tree)
    return all(_is_fair(Step.at(tree, node, values)) for node in tree.inner[1:])


def _is_fair(step: Step) -> bool:
    """The mistakes are spelled out, so that adding one never changes a seed's question."""
    values = step.values
    if len(set(values)) < len(values):
        return False
    if step.kind is not Kind.CHANCE:
        return True
    if 0 in values:  # a term that could be left out
        return False
    # One child alone, the sum, the plain average, and 0, which dividing again would not change.
    return step.right not in (*values, sum(values), sum(values) / len(values), 0)
