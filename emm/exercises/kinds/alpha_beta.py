"""Which leaves does textbook alpha-beta skip?"""

from emm.exercises.kinds.common.cuts import ask_skipped, grow_with_cuts
from emm.exercises.kinds.common.random_trees import LEAF, Shape, leaves, players
from emm.exercises.question import Question
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "alpha-beta"


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    again, reply = leaves(first, 2), leaves(second, 2)
    moves = {
        1: [reply, leaves(second, 3), leaves(second, 3), leaves(second, 3)],
        2: [reply, Shape(second, again, leaves(first, 3)), Shape(second, again, again, again)],
        3: [
            LEAF,
            Shape(second, Shape(first, reply, reply), again),
            Shape(Kind.CHANCE, reply, Shape(second, LEAF, again)),
        ],
    }
    values = range(1, 10) if level == 1 else range(-3, 10)
    return ask(grow_with_cuts(luck, Shape(first, *moves[level]), values, "alphabeta"))


def ask(tree: Tree) -> Question:
    """Alpha-beta assumes no bounds, so it takes none."""
    return ask_skipped(tree, "alphabeta")
