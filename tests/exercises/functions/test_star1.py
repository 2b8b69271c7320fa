from fractions import Fraction
from math import inf

import pytest
from exercises.functions.printed import check

import emm
from emm.exercises.feedback import Verdict


@pytest.mark.parametrize(
    "changes",
    [
        {"low": "L", "high": "U"},
        {"low, high": "high, low", "low": "lo", "high": "hi"},
        {"def ": "@cache\ndef "},
    ],
    ids=str,
)
def test_another_style_passes(changes):
    assert check("star1", changes).score == 1


@pytest.mark.parametrize(
    ("changes", "bugs"),
    [
        ({"alpha >= beta": "False", "v <= a": "False", "v >= b": "False"}, ["no-pruning"]),
        ({"alpha >= beta": "False"}, ["missed-player-cut"]),
        ({"v >= b": "False"}, ["missed-chance-cut"]),
        ({"child, a, b": "child, low, high"}, ["missed-cut-below-chance"]),
        ({"child, a, b": "child, alpha, beta"}, ["unsound-pruning"]),
        ({"rest * high": "rest * low"}, ["unsound-pruning"]),
        ({"rest * low": "0"}, ["unsound-pruning"]),
    ],
    ids=str,
)
def test_a_bug_is_rejected_named_and_drawn(changes, bugs):
    feedback = check("star1", changes)
    assert feedback.remarks[0].verdict is Verdict.WRONG
    assert feedback.mistakes == bugs
    assert "<img" in feedback.draw().html


@pytest.mark.parametrize("ties", [True, False], ids=["ties-cut", "ties-kept"])
@pytest.mark.parametrize("soft", [True, False], ids=["fail-soft", "fail-hard"])
@pytest.mark.parametrize("number", [float, Fraction])
@pytest.mark.parametrize("clamps", [True, False], ids=["clamped", "unclamped"])
def test_star1_may_differ_on_ties_failing_floats_and_windows(ties, soft, number, clamps):
    def below(x, y):
        return x <= y if ties else x < y

    def star1(game, state, bounds, alpha=-inf, beta=inf):
        kind = game.kind(state)
        low, high = map(number, bounds)
        if kind == "leaf":
            return number(game.utility(state))
        starts = {"max": -inf, "min": inf} if soft else {"max": alpha, "min": beta}
        best = starts.get(kind)
        total, rest = 0, 1
        for _, child, p in game.branches(state):
            if kind == "max":
                best = max(best, star1(game, child, bounds, max(alpha, best), beta))
                if below(beta, best):
                    return best if soft else beta
            elif kind == "min":
                best = min(best, star1(game, child, bounds, alpha, min(beta, best)))
                if below(best, alpha):
                    return best if soft else alpha
            else:
                rest -= number(p)
                a, b = (alpha - total - rest * high) / p, (beta - total - rest * low) / p
                window = (max(a, low), min(b, high)) if clamps else (a, b)
                total = best = total + p * star1(game, child, bounds, *window)
                if below(total + rest * high, alpha):
                    return total + rest * high if soft else alpha
                if below(beta, total + rest * low):
                    return total + rest * low if soft else beta
        return best

    assert emm.check_function(star1, algorithm="star1").score == 1
