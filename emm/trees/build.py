"""Building trees in Python."""

from emm.errors import TreeError, at
from emm.game import Branch, Kind
from emm.trees.node import Node, inner, leaf
from emm.trees.tree import Tree


def maximum(*children: object, **moves: object) -> Tree:
    """A node where MAX chooses. A child is a number, a tree, or a (label, child) pair.

    >>> emm.maximum(safe=5, risky=emm.minimum(2, 9))
    <Tree max(safe: 5, risky: min(2, 9))>
    """
    return _choice(Kind.MAX, [*children, *moves.items()])


def minimum(*children: object, **moves: object) -> Tree:
    """A node where MIN chooses. A child is a number, a tree, or a (label, child) pair.

    >>> emm.minimum(("take 1", 3), ("take 2", "-1/2"))
    <Tree min(take 1: 3, take 2: -1/2)>
    """
    return _choice(Kind.MIN, [*children, *moves.items()])


def chance(*outcomes: tuple[object, ...]) -> Tree:
    """A chance node. An outcome is (probability, child) or (label, probability, child).

    >>> emm.chance(("six", "1/6", 12), ("rest", 3))
    <Tree chance(six 1/6: 12, 5/6: 3)>
    """
    branches = []
    for position, outcome in enumerate(outcomes, 1):
        with at(f"outcome {position} of chance()"):
            if not isinstance(outcome, tuple | list) or len(outcome) not in (2, 3):
                raise TreeError("write (probability, child) or (label, probability, child)")
            label = outcome[0] if len(outcome) == 3 else ""
            probability, child = outcome[-2:]
            branches.append(Branch(str(label), _node(child), probability))
    with at("chance()"):
        return Tree(inner(Kind.CHANCE, branches))


def _choice(kind: Kind, moves: list[object]) -> Tree:
    branches = []
    for position, move in enumerate(moves, 1):
        label, child = move if isinstance(move, tuple) and len(move) == 2 else ("", move)
        with at(f"move {label or position} of {kind.name}"):
            if not isinstance(label, str):
                raise TreeError("a move's label is text; only chance() takes probabilities")
            branches.append(Branch(label, _node(child)))
    return Tree(inner(kind, branches))


def _node(child: object) -> Node:
    return child._root if isinstance(child, Tree) else leaf(child)
