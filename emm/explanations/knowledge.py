"""What a search knows of each node so far, with the arithmetic behind every bound."""

from collections.abc import Sequence
from math import inf

from emm.algorithms.expectation import Interval
from emm.exact import show
from emm.figures.annotations import UNKNOWN
from emm.game import Kind, Value
from emm.prose import factor, weighted_sum
from emm.trees.tree import Tree

LOW, HIGH = 0, 1  # the ends of an interval


class Knowledge:
    """The interval that holds each node's value. Until more is known, that is the bounds."""

    def __init__(self, tree: Tree, bounds: Interval) -> None:
        self.tree, self.bounds = tree, bounds
        self.intervals: dict[int, Interval] = {}

    def __getitem__(self, node: int) -> Interval:
        return self.intervals.get(node, self.bounds)

    def terms(self, node: int) -> list[int]:
        """The children that count towards a node's value."""
        return [child for child in self.tree.children(node) if self.tree.probability(child) != 0]

    def backed_up(self, node: int, end: int) -> tuple[str, Value]:
        """One end of a node's interval, from that end of each child's: the sum, and its result."""
        kind, children = self.tree.kind(node), self.terms(node)
        values = [self[child][end] for child in children]
        if kind is not Kind.CHANCE:
            best = max(values) if kind is Kind.MAX else min(values)
            return f"{kind}({', '.join(map(show, values))})", best
        weights = self._weights(children)
        total = sum(p * value for p, value in zip(weights, values))
        if _equally_likely(weights):
            return f"({' + '.join(map(factor, values))})/{len(values)}", total
        return weighted_sum(weights, values), total

    def from_children(self, node: int) -> Interval:
        """A node's interval, from what is known of its children."""
        _, low = self.backed_up(node, LOW)
        _, high = self.backed_up(node, HIGH)
        return low, high

    def working(self, node: int) -> list[str]:
        """Where a node's interval comes from."""
        lows, low = self.backed_up(node, LOW)
        highs, high = self.backed_up(node, HIGH)
        name = self.tree.name(node)
        if lows == highs:
            return [f"{name} = {lows} = {show(low)}."]
        lowest = f"With each unknown at its lowest, {name} = {lows} = {show(low)}."
        highest = f"With each unknown at its highest, {name} = {highs} = {show(high)}."
        has_low, has_high = self._worth_saying(node)
        if has_low == has_high or low == high:
            return [lowest, highest]
        return [lowest] if has_low else [highest]

    def needed(self, child: int, end: int, target: Value) -> tuple[str, Value]:
        """What one outcome must be, to bring its chance node to one `end` of that node's window.

        The other outcomes help all that they can, so they stand at the opposite end.
        """
        outcomes = self.terms(self.tree.parent(child))
        others = [outcome for outcome in outcomes if outcome != child]
        values = [self[other][HIGH if end == LOW else LOW] for other in others]
        weights = self._weights(others)
        p: Value = self.tree.probability(child)
        result = (target - sum(weight * value for weight, value in zip(weights, values))) / p
        if _equally_likely([p, *weights]):
            terms = [f"{len(outcomes)} × {factor(target)}", *map(factor, values)]
            return " − ".join(terms), result
        products = [weighted_sum([weight], [value]) for weight, value in zip(weights, values)]
        return f"({' − '.join([show(target), *products])}) ÷ ({show(p, fraction=True)})", result

    def note(self, node: int) -> str:
        """For the node's box."""
        low, high = map(show, self[node])
        ways = {
            "exact": low,
            "both": f"{low} to {high}",
            "low": f"≥ {low}",
            "high": f"≤ {high}",
            "neither": UNKNOWN,
        }
        return ways[self._ends_known(node)]

    def claim(self, node: int) -> str:
        """The same in words."""
        low, high = map(show, self[node])
        ways = {
            "exact": f"exactly {low}",
            "both": f"between {low} and {high}",
            "low": f"at least {low}",
            "high": f"at most {high}",
            "neither": "still unknown",
        }
        return f"{self.tree.name(node)} is {ways[self._ends_known(node)]}"

    def _ends_known(self, node: int) -> str:
        if self[node][LOW] == self[node][HIGH]:
            return "exact"
        has_low, has_high = self._worth_saying(node)
        if has_low:
            return "both" if has_high else "low"
        return "high" if has_high else "neither"

    def _worth_saying(self, node: int) -> tuple[bool, bool]:
        """For each end. A player's bound that every leaf shares is no news."""
        floor, ceiling = (-inf, inf) if self.tree.kind(node) is Kind.CHANCE else self.bounds
        return self[node][LOW] > floor, self[node][HIGH] < ceiling

    def _weights(self, outcomes: Sequence[int]) -> list[Value]:
        return [self.tree.probability(outcome) for outcome in outcomes]


def _equally_likely(weights: Sequence[Value]) -> bool:
    return len(weights) > 1 and len(set(weights)) == 1
