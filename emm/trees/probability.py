"""The rule for a chance node's probabilities: exact, none negative, and summing to 1."""

import warnings
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from emm.errors import TreeError
from emm.exact import measure, show

MACHINE_PLACES = 8  # nobody types this many decimals; a spreadsheet wrote them


def settle(typed: Sequence[object], place: str = "") -> list[Fraction]:
    """The probabilities that `typed` stands for. One of them may be "rest".

    >>> [str(p) for p in settle(["1/6", "rest", 0.5])]
    ['1/6', '1/3', '1/2']
    """
    rests = [i for i, p in enumerate(typed) if _is_rest(p)]
    if len(rests) > 1:
        raise TreeError("only one outcome can have the probability 'rest'; give the others")
    read = [measure(0 if _is_rest(p) else p) for p in typed]  # each with its decimal places
    exact = [p for p, _ in read]
    if min(exact) < 0:
        raise TreeError(f"the probability {_listed([min(exact)])} is negative; use 0 to 1")

    machine = [_simple(p, places) if places >= MACHINE_PLACES else p for p, places in read]
    if rests and sum(machine) <= 1:
        machine[rests[0]] = 1 - sum(machine, Fraction(0))
    for reading in machine, exact:
        if sum(reading) == 1:
            return reading

    rounded = [_simple(p, places) if places >= 2 else p for p, places in read]
    total = sum(exact, Fraction(0))
    if sum(rounded) == 1:
        said = f"the probabilities sum to {show(total)}; reading them as {_listed(rounded)}"
        warnings.warn(f"{place}: {said}" if place else said, UserWarning, stacklevel=2)
        return rounded
    fraction = not any(places for _, places in read)  # answer in the style that was typed
    direction = "short of" if total < 1 else "more than"
    raise TreeError(
        f"the probabilities sum to {show(total, fraction=fraction)}, "
        f"which is {show(abs(total - 1), fraction=fraction)} {direction} 1; "
        "correct one, or write one as 'rest'"
    )


def _is_rest(typed: object) -> bool:
    return isinstance(typed, str) and typed.strip().lower() == "rest"


@lru_cache(maxsize=4096)
def _simple(decimal: Fraction, places: int) -> Fraction:
    """The simplest fraction that rounds to `decimal`; if none is simple, `decimal` itself."""
    limits = [10_000] if places >= MACHINE_PLACES else range(1, 101)
    for limit in limits:
        fraction = decimal.limit_denominator(limit)
        if abs(fraction - decimal) <= Fraction(1, 2 * 10**places):
            return fraction
    return decimal


def _listed(probabilities: Sequence[Fraction]) -> str:
    return ", ".join(show(p, fraction=True) for p in probabilities)
