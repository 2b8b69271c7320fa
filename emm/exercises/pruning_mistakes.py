"""Pruning as students get it wrong: the leaves that each usual mistake skips."""

from math import inf

from emm.algorithms.expectation import Interval
from emm.exercises.diagnosis import Diagnosis, Finding
from emm.game import Kind, Value
from emm.trees.tree import Tree

SAID = {
    "tie-not-cut": "You searched on after a tie. A move that can at best equal an earlier one "
    "is cut too.",
    "window-through-chance": "You passed α and β unchanged through a chance node. One poor "
    "outcome does not rule the node out, as the others may make up for it.",
    "parent-bound-only": "You compared each node with its parent alone. α and β are passed all "
    "the way down, so a move found several levels up can cause a cut.",
    "chance-not-cut": "You cut only where plain alpha-beta does. Star1 also uses the bounds, to "
    "give up on a chance node before it has seen every outcome.",
}
IN_ALPHA_BETA = ["tie-not-cut", "window-through-chance", "parent-bound-only"]
IN_STAR1 = ["tie-not-cut", "window-through-chance", "chance-not-cut"]


def mistaken_skips(tree: Tree, bounds: Interval | None) -> dict[str, list[str]]:
    """For each usual mistake, the names of the leaves that it skips."""
    return {
        mistake: [tree.name(leaf) for leaf in skipped_by(mistake, tree, bounds)]
        for mistake in (IN_STAR1 if bounds else IN_ALPHA_BETA)
    }


def diagnose_skips(tree: Tree, bounds: Interval | None, named: set[str]) -> Diagnosis:
    """The mistakes that skip just the leaves that a student named."""
    return {
        mistake: Finding(SAID[mistake])
        for mistake, skipped in mistaken_skips(tree, bounds).items()
        if set(skipped) == named
    }


def skipped_by(mistake: str, tree: Tree, bounds: Interval | None) -> list[int]:
    """The leaves that Star1 skips with this mistake or, given no bounds, that alpha-beta does."""
    if mistake == "chance-not-cut":
        bounds = None
    floor, ceiling = bounds or (-inf, inf)
    seen = set()

    def closed(alpha: Value, beta: Value) -> bool:
        return bool(alpha > beta if mistake == "tie-not-cut" else alpha >= beta)

    def search(node: int, alpha: Value, beta: Value) -> Value:
        if tree.kind(node) is Kind.LEAF:
            seen.add(node)
            return tree.utility(node)
        alpha, beta = max(alpha, floor), min(beta, ceiling)
        if tree.kind(node) is Kind.MAX:
            return max_value(node, alpha, beta)
        if tree.kind(node) is Kind.MIN:
            return min_value(node, alpha, beta)
        return chance_value(node, alpha, beta)

    def max_value(node: int, alpha: Value, beta: Value) -> Value:
        best = -inf
        for child in tree.children(node):
            window = (best, inf) if mistake == "parent-bound-only" else (alpha, beta)
            best = max(best, search(child, *window))
            alpha = max(alpha, best)
            if closed(alpha, beta):
                break
        return best

    def min_value(node: int, alpha: Value, beta: Value) -> Value:
        best = inf
        for child in tree.children(node):
            window = (-inf, best) if mistake == "parent-bound-only" else (alpha, beta)
            best = min(best, search(child, *window))
            beta = min(beta, best)
            if closed(alpha, beta):
                break
        return best

    def chance_value(node: int, alpha: Value, beta: Value) -> Value:
        total, rest = 0, 1  # the sum so far, and the probability still to come
        for _, child, p in tree.branches(node):
            if p == 0:
                continue
            rest -= p
            if mistake == "window-through-chance":
                window = alpha, beta
            elif bounds:
                window = (alpha - total - rest * ceiling) / p, (beta - total - rest * floor) / p
            else:
                window = -inf, inf
            total += p * search(child, *window)
            if bounds and closed(alpha, total + rest * ceiling):
                return total + rest * ceiling
            if bounds and closed(total + rest * floor, beta):
                return total + rest * floor
        return total

    search(tree.start, floor, ceiling)
    return [leaf for leaf in tree.leaves if leaf not in seen]
