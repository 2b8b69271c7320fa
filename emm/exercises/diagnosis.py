"""Finding the mistakes that lead to a wrong answer."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from emm.algorithms.backing_up import all_values
from emm.exercises.mistakes import MISTAKES, Mistake, Step, Way
from emm.game import Kind, Value
from emm.trees.tree import Tree


class Finding(NamedTuple):
    """How a mistake gives the student's answer."""

    said: str
    branches: tuple[int, ...] = ()  # those that it concerns


Fits = Callable[[Value], bool]  # whether a value is the one that the student gave
Diagnosis = dict[str, Finding]  # each mistake that fits, by its name
Run = tuple[Value, Finding]
WAYS_THROUGHOUT = (-1, 0, 1, 2, 3, 4, 5)


def at_node(tree: Tree, node: int, values: Mapping[int, Value], fits: Fits) -> Diagnosis:
    """The mistakes that give this answer at `node`, from these values of its children."""
    step = Step.at(tree, node, values)

    def runs(mistake: Mistake) -> Iterator[Run]:
        return ((way.value, _finding(tree, node, way)) for way in mistake.ways(step))

    return _fitting({name: runs(m) for name, m in MISTAKES.items()}, step.right, fits)


def below(tree: Tree, top: int, fits: Fits) -> Diagnosis:
    """The mistakes that give this answer at `top`, made there or anywhere below it.

    A misconception is tried at every node together, and a slip at one node as well. Only
    if none of those fits is a misconception tried at one node.
    """
    right = all_values(tree)

    def likely(mistake: Mistake) -> Iterator[Run]:
        yield from _throughout(tree, top, mistake, right)
        if mistake.slip:
            yield from _once(tree, top, mistake, right)

    found = _fitting({name: likely(m) for name, m in MISTAKES.items()}, right[top], fits)
    once = {name: _once(tree, top, m, right) for name, m in MISTAKES.items()}
    return found or _fitting(once, right[top], fits)


def habit(results: Mapping[Tree, Fits], first: Tree) -> Diagnosis:
    """The mistakes that, made throughout, give the result on every tree; explained on `first`."""
    right = {tree: all_values(tree) for tree in results}

    def explain(mistake: Mistake, tree: Tree) -> list[Finding]:
        runs = _throughout(tree, tree.start, mistake, right[tree])
        return [finding for value, finding in runs if results[tree](value)]

    return {
        name: explain(mistake, first)[0]
        for name, mistake in MISTAKES.items()
        if all(explain(mistake, tree) for tree in (first, *results))
    }


def complement(probability: Value, fits: Fits) -> Diagnosis:
    """The mistake of answering 1 − p when asked for p, if it fits."""
    said = "That is 1 − p, the chance of going any other way. You were asked for p itself."
    return {"complement": Finding(said)} if fits(1 - probability) else {}


def in_words(found: Diagnosis) -> str:
    """Each explanation. One that begins as the last did says only what is new."""
    said = [finding.said for finding in found.values()]
    fresh = [new.removeprefix(f"{old} ") if old else new for old, new in zip(["", *said], said)]
    return " Or: ".join(fresh)


def _finding(tree: Tree, node: int, way: Way) -> Finding:
    return Finding(f"At {tree.name(node)}, {way.said}", tuple(b.state for b in way.branches))


def _fitting(runs: dict[str, Iterator[Run]], right: Value, fits: Fits) -> Diagnosis:
    found = {}
    for name, attempts in runs.items():
        for value, finding in attempts:
            if value != right and fits(value):
                found[name] = finding
                break
    return found


def _throughout(tree: Tree, top: int, mistake: Mistake, right: dict[int, Value]) -> Iterator[Run]:
    """Make the mistake in the same way at every node, or at every chance node."""
    nodes = [node for node in reversed(list(tree.walk(top))) if tree.children(node)]

    @cache  # most nodes have the same children's values from one way to the next
    def backed_up(node: int, *below: Value) -> tuple[Value, list[Way]]:
        step = Step.at(tree, node, dict(zip(tree.children(node), below)))
        return step.right, list(mistake.ways(step))

    for only_chance, which in product([False, True] if mistake.slip else [False], WAYS_THROUGHOUT):
        values, wrong, most = dict(right), {}, 0
        for node in nodes:
            values[node], ways = backed_up(node, *(values[child] for child in tree.children(node)))
            if ways and (tree.kind(node) is Kind.CHANCE or not only_chance):
                way = ways[min(which, len(ways) - 1)]
                most = max(most, len(ways))
                if way.value != values[node]:
                    wrong[node] = _finding(tree, node, way)
                values[node] = way.value
        yield values[top], _blame(tree, top, values, wrong)
        if most < 2 and not mistake.slip:
            return


def _blame(tree: Tree, top: int, values: dict[int, Value], wrong: dict[int, Finding]) -> Finding:
    """The explanation at the highest wrong node, by preference one that the answer came from."""
    line = [top]
    for node in line:
        if node in wrong:
            return wrong[node]
        chance = tree.kind(node) is Kind.CHANCE
        line += [child for child in tree.children(node) if chance or values[child] == values[node]]
    return wrong[min(wrong)] if wrong else Finding("")


def _once(tree: Tree, top: int, mistake: Mistake, right: dict[int, Value]) -> Iterator[Run]:
    """Make the mistake at a single node, and carry the result up correctly."""
    for node in filter(tree.children, tree.walk(top)):
        for way in mistake.ways(Step.at(tree, node, right)):
            child, value = node, way.value
            while child != top and value != right[child]:
                parent = tree.parent(child)
                siblings = {other: right[other] for other in tree.children(parent)}
                child, value = parent, Step.at(tree, parent, siblings | {child: value}).right
            if child == top:
                yield value, _finding(tree, node, way)
