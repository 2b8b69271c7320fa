"""Fill in the tree and choose the move."""

from dataclasses import replace
from functools import partial

from emm.algorithms.backing_up import all_values, bottom_up
from emm.errors import TreeError
from emm.exercises.feedback import Feedback
from emm.exercises.kinds.common.random_trees import (
    LEAF,
    THREE_OUTCOMES,
    TWO_OUTCOMES,
    Shape,
    grow,
    leaves,
    players,
)
from emm.exercises.marking import judge_one_value, judge_values, value_part, value_parts
from emm.exercises.parts import Type
from emm.exercises.question import Answers, Question
from emm.explanations.working import worked_steps, working
from emm.figures.annotations import blank, solved
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "values and best move"


def make(luck: Seeded, level: int) -> Question:
    first, second = players(luck, level)
    reply = leaves(second, 2)
    moves = {
        1: [TWO_OUTCOMES, THREE_OUTCOMES],
        2: [Shape(Kind.CHANCE, reply, reply), Shape(Kind.CHANCE, reply, LEAF, reply)],
        3: [
            Shape(Kind.CHANCE, reply, LEAF, reply),
            Shape(Kind.CHANCE, Shape(second, LEAF, TWO_OUTCOMES), LEAF),
            Shape(second, LEAF, THREE_OUTCOMES),
        ],
    }
    return ask(grow(luck, Shape(first, *moves[level]), level))


def ask(tree: Tree, at: int | None = None) -> Question:
    """Every node's value and the move or, with `at`, the value of that node alone."""
    if at is not None:
        return _one_value(tree, at)
    parts = value_parts(tree)
    prompt = "Work out the value of each node that has a box."
    annotations = blank(tree)
    if parts[-1].type is Type.CHOICE:
        prompt += f" Then choose {tree.kind(0).name}'s move."
        annotations = replace(annotations, name_leaves=not tree.names_its_moves(0))
    judge = partial(judge_values, tree)
    return Question(prompt, tree, annotations, parts, worked_steps(tree), judge)


def _one_value(tree: Tree, node: int) -> Question:
    if not tree.children(node):
        raise TreeError(f"{tree.name(node)} is a leaf, so there is nothing to work out")
    values = all_values(tree)
    part = value_part(tree, node, values)

    def judge(answers: Answers) -> Feedback:
        return judge_one_value(tree, node, answers[part.name])

    solution = [working(tree, below, values) for below in bottom_up(tree, node)]
    annotations = replace(solved(tree, ()), blanks=False, focus=node)
    return Question(f"What is {part.name} worth?", tree, annotations, [part], solution, judge)
