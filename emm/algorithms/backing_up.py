"""A tree's working, node by node, as figures and marking need it."""

from collections.abc import Mapping, Sequence

from emm.game import Branch, Kind, Value
from emm.trees.tree import Tree


def back_up(kind: Kind, branches: Sequence[Branch], values: Sequence[Value]) -> Value:
    """The value of one node, given the values of its children."""
    if kind is Kind.CHANCE:
        return sum(branch.probability * value for branch, value in zip(branches, values))
    return max(values) if kind is Kind.MAX else min(values)


def all_values(tree: Tree) -> dict[int, Value]:
    """The value of every node of a tree."""
    values: dict[int, Value] = {}
    for node in reversed(tree.nodes):
        branches = tree.branches(node)
        if branches:
            values[node] = back_up(tree.kind(node), branches, [values[b.state] for b in branches])
        else:
            values[node] = tree.utility(node)
    return values


def best_moves(tree: Tree, node: int, values: Mapping[int, Value]) -> list[Branch]:
    """The moves that achieve the value of `node`; none at a chance node or a leaf."""
    moves = [] if tree.kind(node) is Kind.CHANCE else tree.branches(node)
    return [move for move in moves if values[move.state] == values[node]]


def bottom_up(tree: Tree, node: int = 0) -> list[int]:
    """The inner nodes, in the order in which expectiminimax finishes them."""
    if not tree.children(node):
        return []
    below = []
    for child in tree.children(node):
        below += bottom_up(tree, child)
    return [*below, node]
