import functools
import sys
from math import inf

import pytest

import emm
from emm.exercises.feedback import Verdict
from emm.exercises.mistakes import MISTAKES, Step


@pytest.mark.parametrize("name", [name for name in MISTAKES if MISTAKES[name].rule])
def test_every_mistake_is_rejected_and_named(name):
    def wrong(game, state, above=0):
        kind = game.kind(state)
        if kind == "leaf":
            return game.utility(state)
        branches = game.branches(state)
        values = [wrong(game, b.state, above + (kind == "chance")) for b in branches]
        step = Step(kind, branches, values, above)
        return next(MISTAKES[name].ways(step), [step.right])[0]

    feedback = emm.check_function(wrong)
    assert feedback.mistakes == [name]
    assert feedback.draw().text.count("node with") <= 2


def test_floats_and_one_argument_are_fine():
    assert emm.check_function(lambda tree: float(emm.expectiminimax(tree))).score == 1


def recurse(game, state):
    return recurse(game, state)


def spin(game, state):
    while True:
        state += 1


@pytest.mark.parametrize(
    ("f", "said"),
    [
        (recurse, "for ever"),
        (spin, "does not finish"),
        (lambda game, state: 1 / 0, "ZeroDivisionError"),
        (lambda game, state: sys.exit(), "SystemExit"),
        (lambda game, state: None, "Not attempted"),
        (lambda game, state: None if game.inner else game.utility(state), "None"),
        (lambda game, state: "12", "not a number"),
        (lambda game, state: float("nan"), "nan"),
        (12, "function itself"),
    ],
)
def test_broken_functions_get_a_message(f, said):
    feedback = emm.check_function(f)
    assert feedback.score == 0
    assert said in str(feedback)


def test_a_minimax_that_always_maximises_is_told_whose_turn_it_is():
    def greedy(game, state):
        below = [greedy(game, branch.state) for branch in game.branches(state)]
        return max(below) if below else game.utility(state)

    assert "it is MIN's turn" in str(emm.check_function(greedy, chance=False))


def test_an_exception_is_traced_to_the_students_own_line():
    def careless(game, state):
        for branch in game.branches(state):
            game.kind(branch)
        return game.utility(state)

    assert "to run was: game.kind(branch)" in str(emm.check_function(careless))


def back_up(game, state, value, high=max, low=min, weight=lambda branch: branch.probability):
    """One step of expectiminimax, with parts that a test can replace."""
    kind, branches = game.kind(state), game.branches(state)
    if kind == "leaf":
        return game.utility(state)
    if kind == "chance":
        return sum(weight(branch) * value(branch.state) for branch in branches)
    return (high if kind == "max" else low)([value(branch.state) for branch in branches])


def built(**parts):
    def f(game, state):
        return back_up(game, state, lambda child: f(game, child), **parts)

    return f


def limited(game, state, depth):
    if depth == 0:
        return game.utility(state)
    return back_up(game, state, lambda child: limited(game, child, depth - 1))


def counting_up(game, state, depth, max_depth=3):
    if depth >= max_depth:
        return 0
    return back_up(game, state, lambda child: counting_up(game, child, depth + 1, max_depth))


def alpha_beta(through_chance, hard=False):
    def f(game, state, alpha, beta):
        kind = game.kind(state)
        if kind in ("leaf", "chance"):
            window = (alpha, beta) if through_chance else (-inf, inf)
            return back_up(game, state, lambda child: f(game, child, *window))
        values = []
        for branch in game.branches(state):
            values.append(f(game, branch.state, alpha, beta))
            if kind == "max":
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
            if alpha >= beta:
                break
        if hard:
            return alpha if kind == "max" else beta
        return max(values) if kind == "max" else min(values)

    return f


def with_move(spell, choose=lambda branches, best: best):
    def f(game, state):
        value, branches = emm.expectiminimax(game, state), game.branches(state)
        if game.kind(state) in ("leaf", "chance"):
            return value, None
        best = next(b for b in branches if emm.expectiminimax(game, b.state) == value)
        return value, spell(choose(branches, best))

    return f


@functools.cache
def cached_by_game(game, state):
    return back_up(game, state, lambda child: cached_by_game(game, child))


def cached_by_default(game, state, memo={}):  # noqa: B006
    if state not in memo:
        memo[state] = back_up(game, state, lambda child: cached_by_default(game, child))
    return memo[state]


def cached_globally():
    games = []

    @functools.cache
    def value(state):
        return back_up(games[-1], state, value)

    def f(game, state):
        games.append(game)
        return value(state)

    return f


def alternating(game, state, maximising):
    pick = max if maximising else min
    after = maximising if game.kind(state) == "chance" else not maximising
    return back_up(game, state, lambda child: alternating(game, child, after), pick, pick)


def falsy_max(values):
    return functools.reduce(lambda best, v: v if not best or v > best else best, values)


RIGHT = built()


@pytest.mark.parametrize(
    "f",
    [
        limited,
        counting_up,
        cached_by_game,
        lambda depth, state, game: limited(game, state, depth),
        lambda game, state, *, limit=2: limited(game, state, limit),
        lambda game, state, n: limited(game, state, n),
        lambda state, game: RIGHT(game, state),
        lambda a, b: RIGHT(b, a),
        lambda *args: RIGHT(*args),
        lambda game, verbose=False: RIGHT(game, game.start),
        lambda game, state, is_max: RIGHT(game, state),
        lambda game, state, memo: cached_by_game(game, state),
        alpha_beta(through_chance=False),
        alpha_beta(through_chance=False, hard=True),
        with_move(lambda branch: branch.label),
        with_move(lambda branch: [branch.label]),
        lambda game, state: with_move(lambda branch: branch.state)(game, state)[::-1],
    ],
)
def test_right_functions_in_other_styles(f):
    assert emm.check_function(f).score == 1


@pytest.mark.parametrize(
    ("f", "name"),
    [
        (alpha_beta(through_chance=True), "window-through-chance"),
        (alpha_beta(through_chance=True, hard=True), "window-through-chance"),
        (built(high=falsy_max), "zero-as-nothing"),
        (built(high=lambda values: max(0, *values)), "best-starts-wrong"),
        (built(low=lambda values: min(0, *values)), "best-starts-wrong"),
        (built(high=lambda values: max(-999, *values)), "best-starts-wrong"),
        (built(low=lambda values: min(999_999, *values)), "best-starts-wrong"),
        (built(low=lambda values: min(-inf, *values)), "best-starts-wrong"),
        (built(weight=lambda branch: 0.5), "fixed-weight"),
        (built(weight=lambda branch: 1 / 6), "fixed-weight"),
        (cached_by_default, "stale-cache"),
        (cached_globally(), "stale-cache"),
        (lambda game, state: back_up(game, state, game.utility), "utility-of-inner-node"),
        (lambda game, state: counting_up(game, state, 0), "stops-short"),
        (alternating, "assumed-alternation"),
        (with_move(lambda branch: branch, lambda branches, best: branches[-1]), "wrong-move"),
    ],
)
def test_bugs_are_named(f, name):
    assert emm.check_function(f).mistakes == [name]


def test_a_stale_cache_is_still_named_on_a_second_check():
    f = cached_globally()
    emm.check_function(f)
    assert emm.check_function(f).mistakes == ["stale-cache"]


@pytest.mark.parametrize("chance", [True, False])
def test_there_are_200_different_trees(chance):
    assert "all 200 trees" in str(emm.check_function(RIGHT, chance=chance))


def test_an_unusual_call_is_spelled_out():
    assert "game, state, depth = 50" in str(emm.check_function(limited))


@pytest.mark.parametrize(
    "f", [lambda game, state, rule: rule(game, state), lambda node: node.children[0], lambda: 3]
)
def test_a_function_that_we_cannot_call_is_not_marked(f):
    assert emm.check_function(f).remarks[0].verdict is Verdict.UNREADABLE


def test_printing_is_silenced(capsys):
    emm.check_function(lambda game, state: print("here") or 1)
    assert capsys.readouterr().out == ""
