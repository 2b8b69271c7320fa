"""The question of `pruning`, on the smaller trees that stored assignments may hold."""

from emm.exercises.kinds import pruning
from emm.exercises.kinds.common.cuts import skipped
from emm.exercises.kinds.common.random_trees import grow, leaves, players
from emm.exercises.question import Question
from emm.game import Kind
from emm.seeded import Seeded

TITLE = "leaves to skip"
ask = pruning.ask


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    two, three, reply = leaves(Kind.CHANCE, 2), leaves(Kind.CHANCE, 3), leaves(second, 2)
    replies = (Kind.CHANCE, reply, reply)
    moves = [(two, three, three), (two, replies), (two, replies, (Kind.CHANCE, reply, None, reply))]
    bounds = (0 if level == 1 else -15, 25)
    while True:
        tree = grow(luck, (first, *moves[level - 1]), level)
        if skipped(tree, "star1", bounds):
            return ask(tree, bounds)
