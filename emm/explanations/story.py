"""A search told step by step. Each way of pruning has its own words for the steps."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from emm.algorithms.expectation import Interval
from emm.algorithms.tracing import Visit
from emm.exact import show
from emm.explanations.knowledge import LOW, Knowledge
from emm.figures.annotations import Annotations
from emm.prose import TITLES, listed
from emm.trees.tree import Tree


class Frame(NamedTuple):
    """One step of a step-through: what happens, then its arithmetic, and what is drawn."""

    lines: Sequence[str]
    annotations: Annotations

    @property
    def sentence(self) -> str:
        return " ".join(self.lines)


class Story(ABC):
    """The frames so far, and the state of the figure after the last of them."""

    def __init__(self, tree: Tree, bounds: Interval) -> None:
        self.tree, self.bounds = tree, bounds
        self.known = Knowledge(tree, bounds)
        self.notes: dict[int, str] = {}
        self.windows: dict[int, Interval] = {}
        self.seen = {tree.start}
        self.cut: set[int] = set()
        self.frames: list[Frame] = []

    @abstractmethod
    def enter(self, visit: Visit) -> None:
        """Add the frame in which the search comes to an inner node."""

    @abstractmethod
    def explore(self, visit: Visit) -> None:
        """Add the frames for all that it does below that node."""

    def tell(self, visit: Visit) -> str:
        """Add a visit's frames. One that needs none returns a sentence for its parent's next."""
        node = visit.state
        self.seen.add(node)
        if visit.below:
            self.enter(visit)
            self.explore(visit)
            return ""
        if node in self.known.intervals:
            return f"The probe has already found that {self.known.claim(node)}."
        self.known.intervals[node] = visit.found
        return f"Leaf {self.tree.name(node)} is {show(visit.found[LOW])}."

    def learn(self, node: int, interval: Interval) -> None:
        self.known.intervals[node] = interval
        self.notes[node] = self.known.note(node)

    def progress(self, node: int, is_last: bool) -> str:
        """Take in the child that was just searched, and say where that leaves its parent."""
        self.learn(node, self.known.from_children(node))
        return f"{'So' if is_last else 'So far,'} {self.known.claim(node)}."

    def title(self, node: int) -> str:
        return f"the {TITLES[self.tree.kind(node)]} node {self.tree.name(node)}"

    def names(self, nodes: Sequence[int]) -> str:
        return listed([self.tree.name(node) for node in nodes])

    def frame(self, focus: int | None, lines: Sequence[str], lit: Sequence[int] = ()) -> None:
        annotations = Annotations(
            notes=dict(self.notes),
            windows={n: f"α {show(a)}, β {show(b)}" for n, (a, b) in self.windows.items()},
            lit=lit,
            unseen=set(self.tree.nodes) - self.seen,
            cut=set(self.cut),
            cuts=True,
            focus=focus,
            name_leaves=True,
        )
        self.frames.append(Frame([line.strip() for line in lines if line], annotations))
