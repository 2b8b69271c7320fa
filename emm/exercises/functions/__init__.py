"""Testing a student's own expectiminimax."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

from emm.algorithms.backing_up import all_values
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.exercises.functions import bugs
from emm.exercises.functions.calls import Call, Function, calls, is_pair, is_value
from emm.exercises.functions.trials import NotALeaf, trials
from emm.exercises.mistakes import MISTAKES
from emm.exercises.reading import is_blank
from emm.exercises.running import did, last_line
from emm.figures.annotations import solved
from emm.figures.trees import preview
from emm.game import Branch, Value
from emm.prose import counted, listed
from emm.trees.tree import Tree

Results = dict[Tree, Any]
UNWRITTEN = "Not attempted yet: your function returns None. Write it, then run this cell again."
WITNESSES = 12  # failing trees enough to tell the mistakes apart
# How a move may be given, from its place among the branches and the branch itself.
SPELLINGS: list[Callable[[int, Branch], object]] = [
    lambda place, branch: branch,
    lambda place, branch: branch.label,
    lambda place, branch: branch.state,
    lambda place, branch: place,
]


def check_function(f: Function, *, chance: bool = True) -> Feedback:
    """Try `f(game, state)` on seeded trees, and show the smallest one that it gets wrong.

    It may also take a depth, alpha and beta, and may return a move with the value.
    With `chance=False` the trees have no chance nodes, for a plain minimax.

    >>> emm.check_function(emm.expectiminimax)
    Your function is right on all 200 trees.
    """
    if not callable(f):
        verdict = Verdict.BLANK if is_blank(f) else Verdict.UNREADABLE
        said = "Pass the function itself, without brackets."
        return Feedback([Remark("", verdict, said)], prompt=f"Not attempted yet. {said}")
    trees, ways = trials(bool(chance)), calls(f)
    if all(_is_unwritten(ways[0].result(tree)) for tree in (trees[0], trees[-1])):
        return Feedback([Remark("", Verdict.BLANK, "")], prompt=UNWRITTEN)
    right = {tree: all_values(tree)[tree.start] for tree in trees}
    call = _best_way(ways, right)
    results = _results(call, trees)
    values = {tree: call.value_in(result) for tree, result in results.items()}
    failing = [tree for tree in values if not is_value(values[tree], right[tree])]
    if not failing:
        return _judge_moves(call, results)
    if call.guessed or "game" not in call.arguments.values():
        return _unclear(call)

    smallest = failing[0]
    got = values[smallest]
    outcome = str(got) if isinstance(got, NotALeaf) else did(got)
    said = f"On the tree below, your function {outcome}; the value is {show(right[smallest])}."
    seen = bugs.Evidence(call, values, failing)
    habits = _habit(seen)
    found = habits or bugs.find(seen)
    why = diagnosis.in_words(found) if found else _guess(smallest, got)
    if len(habits) == 1:
        why += f" In short: {MISTAKES[min(habits)].title}."
    lit = [branch for finding in found.values() for branch in finding.branches]
    return _wrong(smallest, _joined(said, last_line(got), why, call.note), tuple(found), lit)


def _is_unwritten(result: object) -> bool:
    return result is None or result is ... or isinstance(result, NotImplementedError)


def _best_way(ways: list[Call], right: dict[Tree, Value]) -> Call:
    """The way of calling that passes every tree, or else the one that gets furthest."""
    progress = []
    for call in ways:
        for passed, (tree, value) in enumerate(right.items()):
            got = call.value(tree)
            if not is_value(got, value):
                progress.append((passed, isinstance(got, Real)))
                break
        else:
            return call
    return ways[progress.index(max(progress))]


def _results(call: Call, trees: Sequence[Tree]) -> Results:
    """What the function returns on each tree, as far as the first that gives no number."""
    results = {}
    for tree in trees:
        results[tree] = call.result(tree)
        if not isinstance(call.value_in(results[tree]), Real):
            break
    return results


def _habit(seen: bugs.Evidence) -> diagnosis.Diagnosis:
    """The mistakes that explain the answers on the small trees."""
    trees = list(seen.values)
    small = trees[: trees.index(seen.failing[:WITNESSES][-1]) + 1]
    fits = {tree: partial(is_value, seen.values[tree]) for tree in small}
    return diagnosis.habit(fits, seen.failing[0])


def _guess(tree: Tree, got: object) -> str:
    if not isinstance(got, Real):
        return ""
    said = "No usual mistake explains all its answers."
    if len(tree.inner) > 1:
        return f"{said} It is right on smaller trees: does it call itself, by its own name?"
    if here := diagnosis.below(tree, tree.start, partial(is_value, got)):
        return f"{said} But this would explain this one. {diagnosis.in_words(here)}"
    return said


def _judge_moves(call: Call, results: Results) -> Feedback:
    """The verdict on a function whose values are right: any moves beside them must be best."""
    said = f"Your function is right on all {counted(len(results), 'tree')}."
    moves = {
        tree: result[1 - call.value_at]
        for tree, result in results.items()
        if is_pair(result) and tree.kind(tree.start) in bugs.PLAYERS
    }

    def worth(tree: Tree, spell: Callable[[int, Branch], object]) -> list[Value]:
        """The value of the move that was returned, if this spelling makes it a move."""
        values, branches = all_values(tree), enumerate(tree.branches(tree.start))
        return [values[b.state] for place, b in branches if spell(place, b) == moves[tree]]

    simple = [tree for tree in moves if len(tree.inner) == 1]
    missed = [
        [tree for tree in moves if all_values(tree)[tree.start] not in worth(tree, spell)]
        for spell in SPELLINGS
        if all(worth(tree, spell) for tree in simple)
    ]
    if not missed:
        said += " Its moves were not checked: give a branch, or its label, to have them checked."
    elif all(missed):
        tree = min(missed, key=len)[0]
        move = moves[tree].label if isinstance(moves[tree], Branch) else moves[tree]
        said = (
            f"Your values are all right, but on the tree below the move {move!r} is not a best "
            f"move at {tree.name(tree.start)}. Keep the move that gave the best value."
        )
        return _wrong(tree, _joined(said, call.note), ("wrong-move",))
    return Feedback([Remark("", Verdict.RIGHT, _joined(said, call.note))])


def _unclear(call: Call) -> Feedback:
    what = f"what to pass as {listed(call.guessed)}" if call.guessed else "how to pass it a game"
    said = (
        f"Your function was not marked, because it is not clear {what}. "
        "Let it take `game` and `state`, and give any other parameter a default."
    )
    return Feedback([Remark("", Verdict.UNREADABLE, said)])


def _wrong(tree: Tree, said: str, mistakes: tuple[str, ...], lit: Sequence[int] = ()) -> Feedback:
    remark = Remark("", Verdict.WRONG, said, mistakes)
    return Feedback([remark], draw=lambda: preview(tree, replace(solved(tree), lit=lit)))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
