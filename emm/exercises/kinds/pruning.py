"""Which leaves does Star1 skip?"""

from emm.algorithms.expectation import Interval
from emm.exercises.kinds.common.cuts import ask_skipped, grow_with_cuts
from emm.exercises.kinds.common.random_trees import leaves, players
from emm.exercises.question import Question
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "pruning with Star1"


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    two, three, reply = leaves(Kind.CHANCE, 2), leaves(Kind.CHANCE, 3), leaves(second, 2)
    moves = [
        (None, two, two, three, three),
        (None, (Kind.CHANCE, reply, reply), three, (Kind.CHANCE, reply, reply)),
        (None, (Kind.CHANCE, reply, None, reply), (second, two, (Kind.CHANCE, None, reply)), two),
    ]
    low, high = bounds = (-5, 5) if level == 3 else (0, 10)
    shape = (first, *moves[level - 1])
    return ask(grow_with_cuts(luck, shape, range(low + 1, high), "star1", bounds), bounds)


def ask(tree: Tree, bounds: Interval | None = None) -> Question:
    """Without `bounds`, the tree's lowest and highest leaves are used, and the prompt says so."""
    return ask_skipped(tree, "star1", bounds)
