"""What is known of a chance node's value while some of its outcomes are still unknown."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, lcm

from emm.game import Value

Interval = tuple[Value, Value]


class Expectation:
    """Two weighted sums: one with each outcome at its lowest, and one with each at its highest.

    Both are kept multiplied by the probabilities' common denominator. Most of the arithmetic is
    then on whole numbers, which are many times as quick as fractions.
    """

    def __init__(
        self, probabilities: Sequence[Value], bounds: Interval, alpha: Value, beta: Value
    ) -> None:
        self.weights, self.scale = _over_common_denominator(probabilities)
        self.alpha, self.beta = alpha, beta
        self.floor, self.ceiling = map(_whole, bounds)
        self.too_low = _whole(_whole(alpha) * self.scale)
        self.too_high = _whole(_whole(beta) * self.scale)
        self.lows = _Sum(self.weights, self.scale, self.floor)
        self.highs = _Sum(self.weights, self.scale, self.ceiling)
        self.can_fail_low = alpha > self.floor
        self.can_fail_high = beta < self.ceiling

    def window(self, i: int) -> Interval:
        """Where outcome `i` must lie for the sum to have a hope of lying in its own window."""
        alpha, beta = self.floor, self.ceiling
        weight = self.weights[i]
        if self.can_fail_low:
            others = self.highs.without(i)
            if self.too_low > others + weight * alpha:
                alpha = _divided(self.too_low - others, weight)
        if self.can_fail_high:
            others = self.lows.without(i)
            if self.too_high < others + weight * beta:
                beta = _divided(self.too_high - others, weight)
        return alpha, beta

    def narrow(self, i: int, found: Interval, window: Interval) -> Interval | None:
        """Take in what was `found` of outcome `i`. If that settles the node, give its interval."""
        lows, highs = self.lows, self.highs
        low, high = _whole(found[0]), _whole(found[1])
        exact = low == high
        lows.set(i, low if exact else max(low, lows.values[i]))
        highs.set(i, high if exact else min(high, highs.values[i]))
        if lows.values == highs.values:
            total = _divided(lows.afresh(), self.scale)
            return total, total
        if self.too_low >= highs.total:
            return self.lowest, min(self.highest, self.alpha)  # which differ only by rounding
        if self.too_high <= lows.total:
            return max(self.lowest, self.beta), self.highest
        return None if exact else self._despite_rounding(found, window)

    @property
    def lowest(self) -> Value:
        return _divided(self.lows.total, self.scale)

    @property
    def highest(self) -> Value:
        return _divided(self.highs.total, self.scale)

    def _despite_rounding(self, found: Interval, window: Interval) -> Interval | None:
        """An outcome outside its window puts the sum outside its own, whatever floats may say."""
        low, high = found
        alpha, beta = window
        if high <= alpha:
            return self.lowest, self.alpha
        if low >= beta:
            return self.beta, self.highest
        return None


class _Sum:
    """A weighted sum whose values change one at a time, and may be infinite."""

    def __init__(self, weights: Sequence[Value], scale: int, start: Value) -> None:
        self.weights = weights
        self.values = [start] * len(weights)
        self.infinity = start if abs(start) == inf else None
        self.infinite = len(weights) if self.infinity else 0  # how many of the values are
        self.finite = 0 if self.infinity else start * scale  # the sum of the others

    @property
    def total(self) -> Value:
        return self.infinity if self.infinite else self.finite

    def without(self, i: int) -> Value:
        """The total of all the terms but one."""
        if not self.infinite:
            return self.finite - self.weights[i] * self.values[i]
        if self.infinite == 1 and self.values[i] == self.infinity:
            return self.finite
        return self.infinity

    def set(self, i: int, value: Value) -> None:
        old = self.values[i]
        self.values[i] = value
        if value == old:
            return
        if self.infinite and old == self.infinity:
            self.infinite -= 1
            self.finite += self.weights[i] * value
        else:
            self.finite += self.weights[i] * (value - old)

    def afresh(self) -> Value:
        """The total, free of the rounding that the running one has gathered."""
        return sum(p * value for p, value in zip(self.weights, self.values))


def _over_common_denominator(probabilities: Sequence[Value]) -> tuple[Sequence[Value], int]:
    """The numerators and the denominator. Floats stay as they are, over 1."""
    if not all(type(p) is Fraction for p in probabilities):
        return probabilities, 1
    common = lcm(*(p.denominator for p in probabilities))
    return [p.numerator * (common // p.denominator) for p in probabilities], common


def _whole(value: Value) -> Value:
    """The same number, as an int if it is one."""
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


def _divided(top: Value, bottom: Value) -> Value:
    return Fraction(top, bottom) if type(top) is type(bottom) is int else top / bottom
