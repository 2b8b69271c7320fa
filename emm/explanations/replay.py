"""Turning the search engine's own trace into the frames of a step-through."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from emm.algorithms.backing_up import all_values, best_moves
from emm.algorithms.pruning import Event, Interval
from emm.algorithms.search import trace
from emm.exact import show
from emm.figures.annotations import Annotations
from emm.game import Kind
from emm.prose import TITLES, listed
from emm.trees.tree import Tree


class Frame(NamedTuple):
    """One step of a step-through."""

    sentence: str
    annotations: Annotations


def replay(tree: Tree, prune: str, bounds: Interval | None) -> list[Frame]:
    """A frame for each thing that the engine does."""
    story = _Story(tree, bounds or tree.bounds)
    events = trace(tree, prune, bounds)
    for event, following in zip(events, [*events[1:], None]):
        last = following is not None and following.what == "leave"
        story.tell(event, last)
    if story.news:  # the whole tree is one leaf
        story.frame(0, "")
    said, annotations = story.frames[-1]
    for move in best_moves(tree, 0, all_values(tree))[:1]:
        played = f"{said} {tree.kind(0).name} plays {move.label}."
        story.frames[-1] = Frame(played, replace(annotations, bold=[move.state]))
    room = {note for _, annotations in story.frames for note in annotations.notes.values()}
    return [
        Frame(said, replace(annotations, room=room, cuts=True))
        for said, annotations in story.frames
    ]


class _Story:
    def __init__(self, tree: Tree, bounds: Interval) -> None:
        self.tree, self.bounds = tree, bounds
        self.notes: dict[int, str] = {}
        self.known: dict[int, Interval] = {}
        self.windows: dict[int, Interval] = {}
        self.seen: set[int] = set()
        self.cut: set[int] = set()
        self.news = ""
        low, high = map(show, bounds)
        opening = (
            f"Every leaf is between {low} and {high}. A node's window is the range in which its "
            "value could still affect the choice at the root."
        )
        self.frames = [Frame(opening, Annotations(name_leaves=True))]

    def tell(self, event: Event, last: bool) -> None:
        """Take in an event. A leaf, and a node's `last` narrowing, share the frame that follows."""
        what, node, interval, window = event
        name, kind = self.tree.name(node), self.tree.kind(node)
        self.seen |= {node, *self.tree.ancestors(node)}
        self.cut -= self.seen
        self.windows[node] = window
        if what == "leaf":
            self.news = f"Leaf {name} is {show(interval[0])}. "
        elif what == "enter":
            span = " to ".join(map(show, window))
            self.frame(node, f"Search the {TITLES[kind]} node {name}, with the window {span}.")
        elif what == "probe":
            self.note(node, interval)
            self.frame(node, f"That was a probe of {name}'s first move: {self.claim(node)}.")
        elif what == "narrow" and not last:
            self.note(node, interval)
            self.frame(node, f"So far, {self.claim(node)}.")
        elif what == "leave":
            self.note(node, interval)
            self.frame(node, f"So {self.claim(node)}.{self.skip(node, window)}")

    def note(self, node: int, interval: Interval) -> None:
        low, high = self.known[node] = interval
        if low == high:
            self.notes[node] = show(low)
        elif self.tree.kind(node) is Kind.CHANCE and inf not in (-low, high):
            self.notes[node] = f"≥ {show(low)}, ≤ {show(high)}"
        else:
            sides = {
                f"≥ {show(low)}": low > self.bounds[0],
                f"≤ {show(high)}": high < self.bounds[1],
            }
            self.notes[node] = ", ".join(side for side, news in sides.items() if news) or "?"

    def claim(self, node: int) -> str:
        (low, high), name = self.known[node], self.tree.name(node)
        if low == high:
            return f"{name} is exactly {show(low)}"
        if self.notes[node].count(" ") == 1:
            return f"{name} is {self.notes[node].replace('≥', 'at least').replace('≤', 'at most')}"
        return f"{name} is between {show(low)} and {show(high)}"

    def skip(self, node: int, window: Interval) -> str:
        """Cut whatever below `node` was never looked at, and say why that is safe."""
        tree, (low, high), (alpha, beta) = self.tree, self.known[node], window
        fresh = [
            n
            for n in tree.walk(node)
            if n not in self.seen and n not in self.cut and tree.parent(n) in self.seen
        ]
        self.cut.update(fresh)
        if low == high:
            never = all(tree.probability(n) == 0 for n in fresh)
            why = "Chance never goes there" if never else "Nothing unseen could change that"
        elif high <= alpha:
            why = f"It would have to be above {show(alpha)} {self.aim(node, 0)}"
        else:
            why = f"It would have to be below {show(beta)} {self.aim(node, 1)}"
        if fresh:
            return f" {why}, so skip {listed([tree.name(n) for n in fresh])}."
        return "" if low == high else f" {why}, so a bound is enough."

    def aim(self, node: int, side: int) -> str:
        """Where one end of a node's window comes from."""
        for above in self.tree.ancestors(node):
            if (end := self.windows[above][side]) != self.windows[node][side]:
                if self.tree.kind(above) is not Kind.CHANCE:
                    break
                return f"to bring {self.tree.name(above)} {('above', 'below')[side]} {show(end)}"
        return f"to beat what {('MAX', 'MIN')[side]} already has"

    def frame(self, node: int, sentence: str) -> None:
        annotations = Annotations(dict(self.notes), cut=set(self.cut), focus=node, name_leaves=True)
        self.frames.append(Frame(self.news + sentence, annotations))
        self.news = ""
