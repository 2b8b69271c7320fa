"""The places in a tree that a question can be about."""

from fractions import Fraction

from emm.errors import TreeError
from emm.trees.tree import Tree


def leaves_under_chance_first(tree: Tree) -> list[int]:
    return sorted(tree.leaves, key=lambda leaf: tree.probability(leaf) is None)


def outcomes(tree: Tree) -> list[int]:
    """The nodes that chance leads to."""
    found = [node for node in tree.nodes if tree.probability(node) is not None]
    if not found:
        raise TreeError("it has no chance node")
    return found


def probability_into(tree: Tree, node: int) -> Fraction:
    p = tree.probability(node)
    if p is None:
        raise TreeError(
            f"no probability leads to {tree.name(node)}; "
            f"name an outcome, such as {tree.name(outcomes(tree)[0])}"
        )
    return p
