"""Testing a student's own expectiminimax, or one of the algorithms that grow out of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

from emm.algorithms.backing_up import all_values
from emm.errors import TreeError, quote
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.exercises.functions import bugs, depth_limited, star1, value_iteration
from emm.exercises.functions.calls import (
    Call,
    Function,
    call_by_name,
    calls,
    is_pair,
    is_value,
    spelt,
)
from emm.exercises.functions.trials import trials
from emm.exercises.functions.verdicts import Algorithm, guess, joined, outcome, unclear, wrong
from emm.exercises.mistakes import MISTAKES
from emm.exercises.reading import is_blank
from emm.exercises.running import last_line
from emm.figures.annotations import solved
from emm.game import Branch, Value
from emm.prose import counted
from emm.trees.tree import Tree

Results = dict[Tree, Any]
UNWRITTEN = "Not attempted yet: your function gives no answer. Write it, then run this cell again."
NOT_ATTEMPTED = Feedback([Remark("", Verdict.BLANK, "")], prompt=UNWRITTEN)
ALGORITHMS = {
    "depth-limited": depth_limited.ALGORITHM,
    "value-iteration": value_iteration.ALGORITHM,
    "star1": star1.ALGORITHM,
}
WITNESSES = 12  # failing trees enough to tell the mistakes apart
# How a move may be given, from its place among the branches and the branch itself.
SPELLINGS: list[Callable[[int, Branch], object]] = [
    lambda place, branch: branch,
    lambda place, branch: branch.label,
    lambda place, branch: branch.state,
    lambda place, branch: place,
]


def check_function(
    f: Function, *, chance: bool = True, algorithm: str = "expectiminimax"
) -> Feedback:
    """Try `f(game, state)` on seeded trees, and show the smallest one that it gets wrong.

    It may also take a depth, alpha and beta, and may return a move with the value.
    With `chance=False` the trees have no chance nodes, for a plain minimax. The other
    algorithms are "depth-limited", as `f(game, state, depth, evaluate)`; "value-iteration",
    as `f(game, states)`; and "star1", as `f(game, state, alpha, beta, low, high)`.

    >>> emm.check_function(emm.expectiminimax)
    Your function is right on all 200 trees.
    """
    if algorithm not in (names := ["expectiminimax", *ALGORITHMS]):
        raise TreeError(f"algorithm must be one of {', '.join(names)}, not {quote(algorithm)}")
    if algorithm in ALGORITHMS and not chance:
        raise TreeError(f"chance=False is for a plain minimax; {algorithm} is tried with chance")
    if not callable(f):
        verdict = Verdict.BLANK if is_blank(f) else Verdict.UNREADABLE
        said = "Pass the function itself, without brackets."
        return Feedback([Remark("", verdict, said)], prompt=f"Not attempted yet. {said}")
    if algorithm in ALGORITHMS:
        return _check_algorithm(f, ALGORITHMS[algorithm])
    return _check_expectiminimax(f, trials(bool(chance)))


def _check_expectiminimax(f: Function, trees: Sequence[Tree]) -> Feedback:
    ways = calls(f)
    if all(_is_unwritten(ways[0].result(tree)) for tree in (trees[0], trees[-1])):
        return NOT_ATTEMPTED
    right = {tree: all_values(tree)[tree.start] for tree in trees}
    call = _best_way(ways, right)
    results = _results(call, trees)
    values = {tree: call.value_in(result) for tree, result in results.items()}
    failing = [tree for tree in values if not is_value(values[tree], right[tree])]
    if not failing:
        return _judge_moves(call, results)
    if call.guessed or "game" not in call.arguments.values():
        return unclear(call, ["game", "state"])

    smallest = failing[0]
    got = values[smallest]
    said = f"On the tree below, your function {outcome(got)}; the value is {show(right[smallest])}."
    seen = bugs.Evidence(call, values, failing)
    habits = _habit(seen)
    found = habits or bugs.find(seen)
    why = diagnosis.in_words(found) if found else guess(smallest, got)
    if len(habits) == 1:
        why += f" In short: {MISTAKES[min(habits)].title}."
    lit = [branch for finding in found.values() for branch in finding.branches]
    return wrong(
        smallest,
        joined(said, last_line(got), why, call.note),
        tuple(found),
        replace(solved(smallest), lit=lit),
    )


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
        return wrong(tree, joined(said, call.note), ("wrong-move",), solved(tree))
    return Feedback([Remark("", Verdict.RIGHT, joined(said, call.note))])


def _check_algorithm(f: Function, algorithm: Algorithm) -> Feedback:
    """Try the cases from small to large, as far as the first fault."""
    call = call_by_name(f, algorithm.usual, algorithm.others)
    call, cases = replace(call, max_lines=algorithm.max_lines), algorithm.cases()
    first, last = call.result(cases[0].game()), call.result(cases[-1].game())
    if _is_unwritten(last) and (_is_unwritten(first) or isinstance(last, NotImplementedError)):
        return NOT_ATTEMPTED
    ways = [call, replace(call, value_at=1)] if is_pair(first) else [call]
    faults = []
    for way in ways:
        for passed, case in enumerate(cases):
            if fault := case.fault(way):
                faults.append((passed, fault))
                break
        else:
            aside = "The other half of its pair was not checked." if is_pair(first) else ""
            said = joined(algorithm.praise.format(len(cases)), aside)
            return Feedback([Remark("", Verdict.RIGHT, said)])
    given = set(call.arguments.values())
    if call.guessed or not any(needs <= given for needs in algorithm.needs):
        return unclear(call, spelt(algorithm.usual))
    return max(faults, key=lambda found: found[0])[1]
