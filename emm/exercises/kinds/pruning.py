"""Which leaves does Star1 skip?"""

from emm.algorithms.expectation import Interval
from emm.exercises.kinds.common.cuts import ask_skipped, grow_with_cuts
from emm.exercises.kinds.common.random_trees import (
    LEAF,
    THREE_OUTCOMES,
    TWO_OUTCOMES,
    Shape,
    leaves,
    players,
)
from emm.exercises.question import Question
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "pruning with Star1"


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    reply = leaves(second, 2)
    replies = Shape(Kind.CHANCE, reply, reply)
    moves = {
        1: [LEAF, TWO_OUTCOMES, TWO_OUTCOMES, THREE_OUTCOMES, THREE_OUTCOMES],
        2: [LEAF, replies, THREE_OUTCOMES, replies],
        3: [
            LEAF,
            Shape(Kind.CHANCE, reply, LEAF, reply),
            Shape(second, TWO_OUTCOMES, Shape(Kind.CHANCE, LEAF, reply)),
            TWO_OUTCOMES,
        ],
    }
    low, high = (-5, 5) if level == 3 else (0, 10)
    shape = Shape(first, *moves[level])
    tree = grow_with_cuts(luck, shape, range(low + 1, high), "star1", (low, high))
    return ask(tree, (low, high))


def ask(tree: Tree, bounds: Interval | None = None) -> Question:
    """Without `bounds`, the tree's lowest and highest leaves are used, and the prompt says so."""
    return ask_skipped(tree, "star1", bounds)
