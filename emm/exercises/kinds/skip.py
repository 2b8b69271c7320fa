"""The question of `pruning`, on the smaller trees that stored assignments may hold."""

from emm.exercises.kinds import pruning
from emm.exercises.kinds.common.cuts import skipped
from emm.exercises.kinds.common.random_trees import (
    LEAF,
    THREE_OUTCOMES,
    TWO_OUTCOMES,
    Shape,
    grow,
    leaves,
    players,
)
from emm.exercises.question import Question
from emm.game import Kind
from emm.seeded import Seeded

TITLE = "leaves to skip"
ask = pruning.ask


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    reply = leaves(second, 2)
    replies = Shape(Kind.CHANCE, reply, reply)
    moves = {
        1: [TWO_OUTCOMES, THREE_OUTCOMES, THREE_OUTCOMES],
        2: [TWO_OUTCOMES, replies],
        3: [TWO_OUTCOMES, replies, Shape(Kind.CHANCE, reply, LEAF, reply)],
    }
    bounds = (0 if level == 1 else -15, 25)
    while True:
        tree = grow(luck, Shape(first, *moves[level]), level)
        if skipped(tree, "star1", bounds):
            return ask(tree, bounds)
