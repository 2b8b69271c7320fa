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
from emm.games.presenter import HERE, TOSS, Moment, Pick, Presenter, told_apart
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
        name = self.game.name(moment.state)
        kind = self.game.kind(moment.state)
        if kind is Kind.CHANCE:
            return f"At {name}, nobody chooses: click it to toss."
        return f"At {name}, {kind.name} chooses: click a branch."

    def result(self, state: int) -> str:
        payoff = self.game.payoff(state)
        if isinstance(payoff, str):  # a sketch's leaf
            return "The path ends here."
        return f"The path ends here, worth {show(payoff)} to MAX."

    def picks(self, moment: Moment, moves: Sequence[Branch]) -> list[Pick]:
        return [
            Pick(label, spot=("branch", moves[place].state), move=place)
            for place, label in enumerate(told_apart(moves))
        ]

    def narrate(self, state: int, branch: Branch) -> str:
        if branch.probability is None:
            return f"{self.game.kind(state).name} plays {branch.label}."
        probability = show(branch.probability, fraction=True)
        return f"Chance gives {branch.label}, which had probability {probability}."
