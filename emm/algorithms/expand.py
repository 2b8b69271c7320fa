"""Turning the top of any game into a tree."""

from collections.abc import Callable
from itertools import count

from emm.algorithms.checked import Checked, refusal
from emm.errors import MAX_LEVELS, TreeError, check_count
from emm.game import START, Branch, Game, Kind, State, Value
from emm.trees.node import Node, inner, leaf
from emm.trees.tree import Tree

EXPAND_BUDGET = 100_000


def expand(
    game: Game,
    depth: int | None = None,
    *,
    evaluate: Callable[[State], Value] | None = None,
    width: int | None = None,
    state: State = START,
) -> Tree:
    """The top `depth` decisions of a game, from its start or from `state`, as a tree.

    Where depth runs out stands `evaluate(state)` or, without it, `...`. With `width`, only
    that many branches of each node are followed. The others are left as `...`, and where
    there are more than six, most of them share one.

    >>> emm.expand(emm.games.TwoCoins(), depth=1)
    <Tree max(left: ..., right: ...)>
    """
    for name, value in ("depth", depth), ("width", width):
        if value is not None:
            check_count(name, value)
    game = Checked(game)
    made = count(1)

    def scored(state: State, value: Value) -> Node:
        try:
            return leaf(int(value) if isinstance(value, bool) else value)
        except TreeError as error:
            raise refusal(state, str(error)) from None

    def grow(state: State, depth: float, level: int, follow: bool = True) -> Node:
        if next(made) > EXPAND_BUDGET:
            raise TreeError(
                f"the tree has more than {EXPAND_BUDGET:,} nodes; show less with depth= or width="
                " (depth counts only decisions, so a game of pure chance needs fewer turns)"
            )
        if level > MAX_LEVELS:
            raise TreeError(
                f"the game goes too deep for a tree, whose limit is {MAX_LEVELS} levels: it may "
                "return to a state, in a cycle, or never end; give expand a smaller depth="
            )
        kind = game.kind(state)
        if kind is Kind.LEAF:
            return scored(state, game.utility(state))
        if depth == 0 or not follow:
            return scored(state, evaluate(state)) if evaluate and depth == 0 else leaf(...)
        below = depth if kind is Kind.CHANCE else depth - 1
        found = list(game.branches(state))
        shown = len(found) if width is None or len(found) <= max(width + 1, 6) else max(width, 3)
        branches = [
            Branch(str(label), grow(child, below, level + 1, width is None or i < width), p)
            for i, (label, child, p) in enumerate(found[:shown])
        ]
        if found[shown:]:
            branches.append(Branch(f"{len(found) - shown} more", leaf(...)))
        if kind is Kind.CHANCE and len(branches) == 1 and not found[shown:]:
            only: Node = branches[0].state
            return only  # a deck's last card leaves nothing to chance
        if not found[shown:] and any(isinstance(branch.probability, float) for branch in found):
            # A tree's probabilities sum to exactly 1, so the likeliest takes up the rounding.
            likeliest = max(range(shown), key=lambda i: found[i].probability)
            branches[likeliest] = branches[likeliest]._replace(probability="rest")
        try:
            return inner(kind, branches)
        except TreeError as error:
            raise refusal(state, str(error)) from None

    start = game.start if state is START else state
    return Tree(grow(start, float("inf") if depth is None else depth, 0))
