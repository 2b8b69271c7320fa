"""Expectiminimax as students write it."""

from math import inf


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


RIGHT = built()
