"""Following one path down a tree."""

from emm.exact import show
from emm.figures.annotations import Annotations
from emm.figures.trees import annotated, check_drawable
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree
from emm.widgets.view import View, dropdown, row

TOSS = "toss for it"


def follow(tree: Tree, *, seed: int | None = None) -> View:
    """Walk from the root to a leaf: choose for both players, and let chance toss.

    >>> emm.follow(emm.maximum(3, 5))
    At A, MAX chooses.
    """
    check_drawable(tree)
    return Follower(tree, seed)


class Follower(View):
    def __init__(self, tree: Tree, seed: int | None) -> None:
        super().__init__()
        self.tree, self.luck = tree, Seeded(seed)
        self.choice = dropdown("Next")
        go, again = self.button("Go", self.go), self.button("Start again", lambda: self.arrive([0]))
        self.controls.children = row(self.choice, go, again), self.status, self.canvas
        self.arrive([0])

    def go(self) -> None:
        node = self.path[-1]
        if not (branches := self.tree.branches(node)):
            return
        if self.tree.kind(node) is Kind.CHANCE:
            label, child, p = self.luck.outcome(branches)
            news = f"Chance gives {label}, which had probability {show(p, fraction=True)}. "
        else:
            label, child, _ = branches[self.choice.index]
            news = f"{self.tree.kind(node).name} plays {label}. "
        self.arrive([*self.path, child], news)

    def arrive(self, path: list[int], news: str = "") -> None:
        self.path: list[int] = path
        node = path[-1]
        name, kind, payoff = self.tree.name(node), self.tree.kind(node), self.tree.payoff(node)
        if kind is Kind.LEAF:
            options = ["the path has ended"]
            worth = "" if isinstance(payoff, str) else f", worth {show(payoff)} to MAX"
            self.say(f"{news}The path ends here{worth}.")
        elif kind is Kind.CHANCE:
            options = [TOSS]
            self.say(f"{news}At {name}, nobody chooses: press Go to toss.")
        else:
            options = [branch.label for branch in self.tree.branches(node)]
            self.say(f"{news}At {name}, {kind.name} chooses.")
        self.choice.options = options
        self.choice.index = 0
        self.show(annotated(self.tree, Annotations(bold=path[1:], bold_means="path taken")).rich)
