"""Where play stands, in words and as a picture.

A picture may have spots: `("move", 0)` for the first move and so on, `TOSS` and `HERE`.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from emm.algorithms.checked import Checked
from emm.exact import show
from emm.figures.annotations import Annotations
from emm.figures.figure import Figure
from emm.figures.scene import Spot
from emm.figures.trees import FIGURE_BUDGET, annotated
from emm.game import Kind, State
from emm.markup import NOTHING, Rich, paragraphs
from emm.trees.tree import Tree

TOSS = "toss"  # the spot to click for chance to act
HERE = "here"  # the spot that a wide picture scrolls to


class Situation(NamedTuple):
    now: str  # whose turn it is, or how it ended
    details: Rich
    figure: Figure | None


def position(game: Checked, path: list[State]) -> Situation:
    """The position after the states of `path`."""
    if isinstance(tree := game.rules, Tree) and len(tree.nodes) <= FIGURE_BUDGET:
        return Situation(_at_node(tree, path[-1]), NOTHING, _path_in_bold(tree, path))
    state = path[-1]
    draw, describe = getattr(game.rules, "draw", None), getattr(game.rules, "describe", None)
    details = paragraphs(str(describe(state))) if describe else NOTHING
    picture = draw(state) if draw else None
    if picture is None:
        details = details if describe else paragraphs(f"The state is {state!r}.")
    elif not isinstance(picture, Figure):  # a chart, say, which has no spots
        details, picture = details + picture.rich, None
    return Situation(_in_state(game, state), details, picture)


def _in_state(game: Checked, state: State) -> str:
    match game.kind(state):
        case Kind.LEAF:
            return f"The game is over. It is worth {show(game.utility(state))} to you."
        case Kind.MAX:
            return "Your move."
        case Kind.MIN:
            return "MIN is next."
        case Kind.CHANCE:
            return "Chance is next."


def _at_node(tree: Tree, node: int) -> str:
    name, kind, payoff = tree.name(node), tree.kind(node), tree.payoff(node)
    if kind is Kind.CHANCE:
        return f"At {name}, nobody chooses: click it to toss."
    if kind is not Kind.LEAF:
        return f"At {name}, {kind.name} chooses: click a branch."
    if isinstance(payoff, str):
        return "The path ends here."
    return f"The path ends here, worth {show(payoff)} to MAX."


def _path_in_bold(tree: Tree, path: list[int]) -> Figure:
    node = path[-1]
    annotations = Annotations(
        bold=path[1:],
        bold_means="path taken",
        focus=None if tree.children(node) else node,
        name_leaves=not all(map(tree.label, tree.leaves)),  # a bare branch goes by its leaf's name
    )
    figure = annotated(tree, annotations)
    drawn = figure.scene.spots
    spots: dict[Any, Spot] = {HERE: drawn["node", node]}
    if tree.kind(node) is Kind.CHANCE:
        spots[TOSS] = drawn["node", node]
    for index, child in enumerate(tree.children(node)):
        spots["move", index] = drawn["branch", child]
    return replace(figure, scene=replace(figure.scene, spots=spots))
