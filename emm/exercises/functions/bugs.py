"""Bugs that belong to programs, where the mistakes belong to arithmetic done by hand.

Each rule looks at the evidence, runs the function again if it needs to, and explains the bug
if it finds it. The first to find one has the last word, so the surest come first.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple
from uuid import uuid4

from emm.algorithms.backing_up import all_values
from emm.exact import show
from emm.exercises.diagnosis import Diagnosis, Finding
from emm.exercises.functions.calls import PLAYERS, Call, first_player, is_value
from emm.exercises.functions.trials import NotALeaf, Trial, Watched
from emm.exercises.mistakes import Step
from emm.game import Branch, Kind, Value
from emm.prose import listed
from emm.trees.build import chance, maximum, minimum
from emm.trees.tree import Tree

HUGE = 10**7  # beyond every payoff in the trials
LONG = 7  # moves by each player: as deep as any trial


class Evidence(NamedTuple):
    call: Call
    values: dict[Tree, object]  # what the function gave on each tree
    failing: list[Tree]  # smallest first

    def follows(self, rule: Callable[[Tree, int, Step], Value]) -> bool:
        """Whether backing up every node by this rule gives all of the function's answers."""

        def value(tree: Tree, node: int) -> Value:
            if tree.kind(node) is Kind.LEAF:
                return tree.utility(node)
            below = {child: value(tree, child) for child in tree.children(node)}
            return rule(tree, node, Step.at(tree, node, below))

        return all(is_value(got, value(tree, tree.start)) for tree, got in self.values.items())


class Unseen:
    """A tree as a game whose states nobody has met before."""

    def __init__(self, tree: Tree) -> None:
        self.tree = Watched(tree)
        self.start = uuid4().int

    def kind(self, state: int) -> Kind:
        return self.tree.kind(state - self.start)

    def branches(self, state: int) -> list[Branch]:
        branches = self.tree.branches(state - self.start)
        return [branch._replace(state=self.start + branch.state) for branch in branches]

    def utility(self, state: int) -> Fraction:
        return self.tree.utility(state - self.start)


def utility_of_inner_node(seen: Evidence) -> str | None:
    if not isinstance(seen.values[seen.failing[0]], NotALeaf):
        return None
    return "Only a leaf has a utility. For any other state, call your function again."


def stale_cache(seen: Evidence) -> str | None:
    """The function is right on a tree that it failed, once the states have new numbers."""
    for tree in seen.failing:
        fresh: Any = seen.call.value(Unseen(tree))
        if not isinstance(fresh, Real):
            return None
        if is_value(fresh, all_values(tree)[0]):
            return (
                "It remembers values from an earlier tree, whose states had the same numbers. "
                "A cache must start empty for each game, or have the game in its key."
            )
    return None


def best_starts_wrong(seen: Evidence) -> str | None:
    floor: Any = seen.call.value(Trial(maximum(-HUGE)))
    ceiling: Any = seen.call.value(Trial(minimum(HUGE)))
    if not all(isinstance(start, int | float | Fraction) for start in (floor, ceiling)):
        return None
    floor = -math.inf if floor == -HUGE else floor
    ceiling = math.inf if ceiling == HUGE else ceiling

    def rule(tree: Tree, node: int, step: Step) -> Value:
        if step.kind is Kind.CHANCE:
            return step.right
        return max(floor, step.right) if step.kind is Kind.MAX else min(ceiling, step.right)

    if not seen.follows(rule):
        return None
    starts = [("MAX", floor, -math.inf), ("MIN", ceiling, math.inf)]
    wrong = [f"at {show(got)} for {who}" for who, got, right in starts if got != right]
    return (
        f"Your best so far starts {listed(wrong)}, and no child may beat that. "
        "Start at minus infinity for MAX and at infinity for MIN, or at the first child's value."
    )


def fixed_weight(seen: Evidence) -> str | None:
    weight: Any = seen.call.value(Trial(chance(("1/7", 1), ("6/7", 0))))
    if not isinstance(weight, int | float | Fraction):
        return None

    def rule(tree: Tree, node: int, step: Step) -> Value:
        return weight * sum(step.values) if step.kind is Kind.CHANCE else step.right

    if not seen.follows(rule):
        return None
    return (
        f"It gives every outcome the same weight, {show(weight, fraction=True)}. "
        "Multiply by each outcome's own probability, `branch.probability`."
    )


def zero_as_nothing(seen: Evidence) -> str | None:
    """Only trees that hold a 0 go wrong, and the smallest is right once the 0 has gone."""
    if not all(0 in all_values(tree).values() for tree in seen.failing):
        return None
    tree = seen.failing[0]
    moved = Trial(tree.edit({tree.name(n): tree.utility(n) + Fraction(1, 7) for n in tree.leaves}))
    if not is_value(seen.call.value(moved), all_values(moved)[0]):
        return None
    return (
        "It goes wrong only where a value is 0, which Python counts as false. "
        "In place of a test such as `if not best`, write `if best is None`."
    )


def assumed_alternation(seen: Evidence) -> str | None:
    """The turn passes after every move, or on every level, whatever the game says."""

    def passing_after(*kinds: Kind) -> Callable[[Tree, int, Step], Value]:
        def rule(tree: Tree, node: int, step: Step) -> Value:
            if step.kind is Kind.CHANCE:
                return step.right
            passes = sum(tree.kind(above) in kinds for above in tree.ancestors(node))
            first = first_player(tree)
            return step._replace(kind=first.opponent if passes % 2 else first).right

        return rule

    advice = "Turns need not alternate: ask `game.kind(state)` who moves."
    if seen.follows(passing_after(*PLAYERS)):
        return f"It passes the turn after every move, which suits only some games. {advice}"
    if seen.follows(passing_after(*PLAYERS, Kind.CHANCE)):
        return f"It passes the turn on every level, but chance is nobody's turn. {advice}"
    return None


def stops_short(seen: Evidence) -> str | None:
    """The function never reaches the end of a long line of moves, though nothing can be pruned."""
    line = maximum(1)
    for _ in range(LONG):
        line = maximum(minimum(line))
    if not all(_skips_a_leaf(seen.call, tree) for tree in (line, seen.failing[0])):
        return None
    return "It stops before it reaches the leaves. Let any limit on the depth be a parameter."


def window_through_chance(seen: Evidence) -> str | None:
    """The function prunes, and goes wrong only where chance comes below a player."""

    def chance_below_player(tree: Tree) -> bool:
        chances = [node for node in tree.inner if tree.kind(node) is Kind.CHANCE]
        return any(tree.kind(up) in PLAYERS for node in chances for up in tree.ancestors(node))

    if not all(map(chance_below_player, seen.failing)):
        return None
    prunable = maximum(5, minimum(4, 2)), minimum(5, maximum(6, 8))
    if not any(_skips_a_leaf(seen.call, tree) for tree in prunable):
        return None
    return (
        "It prunes, and goes wrong only where chance comes below a player. An alpha-beta window "
        "does not hold there: one bad outcome may be made up for by another. "
        "Search every outcome, each with a fresh window."
    )


def _skips_a_leaf(call: Call, tree: Tree) -> bool:
    game = Unseen(tree)
    return isinstance(call.value(game), Real) and bool(game.tree.skipped)


RULES = [
    utility_of_inner_node,
    stale_cache,
    best_starts_wrong,
    fixed_weight,
    zero_as_nothing,
    assumed_alternation,
    stops_short,
    window_through_chance,
]


def find(seen: Evidence) -> Diagnosis:
    """The first bug that the evidence shows, if any."""
    for rule in RULES:
        said = rule(seen)
        if said:
            return {rule.__name__.replace("_", "-"): Finding(said)}
    return {}
