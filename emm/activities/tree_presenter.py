"""A tree, shown as a game: the path so far is bold, and its branches are the moves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from emm.exact import show
from emm.figures.annotations import Annotations
from emm.figures.figure import Figure
from emm.figures.scene import Spot
from emm.figures.trees import annotated
from emm.game import Branch, Kind
from emm.games.presenter import HERE, TOSS, Moment, Pick, Presenter
from emm.trees.tree import Tree


class TreePresenter(Presenter):
    game: Tree
    toss = "Toss"

    def picture(self, moment: Moment) -> Figure:
        tree, node = self.game, moment.state
        annotations = Annotations(
            bold=[branch.state for _, branch in moment.past],
            bold_means="path taken",
            focus=None if tree.children(node) else node,
            name_leaves=not all(map(tree.label, tree.leaves)),  # a bare branch goes by its leaf
        )
        figure = annotated(tree, annotations)
        spots: dict[Any, Spot] = {**figure.scene.spots, HERE: figure.scene.spots["node", node]}
        if tree.kind(node) is Kind.CHANCE:
            spots[TOSS] = spots[HERE]
        return replace(figure, scene=replace(figure.scene, spots=spots))

    def position(self, moment: Moment) -> str:
        return ""

    def cue(self, moment: Moment) -> str:
        tree, node = self.game, moment.state
        name, kind, payoff = tree.name(node), tree.kind(node), tree.payoff(node)
        if kind is Kind.CHANCE:
            return f"At {name}, nobody chooses: click it to toss."
        if kind is not Kind.LEAF:
            return f"At {name}, {kind.name} chooses: click a branch."
        if isinstance(payoff, str):
            return "The path ends here."
        return f"The path ends here, worth {show(payoff)} to MAX."

    def picks(self, moment: Moment, moves: Sequence[Branch]) -> list[Pick]:
        picks = zip(super().picks(moment, moves), moves)
        return [pick._replace(spot=("branch", move.state)) for pick, move in picks]

    def narrate(self, state: int, branch: Branch) -> str:
        if branch.probability is None:
            return f"{self.game.kind(state).name} plays {branch.label}."
        probability = show(branch.probability, fraction=True)
        return f"Chance gives {branch.label}, which had probability {probability}."
