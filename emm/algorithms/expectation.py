"""What is known of a chance node's value while some of its outcomes are still unknown."""

from collections.abc import Sequence
from math import inf

from emm.game import Value

Interval = tuple[Value, Value]


class Expectation:
    """Two weighted sums: one with each outcome at its lowest, and one with each at its highest."""

    def __init__(
        self, weights: Sequence[Value], bounds: Interval, alpha: Value, beta: Value
    ) -> None:
        self.weights, self.alpha, self.beta = weights, alpha, beta
        self.floor, self.ceiling = bounds
        self.lows, self.highs = _Sum(weights, self.floor), _Sum(weights, self.ceiling)
        self.can_fail_low, self.can_fail_high = alpha > self.floor, beta < self.ceiling

    def window(self, i: int) -> Interval:
        """Where outcome `i` must lie for the sum to have a hope of lying in its own window."""
        alpha, beta, p = self.floor, self.ceiling, self.weights[i]
        if self.can_fail_low:
            alpha = max(alpha, (self.alpha - self.highs.without(i)) / p)
        if self.can_fail_high:
            beta = min(beta, (self.beta - self.lows.without(i)) / p)
        return alpha, beta

    def narrow(self, i: int, found: Interval, window: Interval) -> Interval | None:
        """Take in what was `found` of outcome `i`. If that settles the node, give its interval."""
        lows, highs, (low, high) = self.lows, self.highs, found
        exact = low == high
        lows.set(i, low if exact else max(low, lows.values[i]))
        highs.set(i, high if exact else min(high, highs.values[i]))
        if lows.values == highs.values:
            total = lows.afresh()
            return total, total
        if highs.total <= self.alpha or lows.total >= self.beta:
            return lows.total, highs.total
        return None if exact else self._despite_rounding(found, window)

    def _despite_rounding(self, found: Interval, window: Interval) -> Interval | None:
        """An outcome outside its window puts the sum outside its own, whatever floats may say."""
        if found[1] <= window[0]:
            return self.lows.total, self.alpha
        if found[0] >= window[1]:
            return self.beta, self.highs.total
        return None


class _Sum:
    """A weighted sum whose values change one at a time, and may be infinite."""

    def __init__(self, weights: Sequence[Value], start: Value) -> None:
        self.weights = weights
        self.values = [start] * len(weights)
        self.infinity = start if abs(start) == inf else None
        self.infinite = len(weights) if self.infinity else 0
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
