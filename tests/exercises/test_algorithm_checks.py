"""Checks of depth-limited search, value iteration and Star1, on variants of printed solutions."""

import functools
import itertools
import re
from math import inf
from pathlib import Path

import nbformat
import pytest

import emm
from emm.exercises.feedback import Verdict

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
NAMES = {"depth-limited": "lookahead", "value-iteration": "value_iteration", "star1": "star1"}


@functools.cache
def printed(algorithm):
    """The starter cell, and after it the solution, as a notebook prints them."""
    cells = [c for path in NOTEBOOKS.glob("0[56]*.ipynb") for c in nbformat.read(path, 4).cells]
    text = "\n".join(c.source for c in cells if "solution" in c.metadata.get("tags", []))
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    (code,) = [block for block in blocks if f"def {NAMES[algorithm]}" in block]
    (starter,) = [c.source for c in cells if f'algorithm="{algorithm}"' in c.source]
    return starter[: starter.index("emm.check_function")], code


def check(algorithm, changes):
    code = "".join(printed(algorithm))
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    scope = {"Kind": emm.Kind, "inf": inf, "cache": functools.cache}
    exec(code, scope)
    return emm.check_function(scope[NAMES[algorithm]], algorithm=algorithm)


@pytest.mark.parametrize("algorithm", NAMES)
def test_the_printed_solution_passes(algorithm):
    assert check(algorithm, {}).score == 1


@pytest.mark.parametrize("algorithm", NAMES)
def test_the_starter_is_not_attempted(algorithm):
    _, solution = printed(algorithm)
    assert not check(algorithm, {solution: ""}).attempted


@pytest.mark.parametrize(
    ("algorithm", "changes"),
    [
        ("depth-limited", {"depth == 0": "depth <= 0", "def ": "@cache\ndef "}),
        ("depth-limited", {"evaluate": "heuristic", "depth": "plies"}),
        ("depth-limited", {", evaluate": "", "evaluate(": "game.evaluate("}),
        ("value-iteration", {"1e-6": "1e-4"}),
        ("value-iteration", {"change > 1e-6": "change"}),
        ("value-iteration", {"while change > 1e-6": "for _ in range(200)"}),
        ("value-iteration", {"states, 0.0": "states, 50.0", "in states": "in states[::-1]"}),
        ("value-iteration", {"return values": "return values[game.start]"}),
        ("value-iteration", {"return values": "return change, values"}),
        ("star1", {"low": "L", "high": "U"}),
        ("star1", {"def ": "@cache\ndef "}),
    ],
)
def test_another_style_passes(algorithm, changes):
    assert check(algorithm, changes).score == 1


@pytest.mark.parametrize(
    ("algorithm", "changes", "bugs"),
    [
        ("depth-limited", {"depth if kind is Kind.CHANCE else ": ""}, ["chance-as-ply"]),
        ("depth-limited", {"Kind.LEAF": "Kind.LEAF and depth"}, ["evaluates-leaf"]),
        ("depth-limited", {"game.utility": "evaluate"}, ["evaluates-leaf"]),
        ("depth-limited", {"evaluate(state)": "game.utility(state)"}, ["utility-of-inner-node"]),
        ("depth-limited", {"depth == 0": "depth < 0"}, ["one-too-deep"]),
        ("depth-limited", {"depth == 0": "depth <= 1"}, ["one-too-shallow"]),
        ("depth-limited", {"depth - 1": "depth"}, ["depth-ignored"]),
        ("depth-limited", {"depth - 1": "depth - (kind is Kind.MIN)"}, ["max-moves-free"]),
        ("depth-limited", {"== 0": "== 0 and kind != 'chance'"}, ["chance-past-horizon"]),
        ("depth-limited", {"min(values)": "max(values)"}, []),
        ("value-iteration", {"while change > 1e-6": "for _ in range(20)"}, ["not-settled"]),
        ("value-iteration", {"1e-6": "0.1"}, ["not-settled"]),
        ("value-iteration", {"b.probability *": "0.5 *"}, []),
        ("value-iteration", {"abs(": "("}, []),
        ("value-iteration", {"return values": "return list(values)"}, []),
        ("star1", {"alpha >= beta": "False", "v <= a": "False", "v >= b": "False"}, ["no-pruning"]),
        ("star1", {"alpha >= beta": "False"}, ["missed-player-cut"]),
        ("star1", {"v >= b": "False"}, ["missed-chance-cut"]),
        ("star1", {"child, a, b": "child, low, high"}, ["missed-cut-below-chance"]),
        ("star1", {"child, a, b": "child, alpha, beta"}, ["unsound-pruning"]),
        ("star1", {"rest * high": "rest * low"}, ["unsound-pruning"]),
        ("star1", {"rest * low": "0"}, ["unsound-pruning"]),
    ],
)
def test_a_bug_is_rejected_and_named(algorithm, changes, bugs):
    feedback = check(algorithm, changes)
    assert feedback.remarks[0].verdict is Verdict.WRONG
    assert feedback.mistakes == bugs
    assert "<img" in feedback.draw().html


@pytest.mark.parametrize(
    ("ties", "soft", "number", "clamps"),
    list(itertools.product([True, False], [True, False], [float, lambda x: x], [True, False])),
)
def test_star1_may_differ_on_ties_failing_floats_and_windows(ties, soft, number, clamps):
    def below(x, y):
        return x <= y if ties else x < y

    def star1(game, state, bounds, alpha=-inf, beta=inf):
        kind, (low, high) = game.kind(state), map(number, bounds)
        if kind == "leaf":
            return number(game.utility(state))
        best = (
            {"max": -inf, "min": inf}.get(kind) if soft else {"max": alpha, "min": beta}.get(kind)
        )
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


def test_the_packages_own_search_passes():
    def search(game, state, depth, evaluate):
        return emm.search(game, depth, evaluate, state=state).value

    assert emm.check_function(search, algorithm="depth-limited").score == 1


def test_the_packages_own_value_iteration_passes():
    assert emm.check_function(emm.value_iteration, algorithm="value-iteration").score == 1


def test_recursion_on_a_loop_is_named():
    def recurse(game, state):
        if game.kind(state) == "leaf":
            return game.utility(state)
        terms = [(b.probability or 1) * recurse(game, b.state) for b in game.branches(state)]
        return {"max": max, "min": min, "chance": sum}[game.kind(state)](terms)

    feedback = emm.check_function(recurse, algorithm="value-iteration")
    assert feedback.mistakes == ["recurses-on-loop"]


def test_a_star1_that_cannot_be_told_the_bounds_is_not_marked():
    feedback = emm.check_function(lambda game, state, alpha, beta: 0, algorithm="star1")
    assert feedback.remarks[0].verdict is Verdict.UNREADABLE


def test_a_depth_that_may_count_up_to_a_limit_is_not_called_wrong():
    def search(game, state, evaluate, depth=0, limit=2):
        return emm.search(game, max(limit - depth, 0), evaluate, state=state).value

    feedback = emm.check_function(search, algorithm="depth-limited")
    assert feedback.remarks[0].verdict is Verdict.UNREADABLE


def test_an_unknown_algorithm_is_refused():
    with pytest.raises(emm.TreeError, match="depth-limited, value-iteration, star1"):
        emm.check_function(max, algorithm="star3")
