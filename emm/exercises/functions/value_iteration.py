"""Checking a value iteration, on small games that loop."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from emm.exact import show
from emm.exercises.feedback import Feedback
from emm.exercises.functions.calls import Call
from emm.exercises.functions.trials import NotALeaf, Trial, mirror
from emm.exercises.functions.verdicts import Algorithm, guess, joined, outcome, wrong
from emm.exercises.running import MAX_LINES, last_line
from emm.figures.annotations import Annotations
from emm.formats import parse
from emm.game import Branch, Kind
from emm.trees.tree import Tree

if TYPE_CHECKING:
    from emm.algorithms.solution import Solution

TOLERANCE = 0.01
UNSETTLED = (
    "Its values have not settled: another sweep would change them. "
    "Sweep until the largest change in any state, up or down, is below 0.000001."
)
STILL_ZERO = (
    "Perhaps it stops too soon: a value that falls has changed as much as one that rises. "
    "Or does a best so far start at 0, or a leaf never get its utility?"
)
# Each game is a tree, and the leaves that stand for a way back. Every loop has a way out that
# chance may take, so the values do not depend on the first guess or on the order of a sweep.
GAMES: list[tuple[str, dict[str, str]]] = [
    ("max(3, 8, 5)", {}),
    ("max(-7, -2)", {}),
    ("chance(1/4: 12, 3/4: 4)", {}),
    ("chance(1/4: 3, 1/4: 3, 1/2: 8)", {}),
    ("chance(1/2: 0, 1/2: 6)", {"A1": "A"}),
    ("chance(9/10: 0, 1/10: 10)", {"A1": "A"}),
    ("max(5, chance(2/3: 0, 1/3: 9))", {"B1": "A"}),
    ("max(5, chance(1/2: 0, 1/2: 2))", {"B1": "A"}),
    ("max(0, chance(3/4: 0, 1/4: -4))", {"B1": "B"}),
    ("max(1, max(2, min(9, chance(4/5: 0, 1/5: 7))))", {"D1": "A"}),
    ("chance(1/3: 9, 2/3: chance(1/4: -6, 3/4: 0))", {"B2": "A"}),
    ("max(chance(5/6: 0, 1/6: 8), min(6, 4))", {"B1": "B"}),
    ("max(2, chance(1/4: 12, 3/4: min(7, chance(1/3: -3, 2/3: 0))))", {"D2": "A"}),
    ("min(chance(4/5: 0, 1/5: 3), chance(1/2: 0, 1/2: 8))", {"B1": "C", "C1": "A"}),
]


class Looping:
    """A tree as a game in floats. Its states are the nodes' names, and some branches lead back."""

    def __init__(self, tree: Tree, back: dict[str, str]) -> None:
        self.tree, self.back, self.start = Trial(tree), back, tree.name(tree.start)
        self.nodes = {tree.name(node): node for node in tree.nodes}
        self.states = [name for name in self.nodes if name not in back]

    def kind(self, state: str) -> Kind:
        return self.tree.kind(self.nodes[state])

    def branches(self, state: str) -> list[Branch]:
        found = []
        for label, child, p in self.tree.branches(self.nodes[state]):
            name = self.tree.name(child)
            found.append(Branch(label, self.back.get(name, name), None if p is None else float(p)))
        return found

    def utility(self, state: str) -> float:
        return float(self.tree.utility(self.nodes[state]))


class Case(NamedTuple):
    tree: Tree
    back: dict[str, str]

    def game(self) -> Looping:
        return Looping(self.tree, self.back)

    def fault(self, call: Call) -> Feedback | None:
        from emm.algorithms.iteration import value_iteration  # numpy loads only now
        from emm.algorithms.solution import Solution

        tree, solution = self.tree, value_iteration(self.game())
        right = {tree.name(node): solution.value(tree.name(node)) for node in reversed(tree.inner)}
        result = call.value(self.game())
        if isinstance(result, Solution):
            result = {state: result.value(state) for state in right}
        if isinstance(result, Real):  # the value of the start alone
            start = tree.name(tree.start)
            result, right = {start: result}, {start: right[start]}
        if not isinstance(result, Mapping):
            return self.failed(result, solution)
        for state, value in right.items():
            got: Any = result.get(state)
            if not isinstance(got, Real):
                return self.wrong(f"has no number for the state {state}.", (), solution)
            if not abs(float(got) - value) <= TOLERANCE:
                said = f"gives {_rounded(got)} for {state}; the value is {_rounded(value)}."
                if len(tree.inner) > 1 or self.back:
                    return self.wrong(joined(said, UNSETTLED), ("not-settled",), solution)
                why = STILL_ZERO if got == 0 else guess(tree, got)
                return self.wrong(joined(said, why), (), solution)
        return None

    def failed(self, result: object, solution: Solution) -> Feedback:
        """The verdict on a run that gave no values."""
        if isinstance(result, RecursionError) and self.back:
            said = (
                "calls itself for ever, since the game loops. "
                "Look up a child's value in your table, in place of searching it."
            )
            return self.wrong(said, ("recurses-on-loop",), solution)
        if result is not None and not isinstance(result, BaseException):
            said = f"returns a {type(result).__name__}, not a dict from each state to its value."
            return self.wrong(said, (), solution)
        bugs = ("utility-of-inner-node",) if isinstance(result, NotALeaf) else ()
        return self.wrong(joined(f"{outcome(result)}.", last_line(result)), bugs, solution)

    def wrong(self, said: str, bugs: tuple[str, ...], solution: Solution) -> Feedback:
        tree = self.tree
        shown = Annotations(
            notes={node: _rounded(solution.value(tree.name(node))) for node in tree.inner},
            payoffs={tree.find(leaf): f"back to {state}" for leaf, state in self.back.items()},
        )
        return wrong(tree, f"On the game below, your function {said}", bugs, shown)


def _rounded(value: Any) -> str:
    return show(round(float(value), 3))


@cache
def cases() -> list[Case]:
    """Each game, and the same as the other player sees it."""
    trees = [(parse(text), back) for text, back in GAMES]
    return [Case(side, back) for tree, back in trees for side in (tree, mirror(tree))]


ALGORITHM = Algorithm(
    cases,
    usual=["game", "states"],
    others=["state"],
    needs=[{"game"}],
    praise=f"Your function is right, to within {TOLERANCE}, on all {{}} games.",
    max_lines=10 * MAX_LINES,  # enough for ten thousand sweeps
)
