"""Marking the values that a student backed up."""

from collections.abc import Mapping
from functools import partial

from emm.algorithms.backing_up import all_values, best_moves, bottom_up
from emm.errors import TreeError
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.exercises.judging import judge_choice, judge_number
from emm.exercises.mistakes import Step
from emm.exercises.parts import Part, Type, pictured
from emm.exercises.reading.numerals import number_or
from emm.figures.annotations import Annotations, Place
from emm.game import Kind, Value
from emm.prose import listed, weighted_sum
from emm.trees.tree import Tree, need_tree

MOVE = "move"
MOVE_HINT = "The best move leads to the child whose value the root takes."
RULES = {
    Kind.MAX: "is a MAX node: it takes the largest value among its children",
    Kind.MIN: "is a MIN node: it takes the smallest value among its children",
    Kind.CHANCE: "is a chance node: multiply each child by its probability, then add",
    Kind.LEAF: "is a leaf: read its value from the tree",
}


def mark(tree: Tree, answer: object) -> Feedback:
    """Mark the root's value, or a dict with a value for each inner node and perhaps a "move".

    A node worked correctly from the student's own wrong child earns its credit.

    >>> tree = emm.parse("max(chance(1/6: -18, 2/3: 21, 1/6: 6), 1)")
    >>> feedback = emm.mark(tree, {"B": "3", "A": 3})
    >>> feedback.score, feedback.mistakes
    (0.5, ['unweighted'])
    """
    need_tree(tree)
    if isinstance(answer, Mapping) and not tree.inner:
        answer = next(iter(answer.values()), None)
    if not isinstance(answer, Mapping):
        root = value_part(tree, 0, all_values(tree))
        return pictured(judge_one_value(tree, 0, answer), tree, Annotations(), [root])
    return pictured(judge_values(tree, answer), tree, Annotations(), value_parts(tree))


def value_part(tree: Tree, node: int, values: Mapping[int, Value]) -> Part:
    """The part that asks for one node's value."""
    name = tree.name(node)
    return Part(name, Type.NUMBER, f"Value of {name}", values[node], ("value", node))


def value_parts(tree: Tree) -> list[Part]:
    """Each inner node in the order of working, and then any move at the root."""
    values = all_values(tree)
    parts = [value_part(tree, node, values) for node in bottom_up(tree)]
    if best_moves(tree, 0, values) and MOVE not in [part.name for part in parts]:
        parts.append(_move_part(tree, values))
    return parts


def _move_part(tree: Tree, values: Mapping[int, Value]) -> Part:
    moves = _moves(tree)
    options: dict[str, Place] = {move: ("branch", child) for child, move in moves.items()}
    best = moves[best_moves(tree, 0, values)[0].state]
    return Part(MOVE, Type.CHOICE, f"{tree.kind(0).name}'s move", best, options=options)


def _moves(tree: Tree) -> dict[int, str]:
    """What each move at the root is called: its label or, if labels repeat, its node's name."""
    labels = {child: label for label, child, _ in tree.branches(0)}
    distinct = len(set(labels.values())) == len(labels)
    return labels if distinct else {child: tree.name(child) for child in labels}


def judge_one_value(tree: Tree, node: int, answer: object) -> Feedback:
    """Mark the value of one node, given with none of the working below it."""
    values = all_values(tree)
    part = value_part(tree, node, values)
    first = bottom_up(tree, node)[0] if tree.children(node) else node  # where the working starts
    remark = judge_number(part, answer, partial(diagnosis.below, tree, node))
    return Feedback([remark], {part.name: value_hints(tree, first, values)})


def judge_values(tree: Tree, answer: Mapping[str, object]) -> Feedback:
    """Mark a value for each inner node, and perhaps a move."""
    right = all_values(tree)
    given, moves, notes = _sorted_out(tree, answer)
    numbers = {node: number_or(typed, None) for node, typed in given.items()}
    stated = {node: number for node, number in numbers.items() if number is not None}
    worked = not _is_padding(tree, stated)
    own = dict(right)  # the student's values, with gaps filled by working correctly
    settled: dict[int, Value] = {}  # each box already marked, and all that it was worked from

    def diagnose(node: int, fits: diagnosis.Fits) -> diagnosis.Diagnosis:
        found = diagnosis.at_node(tree, node, own, fits)
        inner_children = filter(tree.children, tree.children(node))
        if all(child in stated for child in inner_children):
            return found
        return diagnosis.below(tree, node, fits, settled) | found

    remarks = []
    hints: dict[str, tuple[str, ...]] = {MOVE: (MOVE_HINT,)}
    for node in bottom_up(tree):
        part, step = value_part(tree, node, right), Step.at(tree, node, own)
        # From children that are all alike, any rule gives the same value, so it shows none.
        carried = step.right if worked and len(set(step.values)) > 1 else None
        remarks.append(judge_number(part, given.get(node), partial(diagnose, node), carried))
        hints[part.name] = value_hints(tree, node, own)
        own[node] = stated.get(node, step.right)
        if node in stated:
            settled |= {lower: own[lower] for lower in tree.walk(node)}
    if moves:
        remarks.append(_judge_move(tree, moves[0], right, own if worked else right))
    return Feedback(remarks, hints, notes=notes)


def _sorted_out(
    tree: Tree, answer: Mapping[str, object]
) -> tuple[dict[int, object], list[object], list[str]]:
    """What was typed for each node, any move, and a note on each key that is neither."""
    given, moves, notes = {}, [], []
    for name, typed in answer.items():
        try:
            given[tree.find(name)] = typed
        except TreeError as error:
            if str(name).strip().lower() == MOVE:
                moves.append(typed)
            else:
                notes.append(f"Not marked: {error}.")
    return given, moves, notes


def _is_padding(tree: Tree, stated: Mapping[int, Value]) -> bool:
    """Whether one number fills every box, even boxes that it could not have passed between."""
    if len(set(stated.values())) != 1:
        return False
    lowest = max(stated)
    return not set(stated) <= {lowest, *tree.ancestors(lowest)}


def value_hints(tree: Tree, node: int, values: Mapping[int, Value]) -> tuple[str, ...]:
    """The rule for a node, and then the rule with the numbers put in."""
    name, kind, step = tree.name(node), tree.kind(node), Step.at(tree, node, values)
    if kind is Kind.CHANCE:
        numbers = f"Work out {weighted_sum(step.weights, step.values)}."
    else:
        numbers = f"Compare {listed([show(value) for value in step.values])}."
    return f"Look at {name}. It {RULES[kind]}.", numbers


def _judge_move(tree: Tree, move: object, right: dict[int, Value], own: dict[int, Value]) -> Remark:
    if tree.kind(0) not in (Kind.MAX, Kind.MIN):
        return Remark(MOVE, Verdict.UNREADABLE, "no player chooses at the root of this tree.")
    moves = _moves(tree)

    def leading_to(values: dict[int, Value], value: Value) -> list[str]:
        return [label for child, label in moves.items() if values[child] == value]

    # The student's own numbers may point to a move by its value, or by the root's.
    best_child = Step.at(tree, 0, own).right
    carried = []
    for value in best_child, own[0]:
        pointed = leading_to(own, value)
        if len(pointed) == 1:  # a tie shows no choice
            carried += pointed
    nodes = {tree.name(child): label for child, label in moves.items()}
    return judge_choice(_move_part(tree, right), move, leading_to(right, right[0]), carried, nodes)
