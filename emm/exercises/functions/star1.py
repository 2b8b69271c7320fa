"""Checking a Star1: its value, and the leaves that it asks for."""

from fractions import Fraction
from functools import cache
from math import inf
from numbers import Real
from operator import le, lt
from typing import NamedTuple

from emm.algorithms.backing_up import all_values
from emm.exact import show
from emm.exercises.feedback import Feedback
from emm.exercises.functions.calls import Call, is_value
from emm.exercises.functions.trials import Fresh, mirror, trials
from emm.exercises.functions.verdicts import Algorithm, guess, joined, outcome, wrong
from emm.exercises.running import last_line
from emm.figures.annotations import Annotations
from emm.formats import parse
from emm.game import Kind, Value
from emm.prose import listed
from emm.trees.tree import Tree

# Cuts that random trees seldom offer. Each is also tried with the players' places changed.
CUTS = [
    "max(8, chance(3/4: 1, 1/4: 9))",  # on the first outcome
    "max(8, chance(1/4: 5, 1/2: 4, 1/4: 9))",  # on the sum so far
    "max(7, chance(1/4: 9, 3/4: min(2, 8)))",  # inside an outcome, by its own window
    "max(3, chance(1/2: 1, 1/2: min(4, 9)))",  # by a window narrower than its parent's
    "max(8, chance(1/4: 9, 3/4: chance(2/3: 1, 1/3: 6)))",  # through two chance nodes
    "max(8, min(9, chance(3/4: 1, 1/4: 7)))",  # by an alpha from further up
    "max(5, min(max(min(2, 7), 8), 9))",
]


class Watched(Fresh):
    """A tree that notes which leaves are asked for. No leaf quite reaches its bounds."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self.bounds = tree.bounds[0] - 1, tree.bounds[1] + 1
        self.asked: set[int] = set()

    def utility(self, node: int) -> Fraction:
        self.asked.add(node)
        return super().utility(node)


def leaves_needed(tree: Tree, eager: bool) -> set[int]:
    """The leaves that Star1 asks for, at the two extremes of how it may be written.

    The eager one cuts on a tie, and is fail-soft. The other does not, and is fail-hard.
    """
    game, below = Watched(tree), le if eager else lt
    low, high = game.bounds

    def search(node: int, alpha: Value, beta: Value) -> Value:
        kind = game.kind(node)
        if kind is Kind.LEAF:
            return game.utility(node)
        most, least, total, rest = -inf, inf, Fraction(0), Fraction(1)
        for _, child, p in game.branches(node):
            if kind is Kind.MAX:
                value = most = max(most, search(child, max(alpha, most), beta))
                cut = below(beta, value)
            elif kind is Kind.MIN:
                value = least = min(least, search(child, alpha, min(beta, least)))
                cut = below(value, alpha)
            else:
                rest -= p
                a, b = (alpha - total - rest * high) / p, (beta - total - rest * low) / p
                found = search(child, a, b)
                total += p * found
                value = total + rest * (high if below(found, a) else low)
                cut = below(found, a) or below(b, found)
            if cut:
                break
        return value if eager else min(max(value, alpha), beta)

    search(game.start, -inf, inf)
    return game.asked


class Case(NamedTuple):
    tree: Tree
    needed: set[int]  # every leaf, if right versions of Star1 would differ

    def game(self) -> Watched:
        return Watched(self.tree)

    def fault(self, call: Call) -> Feedback | None:
        tree, game, right = self.tree, self.game(), all_values(self.tree)[self.tree.start]
        got = call.value(game)
        low, high = map(show, game.bounds)
        said = f"On the tree below, with leaves known to lie between {low} and {high}, "
        said += f"your function {outcome(got)}"
        said += ", which is right." if is_value(got, right) else f"; the value is {show(right)}."
        if isinstance(got, Real) and game.asked and (why := self.unsound(game)):
            return wrong(tree, joined(said, why), ("unsound-pruning",), self.dimmed(game.asked))
        if not is_value(got, right):
            why = joined(last_line(got), self.misreckoned(game, got))
            return wrong(tree, joined(said, why), (), self.dimmed(set(tree.leaves)))
        if not game.asked:
            why = "But it never calls `game.utility`, so its leaves cannot be counted."
            return wrong(tree, joined(said, why), (), self.dimmed(self.needed))
        if len(game.asked) > len(self.needed):
            bug, why = self.missed_cut(call, game.asked)
            count = f"But it asks for {len(game.asked)} leaves, and Star1 for {len(self.needed)}."
            return wrong(tree, joined(said, count, why), (bug,), self.dimmed(self.needed))
        return None

    def unsound(self, game: Watched) -> str:
        """Why the leaves that were skipped could have changed the value, if they could."""
        skipped = [self.tree.name(leaf) for leaf in self.tree.leaves if leaf not in game.asked]
        ends = [self.tree.edit(dict.fromkeys(skipped, bound)) for bound in game.bounds]
        least, most = (all_values(end)[end.start] for end in ends)
        if least == most:
            return ""
        return (
            f"It prunes too much: it skips {listed(skipped)}, when for all it has seen the value "
            f"could be anything from {show(least)} to {show(most)}. Cut only when no value "
            "between the bounds, at any leaf that is left, could change the choice."
        )

    def misreckoned(self, game: Watched, got: object) -> str:
        if isinstance(got, Real) and len(game.asked) < len(self.tree.leaves):
            return "Its cuts are safe here, so see what a node returns when it is cut short."
        return guess(self.tree, got)

    def missed_cut(self, call: Call, asked: set[int]) -> tuple[str, str]:
        """The bug behind the first leaf that was asked for needlessly, and some advice."""
        if not any(case.prunes(call) for case in cases()):
            return "no-pruning", "It prunes on none of the trees: leave each loop once you can."
        tree = self.tree
        leaf = next(leaf for leaf in tree.leaves if leaf in asked - self.needed)
        node = next(up for up in tree.ancestors(leaf) if self.needed & set(tree.walk(up)))
        said = f"{tree.name(node)} can stop before {tree.name(leaf)}."
        if tree.kind(node) is Kind.CHANCE:
            advice = "Cut as soon as the unseen outcomes cannot bring the sum into the window."
            return "missed-chance-cut", joined(said, advice)
        if any(tree.kind(up) is Kind.CHANCE for up in tree.ancestors(node)):
            advice = "Work out a window for each outcome, and hand it down."
            return "missed-cut-below-chance", joined(said, advice)
        return "missed-player-cut", joined(said, "MAX and MIN cut just as in alpha-beta.")

    def prunes(self, call: Call) -> bool:
        game = self.game()
        return isinstance(call.value(game), Real) and len(game.asked) < len(self.tree.leaves)

    def dimmed(self, asked: set[int]) -> Annotations:
        """The tree with its leaves named, and all that leads to none of these dimmed."""
        unseen = [node for node in self.tree.nodes if not asked & set(self.tree.walk(node))]
        return Annotations(unseen=unseen, name_leaves=True)


@cache
def cases() -> list[Case]:
    cuts = [parse(text) for text in CUTS]
    found = []
    for tree in sorted([*trials(chance=True), *cuts, *map(mirror, cuts)], key=_size):
        fewest, most = leaves_needed(tree, eager=True), leaves_needed(tree, eager=False)
        found.append(Case(tree, fewest if fewest == most else set(tree.leaves)))
    return found


def _size(tree: Tree) -> int:
    return len(tree.nodes)


ALGORITHM = Algorithm(
    cases,
    usual=["game", "state", "-inf", "inf", "low", "high"],
    others=["bounds"],
    needs=[{"game", "low", "high"}, {"game", "bounds"}],
    praise="Your function is right on all {} trees, and skips the leaves that Star1 should.",
)
