"""Mistakes. Each is a wrong rule for backing up one node.

A rule yields every way that it could go at a node: the value; an explanation in the
student's own numbers, which does not give the right value away; and the branches to light up.
It yields nothing at a node that it does not concern.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from emm.algorithms.backing_up import back_up
from emm.exact import show
from emm.game import Branch, Kind, Value
from emm.prose import factor, listed, weighted_sum
from emm.trees.tree import Tree


class Step(NamedTuple):
    """One node, about to be backed up."""

    kind: Kind
    branches: list[Branch]
    values: list[Value]
    chances_above: int

    @classmethod
    def at(cls, tree: Tree, node: int, values: Mapping[int, Value]) -> "Step":
        branches = tree.branches(node)
        chances = sum(tree.kind(above) is Kind.CHANCE for above in tree.ancestors(node))
        return cls(tree.kind(node), branches, [values[b.state] for b in branches], chances)

    @property
    def right(self) -> Value:
        return back_up(self.kind, self.branches, self.values)

    @property
    def weights(self) -> list[Value]:
        return [branch.probability for branch in self.branches]

    def leading_to(self, *values: Value) -> list[Branch]:
        return [branch for branch, value in zip(self.branches, self.values) if value in values]


class Way(NamedTuple):
    """One way for a rule to go wrong at a node."""

    value: Value
    said: str
    branches: list[Branch]  # those that it concerns


Ways = Iterator[Way]


class Mistake(NamedTuple):
    title: str  # in plain words, for students
    ways: Callable[[Step], Ways]
    slip: bool  # made once, by accident, where the others are believed and made everywhere


MISTAKES: dict[str, Mistake] = {}


def mistake(*kinds: Kind, slip: bool = False) -> Callable[[Callable[[Step], Ways]], Mistake]:
    """List a rule as a mistake at nodes of these kinds. Its docstring is its title."""

    def register(rule: Callable[[Step], Ways]) -> Mistake:
        def ways(step: Step) -> Ways:
            return rule(step) if step.kind in kinds else iter(())

        name = rule.__name__.replace("_", "-")
        MISTAKES[name] = Mistake((rule.__doc__ or name).rstrip("."), ways, slip)
        return MISTAKES[name]

    return register


def _added(step: Step) -> str:
    return " + ".join(map(factor, step.values))


THIRDS = (
    "The three tosses are not equally likely. One of each can fall in two ways, HT and TH, "
    "so it is twice as likely as HH or TT."
)
TWO_COINS = [Fraction(1, 4), Fraction(1, 4), Fraction(1, 2)]


@mistake(Kind.CHANCE)
def unweighted(step: Step) -> Ways:
    """Took an unweighted average, ignoring the probabilities."""
    coins = sorted(step.weights) == TWO_COINS and any(
        b.label.upper() == "HH" for b in step.branches
    )
    advice = THIRDS if coins else "Multiply each child by its own probability, then add."
    count = len(step.values)
    said = f"you took the plain average, ({_added(step)}) / {count}. {advice}"
    yield Way(sum(step.values) / count, said, step.branches)


@mistake(Kind.CHANCE)
def divided_again(step: Step) -> Ways:
    """Divided the weighted sum by the number of outcomes."""
    count, terms = len(step.values), weighted_sum(step.weights, step.values)
    advice = "The probabilities have already done the averaging."
    said = f"you worked out {terms}, then divided by {count}. {advice}"
    yield Way(step.right / count, said, step.branches)


@mistake(Kind.CHANCE)
def summed(step: Step) -> Ways:
    """Added the children without weighting them."""
    advice = "Only one of them will happen, so multiply each by its probability first."
    yield Way(sum(step.values), f"you added the children, {_added(step)}. {advice}", step.branches)


@mistake(Kind.CHANCE)
def most_likely(step: Step) -> Ways:
    """Took the most likely outcome alone."""
    for branch, value in zip(step.branches, step.values):
        if branch.probability == max(step.weights):
            said = f"you took the most likely outcome, {show(value)}. The others count too."
            yield Way(value, said, [branch])


@mistake(Kind.CHANCE)
def chance_as_min(step: Step) -> Ways:
    """Treated chance as an opponent."""
    worst = min(step.values)
    said = f"you took the smallest child, {show(worst)}. Chance is not against you: weigh all."
    yield Way(worst, said, step.leading_to(worst))


@mistake(Kind.CHANCE)
def chance_as_max(step: Step) -> Ways:
    """Treated chance as a move of your own."""
    best = max(step.values)
    said = f"you took the largest child, {show(best)}. Nobody picks the outcome: weigh all."
    yield Way(best, said, step.leading_to(best))


@mistake(Kind.CHANCE)
def rounded_early(step: Step) -> Ways:
    """Rounded the probabilities before multiplying."""
    if all((100 * weight).denominator == 1 for weight in step.weights):
        return
    for nudge, scale in product([Fraction(1, 2), 0], [100, 1000, 10_000]):  # rounded, or cut short
        rounded = [Fraction(int(weight * scale + nudge), scale) for weight in step.weights]
        advice = "Keep them as fractions, and round only the answer."
        said = f"you rounded the probabilities to {listed([*map(show, rounded)])}. {advice}"
        yield Way(sum(p * value for p, value in zip(rounded, step.values)), said, step.branches)


@mistake(Kind.CHANCE)
def complement(step: Step) -> Ways:
    """Used 1 − p in place of p."""
    if len(step.values) == 2:
        terms = weighted_sum(step.weights[::-1], step.values)
        said = f"you worked out {terms}, which gives each child the other's probability."
        yield Way(sum(step.values) - step.right, said, step.branches)


@mistake(Kind.CHANCE, Kind.MAX, Kind.MIN, slip=True)
def dropped_sign(step: Step) -> Ways:
    """Lost a minus sign."""
    negatives = [value for value in step.values if value < 0]
    for lost in [negatives, *([value] for value in negatives)] if negatives else []:
        unsigned = [abs(value) if value in lost else value for value in step.values]
        said = f"you lost the minus sign of {' and '.join(map(show, lost))}."
        yield Way(step._replace(values=unsigned).right, said, step.leading_to(*lost))


@lru_cache(4096, typed=True)  # marking a class meets the same few terms thousands of times
def _left_out(probability: Value, value: Value) -> tuple[Value, str]:
    return probability * value, f"you left out the term {weighted_sum([probability], [value])}."


@mistake(Kind.CHANCE, slip=True)
def dropped_outcome(step: Step) -> Ways:
    """Left an outcome out of the sum."""
    right = step.right
    for branch, value in zip(step.branches, step.values):
        term, said = _left_out(branch.probability, value)
        yield Way(right - term, said, [branch])


@mistake(Kind.MAX, Kind.MIN)
def players_swapped(step: Step) -> Ways:
    """Mixed up MAX and MIN."""
    value, word = (
        (min(step.values), "smallest") if step.kind is Kind.MAX else (max(step.values), "largest")
    )
    said = f"you took the {word} child, {show(value)}, but it is {step.kind.name}'s turn."
    yield Way(value, said, step.leading_to(value))


@mistake(Kind.MAX, Kind.MIN)
def turn_flipped(step: Step) -> Ways:
    """Counted a chance node as a turn, and so swapped MAX and MIN below it."""
    if step.chances_above:
        value, said, taken = next(players_swapped.ways(step))
        said += " The chance node above is nobody's turn: go by this node's shape."
        yield Way(value if step.chances_above % 2 else step.right, said, taken)  # flips may cancel
        yield Way(value, said, taken)


# These change which leaves a search looks at, so they have no wrong way to back up a node.
IN_PRUNING = {
    "tie-not-cut": "Did not cut on a tie",
    "window-through-chance": "Passed α and β unchanged through a chance node",
    "parent-bound-only": "Used only the parent's bound, and missed a deep cut-off",
    "chance-not-cut": "Did not use the bounds to cut at a chance node",
}
MISTAKES |= {name: Mistake(said, lambda step: iter(()), False) for name, said in IN_PRUNING.items()}
