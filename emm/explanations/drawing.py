"""A tree's figure: blank, solved, or as a pruning search leaves it."""

from dataclasses import replace

from emm.algorithms.expectation import Interval
from emm.errors import TreeError
from emm.exact import show
from emm.explanations.steps import frames
from emm.figures.annotations import blank, solved
from emm.figures.colours import GREY
from emm.figures.figure import Figure
from emm.figures.scene import Scene, Text, text_width
from emm.figures.trees import annotated, check_drawable
from emm.trees.tree import Tree

MARGIN = 16


def draw(
    tree: Tree,
    values: bool = False,
    *,
    circles: bool = False,
    prune: str = "none",
    bounds: Interval | None = None,
) -> Figure:
    """A figure of a tree: blank, or with its `values` and best moves, in the same geometry.

    With `circles`, MAX and MIN are circles instead of triangles. With `prune` and perhaps
    `bounds`, as in `search`, it shows the cuts, and its values are those that the search found.

    >>> figure = emm.draw(emm.maximum(3, 5), values=True)
    >>> figure.alt
    "A game tree with 1 MAX node and 2 leaves. The root's value is 5."
    >>> figure.save("tree.svg")
    """
    check_drawable(tree)
    if prune == "none":
        if bounds is not None:
            raise TreeError('bounds matter only to pruning; add prune="star1", or leave them out')
        return annotated(tree, solved(tree) if values else blank(tree), circles)
    annotations = replace(frames(tree, prune, bounds)[-1].annotations, lit=(), focus=None)
    if not values:
        annotations = replace(annotations, notes={}, windows={}, bold=(), blanks=True)
    figure = annotated(tree, annotations, circles)
    if prune == "alphabeta":
        return figure
    low, high = map(show, tree.bounds if bounds is None else bounds)
    return _captioned(figure, f"Assuming leaves from {low} to {high}.")


def _captioned(figure: Figure, caption: str) -> Figure:
    scene = figure.scene
    line = Text(MARGIN, scene.height + MARGIN / 2, caption, colour=GREY, anchor="start")
    width = max(scene.width, text_width(caption) + 2 * MARGIN)
    scene = Scene(width, scene.height + 2 * MARGIN, [*scene.items, line], scene.spots)
    return Figure(scene, figure.alt, f"{figure.description}\n{caption}")
