"""A tree's arithmetic, written out."""

from collections.abc import Mapping

from emm.algorithms.backing_up import all_values, best_moves, bottom_up
from emm.exact import show
from emm.game import Kind, Value
from emm.prose import factor, listed, weighted_sum
from emm.trees.tree import Tree


def working(tree: Tree, node: int, values: Mapping[int, Value]) -> str:
    """How one node gets its value from those of its children."""
    name, kind, branches = tree.name(node), tree.kind(node), tree.branches(node)
    below = [values[branch.state] for branch in branches]
    if kind is Kind.CHANCE:
        weights = [branch.probability for branch in branches]
        products = " + ".join(factor(p * value) for p, value in zip(weights, below))
        sums = f"{weighted_sum(weights, below)} = {products}"
        return f"{name} is a chance node: {sums} = {show(values[node])}."
    choice = f"{name} is a {kind.name} node: {kind}({', '.join(map(show, below))})"
    if not tree.names_its_moves(node):
        return f"{choice} = {show(values[node])}."
    moves = listed([move.label for move in best_moves(tree, node, values)], "or")
    return f"{choice} = {show(values[node])}, so {kind.name} plays {moves}."


def worked_steps(tree: Tree) -> list[str]:
    """The working of a whole tree, a line for each inner node."""
    values = all_values(tree)
    return [working(tree, node, values) for node in bottom_up(tree)]
