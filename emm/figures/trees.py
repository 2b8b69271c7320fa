"""Drawing and describing trees."""

import warnings

from emm.errors import TreeError
from emm.figures.annotations import Annotations, solved
from emm.figures.description import description, summary
from emm.figures.diagram import Diagram
from emm.figures.figure import Figure
from emm.game import Kind
from emm.markup import Rich, paragraphs
from emm.trees.tree import Tree, need_tree

FIGURE_BUDGET = 1_000


def describe(tree: Tree, values: bool = False) -> str:
    """What `draw` shows, in words.

    >>> print(emm.describe(emm.minimum(a=3, b=5)))
    A, the root, is a MIN node with 2 moves: a to a leaf worth 3; b to a leaf worth 5.
    """
    need_tree(tree)
    return description(tree, solved(tree) if values else Annotations())


def annotated(tree: Tree, annotations: Annotations, circles: bool = False) -> Figure:
    """A figure of a tree with anything on it."""
    scene = Diagram(tree, annotations, circles).scene()
    return Figure(scene, summary(tree, annotations), description(tree, annotations))


def check_drawable(tree: Tree) -> None:
    """Refuse a tree that is too large for a figure, and warn of one that would be confusing."""
    need_tree(tree)
    if len(tree.nodes) > FIGURE_BUDGET:
        raise TreeError(
            f"this tree has {len(tree.nodes):,} nodes, and a figure holds {FIGURE_BUDGET:,}; "
            "show less of it, as with emm.expand(tree, depth=2, width=2)"
        )
    if clash := _name_clash(tree):
        warnings.warn(clash, UserWarning, stacklevel=3)


def _name_clash(tree: Tree) -> str | None:
    """What to say if a move is called by the letter that a node beside it was given."""
    for parent in tree.inner:
        if tree.kind(parent) is Kind.CHANCE:
            continue
        children = tree.children(parent)
        letters = {tree.name(n) for n in [parent, *children] if not tree.given_name(n)}
        for child in children:
            label = tree.label(child)
            if label in letters and label != tree.name(child):
                return (
                    f"the move {label} leads to node {tree.name(child)}, and another node is "
                    f"lettered {label}; to name the nodes yourself, write = in place of the colon, "
                    "as in emm.parse('Root = max(A = min(3, 5), B = min(2, 9))')"
                )
    return None


def preview(tree: Tree, annotations: Annotations | None = None) -> Rich:
    """What a notebook shows for a tree: its figure or, if it is too large, a note."""
    try:
        check_drawable(tree)
    except TreeError as error:
        return paragraphs(f"Not drawn: {error}.")
    return annotated(tree, annotations or Annotations()).rich
