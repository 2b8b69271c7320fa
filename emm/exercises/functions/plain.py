"""Checking a plain expectiminimax: its values, and any moves that it gives with them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

from emm.algorithms.backing_up import all_values, best_moves
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback
from emm.exercises.functions import bugs
from emm.exercises.functions.calls import PLAYERS, Call, Function, is_pair, is_value
from emm.exercises.functions.parameters import likely_calls
from emm.exercises.functions.verdicts import (
    NOT_ATTEMPTED,
    guess,
    is_unwritten,
    missed,
    right,
    unclear,
    wrong,
)
from emm.exercises.mistakes import MISTAKES
from emm.figures.annotations import solved
from emm.game import Branch, Value
from emm.prose import counted
from emm.trees.tree import Tree

WITNESSES = 12  # failing trees enough to tell the mistakes apart

# How a move may be given, from its place among the branches and the branch itself.
Spelling = Callable[[int, Branch], object]
SPELLINGS: list[Spelling] = [
    lambda place, branch: branch,
    lambda place, branch: branch.label,
    lambda place, branch: branch.state,
    lambda place, branch: place,
]


def check(f: Function, trees: Sequence[Tree]) -> Feedback:
    """The verdict on `f`, from these trees, which go from small to large."""
    ways = likely_calls(f)
    if all(is_unwritten(ways[0].result(tree)) for tree in (trees[0], trees[-1])):
        return NOT_ATTEMPTED
    expected = {tree: all_values(tree)[tree.start] for tree in trees}
    call = _best_way(ways, expected)
    results = _results(call, trees)
    values = {tree: call.value_in(result) for tree, result in results.items()}
    failing = [tree for tree, value in values.items() if not is_value(value, expected[tree])]
    if not failing:
        return _judge_moves(call, results)
    if call.guessed or "game" not in call.arguments.values():
        return unclear(call, ["game", "state"])
    return _explain(bugs.Evidence(call, values, failing))


def _best_way(ways: list[Call], expected: dict[Tree, Value]) -> Call:
    """The way of calling that passes every tree, or else the one that gets furthest."""
    progress = []
    for call in ways:
        for passed, (tree, value) in enumerate(expected.items()):
            got = call.value(tree)
            if not is_value(got, value):
                progress.append((passed, isinstance(got, Real)))  # a wrong number beats none
                break
        else:
            return call
    return ways[progress.index(max(progress))]


def _results(call: Call, trees: Sequence[Tree]) -> dict[Tree, Any]:
    """What the function returns on each tree, as far as the first that gives no number."""
    results = {}
    for tree in trees:
        results[tree] = call.result(tree)
        if not isinstance(call.value_in(results[tree]), Real):
            break
    return results


def _explain(seen: bugs.Evidence) -> Feedback:
    """The smallest tree with a wrong value, and the mistake or bug behind it."""
    tree = seen.failing[0]
    got = seen.values[tree]
    habits = _habits(seen)
    found = habits or bugs.find(seen)
    why = diagnosis.in_words(found) if found else guess(tree, got)
    if len(habits) == 1:
        (name,) = habits
        title = MISTAKES[name].title
        why += f" In short, your function {title[0].lower()}{title[1:]}."
    lit = [branch for finding in found.values() for branch in finding.branches]
    said = [f"On the tree below, {missed(got, all_values(tree)[tree.start])}", why, seen.call.note]
    return wrong(tree, said, tuple(found), replace(solved(tree), lit=lit))


def _habits(seen: bugs.Evidence) -> diagnosis.Diagnosis:
    """The mistakes that explain the answers on the small trees."""
    last_witness = seen.failing[:WITNESSES][-1]
    fits: dict[Tree, diagnosis.Fits] = {}
    for tree, value in seen.values.items():
        fits[tree] = partial(is_value, value)
        if tree is last_witness:
            break
    return diagnosis.habit(fits, seen.failing[0])


def _judge_moves(call: Call, results: dict[Tree, Any]) -> Feedback:
    """The verdict on a function whose values are right: any moves beside them must be best."""
    praise = f"Your function is right on all {counted(len(results), 'tree')}."
    moves: dict[Tree, Any] = {
        tree: call.move_in(result)
        for tree, result in results.items()
        if is_pair(result) and tree.kind(tree.start) in PLAYERS
    }
    simple = [tree for tree in moves if len(tree.inner) == 1]
    failing_by_spelling = [
        [tree for tree in moves if not _is_best(tree, moves[tree], spelling)]
        for spelling in SPELLINGS
        if all(_meant(tree, moves[tree], spelling) for tree in simple)
    ]
    if not failing_by_spelling:
        aside = "Its moves were not checked: give a branch, or its label, to have them checked."
        return right(praise, aside, call.note)
    failing = min(failing_by_spelling, key=len)
    if not failing:
        return right(praise, call.note)
    tree = failing[0]
    move = moves[tree].label if isinstance(moves[tree], Branch) else moves[tree]
    said = (
        f"Your values are all right, but on the tree below the move {move!r} is not a best "
        f"move at {tree.name(tree.start)}. Keep the move that gave the best value."
    )
    return wrong(tree, [said, call.note], ("wrong-move",), solved(tree))


def _meant(tree: Tree, move: object, spelling: Spelling) -> list[Branch]:
    """The branches at the root that `move` stands for, if it is spelt in this way."""
    branches = enumerate(tree.branches(tree.start))
    return [branch for place, branch in branches if spelling(place, branch) == move]


def _is_best(tree: Tree, move: object, spelling: Spelling) -> bool:
    best = best_moves(tree, tree.start, all_values(tree))
    return any(branch in best for branch in _meant(tree, move, spelling))
