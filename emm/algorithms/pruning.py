"""The search engine: alpha-beta at players' nodes, Ballard's Star1 and Star2 at chance nodes.

A search of a node returns an interval (low, high) that holds its value. The interval is a
single point unless the value lies outside the window (alpha, beta), where it cannot matter:
then high <= alpha, or low >= beta.
"""

import time
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain
from math import inf
from typing import Literal, NamedTuple

from emm.algorithms.checked import Checked, is_number, refusal, unhashable
from emm.errors import quote
from emm.exact import show
from emm.game import Branch, Kind, State, Value

Interval = tuple[Value, Value]
MAX, MIN, CHANCE, LEAF = Kind


class Event(NamedTuple):
    """One thing that the engine did, for a step-through to replay."""

    what: Literal["enter", "leaf", "probe", "narrow", "leave"]
    state: State
    interval: Interval
    window: Interval


class OutOfTime(Exception):
    """The deadline passed."""


class Engine:
    def __init__(
        self, game: Checked, evaluate: Callable[[State], Value] | None, prune: str, bounds: Interval
    ) -> None:
        self.game, self.evaluate, self.bounds = game, evaluate, bounds
        self.prunes, self.probes = prune != "none", prune == "star2"
        self.table: dict[tuple[State, float], Interval] = {}  # by state and remaining depth
        self.best: dict[State, Branch] = {}  # the move that did best last time
        self.path: set[tuple[State, float]] = set()
        self.visited = self.leaves = 0
        self.floats = self.estimated = False
        self.deadline = inf
        self.watch: Callable[[Event], None] | None = None

    def search(self, state: State, depth: float, alpha: Value, beta: Value) -> Interval:
        """Search any node."""
        key = state, depth
        try:
            known = self.table.get(key)
        except TypeError:
            raise unhashable(state) from None
        if known is None:
            self.visited += 1
        elif known[0] == known[1] or known[1] <= alpha or known[0] >= beta:
            return known
        kind = self.game.kind(state)
        if kind == LEAF or depth == 0:
            self.leaves += 1
            self.estimated |= kind != LEAF
            value = self.score(state, kind)
            if self.watch:
                self.watch(Event("leaf", state, (value, value), (alpha, beta)))
            return value, value

        if key in self.path:
            cause = (
                "the game can return here, in a cycle; give search a depth, or use value_iteration"
            )
            raise refusal(state, cause)
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if not self.prunes:
            alpha, beta = -inf, inf
        if self.watch:
            self.watch(Event("enter", state, self.bounds, (alpha, beta)))
        self.path.add(key)
        if kind == CHANCE:
            found = self.chance(state, depth, alpha, beta)
        else:
            found = self.player(state, kind, depth, alpha, beta)
        self.path.remove(key)
        if known and found[0] != found[1]:
            found = max(found[0], known[0]), min(found[1], known[1])
        self.table[key] = found
        if self.watch:
            self.watch(Event("leave", state, found, (alpha, beta)))
        return found

    def score(self, state: State, kind: Kind) -> Value:
        """A leaf's utility, or any other state's estimate."""
        if kind == LEAF:
            value = self.game.utility(state)
        elif self.evaluate:
            value = self.evaluate(state)
            if not is_number(value):
                raise refusal(state, f"its estimate is {quote(value)}, which is not a number")
        else:
            raise refusal(state, "the depth ran out here; pass evaluate= to estimate it")
        if type(value) is float and not self.floats:
            self.floats, self.bounds = True, (float(self.bounds[0]), float(self.bounds[1]))
        if not self.bounds[0] <= value <= self.bounds[1]:
            span = " to ".join(map(show, self.bounds))
            raise refusal(state, f"its value {value} is outside the bounds, {span}; widen them")
        return value

    def reorders(self, depth: float) -> bool:
        """Whether sorting a node's moves is likely to save more than it costs."""
        return self.prunes and self.evaluate is not None and depth > 1

    def moves(self, state: State, kind: Kind, depth: float) -> Iterable[Branch]:
        """A player's moves, the most promising first. Just above the leaves, they stay lazy."""
        if not self.reorders(depth):
            return self.game.moves(state)
        moves = sorted(
            self.game.moves(state),
            key=lambda m: self.score(m.state, self.game.kind(m.state)),
            reverse=kind == MAX,
        )
        best = self.best.get(state)
        return chain([best], (move for move in moves if move != best)) if best else moves

    def player(self, state: State, kind: Kind, depth: float, alpha: Value, beta: Value) -> Interval:
        """Alpha-beta."""
        best = None
        low = high = -inf if kind is MAX else inf
        moves = iter(self.moves(state, kind, depth))
        for move in moves:
            if kind is MAX:
                a, b = self.search(move.state, depth - 1, low if low > alpha else alpha, beta)
                if a > low or best is None:
                    low, best = a, move
                high = b if b > high else high
                cut = low >= beta
            else:
                a, b = self.search(move.state, depth - 1, alpha, high if high < beta else beta)
                if b < high or best is None:
                    high, best = b, move
                low = a if a < low else low
                cut = high <= alpha
            if self.watch or cut:
                so_far = (low, self.bounds[1]) if kind is MAX else (self.bounds[0], high)
                if self.watch:
                    self.watch(Event("narrow", state, so_far, (alpha, beta)))
                if cut and next(moves, None):
                    low, high = so_far
                    break
        assert best is not None, "the view refuses a state with no moves"
        self.best[state] = best
        return low, high

    def chance(self, state: State, depth: float, alpha: Value, beta: Value) -> Interval:
        """Star1: stop once the outcomes not yet seen cannot bring the sum into the window."""
        branches, floats = self.game.outcomes(state)
        weights = floats if self.floats else [_exact(branch.probability) for branch in branches]
        outcomes = [(p, branch.state) for p, branch in zip(weights, branches) if p]
        floor, ceiling = self.bounds
        if alpha <= floor and beta >= ceiling and not self.watch:  # nothing could be cut
            total = 0
            for p, child in outcomes:
                total += p * self.search(child, depth, floor, ceiling)[0]
            return total, total

        lows, highs = _Sum(outcomes, floor), _Sum(outcomes, ceiling)
        # Star2: first try one move below each outcome. That is cheap, and often enough.
        probing = self.probes and (alpha > floor or beta < ceiling)
        for probe in (True, False) if probing else (False,):
            for i, (p, child) in enumerate(outcomes):
                a = max(floor, (alpha - highs.without(i)) / p if alpha > floor else floor)
                b = min(ceiling, (beta - lows.without(i)) / p if beta < ceiling else ceiling)
                if not probe:
                    low, high = self.search(child, depth, a, b)
                elif found := self.probe(child, depth, a, b, alpha > floor, beta < ceiling):
                    low, high = found
                else:
                    continue
                lows.set(i, max(low, lows.values[i]) if low != high else low)
                highs.set(i, min(high, highs.values[i]) if low != high else high)
                if self.watch:
                    self.watch(Event("narrow", state, (lows.total, highs.total), (alpha, beta)))
                if lows.values == highs.values:
                    return (total := lows.afresh()), total
                # The second tests follow from the first, but for rounding in floats.
                if highs.total <= alpha or (low != high and high <= a):
                    return lows.total, min(alpha, highs.total)
                if lows.total >= beta or (low != high and low >= b):
                    return max(beta, lows.total), highs.total
        raise AssertionError("every outcome was either exact or cut")

    def probe(
        self, state: State, depth: float, alpha: Value, beta: Value, below: bool, above: bool
    ) -> Interval | None:
        """Bound a player's node by its first move, if a cut `below` or `above` could follow."""
        kind = self.game.kind(state)
        if not ((kind == MIN and below) or (kind == MAX and above)):
            return None
        move = next(iter(self.moves(state, kind, depth)))
        floor, ceiling = self.bounds
        window = (floor, beta) if kind == MAX else (alpha, ceiling)
        low, high = self.search(move.state, depth - 1, *window)
        self.table.setdefault((move.state, depth - 1), (low, high))  # a leaf is not kept otherwise
        found = (low, ceiling) if kind == MAX else (floor, high)
        if self.watch:
            self.watch(Event("probe", state, found, window))
        return found


class _Sum:
    """A weighted sum whose values change one at a time, and may be infinite."""

    def __init__(self, outcomes: list[tuple[Value, State]], start: Value) -> None:
        self.weights = [p for p, _ in outcomes]
        self.values = [start] * len(outcomes)
        self.infinity = start if abs(start) == inf else None
        self.infinite = len(outcomes) if self.infinity else 0
        self.finite = 0 if self.infinity else start

    @property
    def total(self) -> Value:
        return self.infinity if self.infinite else self.finite

    def without(self, i: int) -> Value:
        if self.values[i] == self.infinity:
            return self.infinity if self.infinite > 1 else self.finite
        return self.infinity if self.infinite else self.finite - self.weights[i] * self.values[i]

    def set(self, i: int, value: Value) -> None:
        old, self.values[i] = self.values[i], value
        if value != old:
            self.infinite -= old == self.infinity
            self.finite += self.weights[i] * (value if old == self.infinity else value - old)

    def afresh(self) -> Value:
        """The total, free of the rounding that the running one has gathered."""
        return sum(p * value for p, value in zip(self.weights, self.values))


def _exact(probability: Value) -> Value:
    return Fraction(probability) if type(probability) is int else probability
