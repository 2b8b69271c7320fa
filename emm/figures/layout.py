"""Where nodes go from left to right: parents centred, subtrees packed but never touching."""

from collections.abc import Sequence
from typing import NamedTuple

from emm.trees.tree import Tree

GAP = 14


class Reach(NamedTuple):
    """How far something stands out to each side of a node's centre. `left` is negative."""

    left: float
    right: float


Contour = list[Reach]  # of a subtree, level by level


def place(tree: Tree, own: Sequence[Contour]) -> dict[int, float]:
    """The x of every node, with the left edge at 0. `own` is the room that each node takes."""
    contours: dict[int, Contour] = {}
    x = {0: 0.0}  # at first, relative to the parent
    for node in reversed(tree.nodes):
        children = tree.children(node)
        row: Contour = []
        for child in children:
            contour = contours.pop(child)
            x[child] = _clearance(row, contour)
            row = _joined(row, _moved(contour, x[child]))
        middle = x[children[-1]] / 2 if children else 0
        for child in children:
            x[child] -= middle
        contours[node] = own[node] + _moved(row, -middle)
    x[0] = -min(reach.left for reach in contours[0])
    for node in tree.nodes[1:]:
        x[node] += x[tree.parent(node)]
    return x


def _clearance(elder: Contour, younger: Contour) -> float:
    """How far to the right a subtree must move, to clear its elder siblings on every level."""
    return max((a.right + GAP - b.left for a, b in zip(elder, younger)), default=0.0)


def _moved(contour: Contour, distance: float) -> Contour:
    return [Reach(left + distance, right + distance) for left, right in contour]


def _joined(elder: Contour, younger: Contour) -> Contour:
    """The contour of two side by side. Below the shorter, it is the longer one's."""
    shared = [Reach(a.left, b.right) for a, b in zip(elder, younger)]
    longer = max(elder, younger, key=len)
    return shared + longer[len(shared) :]
