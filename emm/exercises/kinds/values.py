"""Fill in the tree and choose the move."""

from dataclasses import replace
from functools import partial

from emm.errors import TreeError
from emm.exercises.kinds.random_trees import grow, leaves, players
from emm.exercises.marking import judge_values, value_parts
from emm.exercises.parts import Type
from emm.exercises.question import Question
from emm.explanations.working import worked_steps
from emm.figures.annotations import blank
from emm.figures.trees import check_drawable
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "values and best move"


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    two, three, reply = leaves(Kind.CHANCE, 2), leaves(Kind.CHANCE, 3), leaves(second, 2)
    moves = [
        (two, three),
        ((Kind.CHANCE, reply, reply), (Kind.CHANCE, reply, None, reply)),
        (
            (Kind.CHANCE, reply, None, reply),
            (Kind.CHANCE, (second, None, two), None),
            (second, None, three),
        ),
    ]
    return about(grow(luck, (first, *moves[level - 1]), level))


def about(tree: Tree) -> Question:
    """The same question about any tree."""
    check_drawable(tree)
    if not tree.inner:
        raise TreeError("a single leaf leaves nothing to work out; use a larger tree")
    parts, prompt = value_parts(tree), "Work out the value of each node that has a box."
    annotations = blank(tree)
    if parts[-1].type is Type.CHOICE:
        prompt += f" Then choose {tree.kind(0).name}'s move."
        annotations = replace(annotations, name_leaves=not tree.names_its_moves(0))
    judge = partial(judge_values, tree)
    return Question(prompt, tree, annotations, parts, worked_steps(tree), judge)
