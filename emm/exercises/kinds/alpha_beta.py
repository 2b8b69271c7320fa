"""Which leaves does textbook alpha-beta skip?"""

from emm.exercises.kinds.common.cuts import ask_skipped, grow_with_cuts
from emm.exercises.kinds.common.random_trees import leaves, players
from emm.exercises.question import Question
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "alpha-beta"


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    again, reply = leaves(first, 2), leaves(second, 2)
    moves = [
        (reply, leaves(second, 3), leaves(second, 3), leaves(second, 3)),
        (reply, (second, again, leaves(first, 3)), (second, again, again, again)),
        (
            None,
            (second, (first, reply, reply), again),
            (Kind.CHANCE, reply, (second, None, again)),
        ),
    ]
    values = range(1, 10) if level == 1 else range(-3, 10)
    return ask(grow_with_cuts(luck, (first, *moves[level - 1]), values, "alphabeta"))


def ask(tree: Tree) -> Question:
    """Alpha-beta assumes no bounds, so it takes none."""
    return ask_skipped(tree, "alphabeta")
