"""Turning the search engine's own trace into the frames of a step-through."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from emm.algorithms.backing_up import all_values, best_moves
from emm.algorithms.expectation import Interval
from emm.algorithms.search import trace
from emm.algorithms.tracing import Visit
from emm.exact import show
from emm.explanations.knowledge import HIGH, LOW, Knowledge
from emm.figures.annotations import UNKNOWN, Annotations
from emm.game import Kind
from emm.prose import TITLES, listed
from emm.trees.tree import Tree

BEYOND = {LOW: "above", HIGH: "below"}  # where a value must be, from each end of its window
OWN_BOUNDS = "Those bounds are assumed: they were taken from the tree's own leaves."
WINDOWS = (
    "A node's window, from α to β, is the range in which its value could still affect "
    "the choice at the root."
)
ALPHA_BETA = (
    "Alpha-beta searches from left to right. Leaves that it has not seen are dim.",
    "α is the most that MAX is already sure of on the way to a node, and β the least that MIN "
    "is. They start at −∞ and ∞. Once α ≥ β, a node's other moves are skipped, so ties are cut.",
)


class Frame(NamedTuple):
    """One step of a step-through: what happens, then its arithmetic, and the figure's marks."""

    lines: Sequence[str]
    annotations: Annotations

    @property
    def sentence(self) -> str:
        return " ".join(self.lines)


def replay(tree: Tree, prune: str, bounds: Interval | None) -> list[Frame]:
    """A frame for each thing that the engine does."""
    root = trace(tree, prune, bounds)[0]
    if prune == "alphabeta":
        story: _Story = _AlphaBetaStory(tree, root.window)
        story.frame(None, ALPHA_BETA)
    else:
        story = _Story(tree, root.window)
        unseen = "The search has seen none of them yet, so they are dim."
        low, high = map(show, root.window)
        source = OWN_BOUNDS if bounds is None else ""
        story.frame(None, [f"Every leaf is between {low} and {high}. {unseen}", source, WINDOWS])
    if news := story.tell(root):  # the whole tree is one leaf
        story.frame(0, [news])
    lines, annotations = story.frames[-1]
    for move in best_moves(tree, 0, all_values(tree))[:1]:
        played = f"{tree.kind(0).name} plays {move.label}."
        story.frames[-1] = Frame([*lines, played], replace(annotations, bold=[move.state]))
    notes = {note for _, marks in story.frames for note in marks.notes.values()}
    windows = {window for _, marks in story.frames for window in marks.windows.values()}
    return [
        Frame(lines, replace(marks, room=notes, window_room=windows))
        for lines, marks in story.frames
    ]


class _Story:
    def __init__(self, tree: Tree, bounds: Interval) -> None:
        self.tree, self.bounds, self.known = tree, bounds, Knowledge(tree, bounds)
        self.notes: dict[int, str] = {}
        self.windows: dict[int, Interval] = {}
        self.seen, self.cut = {0}, set[int]()
        self.frames: list[Frame] = []

    def tell(self, visit: Visit) -> str:
        """Add a visit's frames. One that needs none returns a sentence for its parent's next."""
        node, name = visit.state, self.tree.name(visit.state)
        self.seen.add(node)
        if visit.below:
            self.enter(visit)
            if visit.is_probe:
                self.probe(visit)
            else:
                self.search(visit)
            return ""
        if node in self.known.intervals:
            return f"The probe has already found that {self.known.claim(node)}."
        self.known.intervals[node] = visit.found
        return f"Leaf {name} is {show(visit.found[LOW])}."

    def enter(self, visit: Visit) -> None:
        node, (alpha, beta) = visit.state, visit.window
        self.windows[node] = visit.window
        self.notes.setdefault(node, UNKNOWN)
        title = f"the {TITLES[self.tree.kind(node)]} node {self.tree.name(node)}"
        deed = f"Probe {title}: try only its first move" if visit.is_probe else f"Search {title}"
        lines = [f"{deed}, with the window {show(alpha)} to {show(beta)}."]
        if node == 0:
            self.frame(node, lines)
        else:
            lines += filter(None, [self.origin(node, LOW), self.origin(node, HIGH)])
            self.frame(node, lines, lit=[node])

    def search(self, visit: Visit) -> None:
        node, known = visit.state, self.known
        for child in visit.below:
            news = self.tell(child)
            self.learn(node, (known.backed_up(node, LOW)[1], known.backed_up(node, HIGH)[1]))
            if child is visit.below[-1]:
                lines = [f"{news} So {known.claim(node)}.", *known.working(node), self.skip(node)]
            else:
                lines = [f"{news} So far, {known.claim(node)}.", *known.working(node)]
            self.frame(node, lines, lit=known.terms(node))

    def probe(self, visit: Visit) -> None:
        node, (first,) = visit.state, visit.below
        news = self.tell(first)
        self.learn(node, visit.found)
        kind, name = self.tree.kind(node), self.tree.name(node)
        end, sign = (LOW, "≥") if kind is Kind.MAX else (HIGH, "≤")
        value = show(first.found[end])
        moves = f"{value}, …" if len(self.tree.children(node)) > 1 else value
        lines = [
            f"{news} So the probe shows that {self.known.claim(node)}.",
            f"{kind.name} can always make that move, so {name} = {kind}({moves}) {sign} {value}.",
        ]
        self.frame(node, lines, lit=[first.state])

    def learn(self, node: int, interval: Interval) -> None:
        self.known.intervals[node] = interval
        self.notes[node] = self.known.note(node)

    def origin(self, node: int, end: int) -> str:
        """How one end of a node's window follows from its parent's, unless it is just a bound."""
        tree, parent = self.tree, self.tree.parent(node)
        limit, inherited = self.windows[node][end], self.windows[parent][end]
        letter, above, side = "αβ"[end], tree.name(parent), BEYOND[end]
        shares = tree.kind(parent) is Kind.CHANCE and len(self.known.terms(parent)) > 1
        if shares and inherited != self.bounds[end]:
            arithmetic, needed = self.known.needed(node, end, inherited)
            best = "highest" if end == LOW else "lowest"
            said = (
                f"To bring {above} {side} {show(inherited)} with its other outcomes at their "
                f"{best}, {tree.name(node)} must be {side} {arithmetic} = {show(needed)}."
            )
            return (
                said if needed == limit else f"{said} Every leaf is, so {letter} is {show(limit)}."
            )
        if limit == self.bounds[end]:
            return ""
        if limit == inherited:
            return f"{letter} is {show(limit)}, as it is at {above}."
        return f"{letter} is {show(limit)}, which {tree.kind(parent).name} already has at {above}."

    def skip(self, node: int) -> str:
        """Cut whatever below `node` was never looked at, and say why that is safe."""
        tree, (low, high), window = self.tree, self.known[node], self.windows[node]
        fresh = [
            n
            for n in tree.walk(node)
            if n not in self.seen and n not in self.cut and tree.parent(n) in self.seen
        ]
        self.cut.update(fresh)
        if low == high:
            never = all(tree.probability(n) == 0 for n in fresh)
            why = "Chance never goes there" if never else "Nothing unseen could change that"
        else:
            end = LOW if high <= window[LOW] else HIGH
            why = f"It would have to be {BEYOND[end]} {show(window[end])} {self.aim(node, end)}"
        if fresh:
            return f"{why}, so skip {listed([tree.name(n) for n in fresh])}."
        return "" if low == high else f"{why}, so a bound is enough."

    def aim(self, node: int, end: int) -> str:
        """What one end of a node's window is for."""
        for above in self.tree.ancestors(node):
            target = self.windows[above][end]
            if target != self.windows[node][end]:
                if self.tree.kind(above) is not Kind.CHANCE:
                    break
                return f"to bring {self.tree.name(above)} {BEYOND[end]} {show(target)}"
        return f"to beat what {'MAX' if end == LOW else 'MIN'} already has"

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


class _AlphaBetaStory(_Story):
    """As a textbook tells it: with no bounds to reason from, each player just moves α or β."""

    def enter(self, visit: Visit) -> None:
        tree, node = self.tree, visit.state
        self.notes[node] = UNKNOWN
        deed = f"Search the {TITLES[tree.kind(node)]} node {tree.name(node)}"
        if tree.kind(node) is Kind.CHANCE:
            lines = [f"{deed}.", "One outcome could outweigh the rest, so its value must be exact."]
        else:
            self.windows[node] = alpha, beta = visit.window
            lines = [f"{deed}, with α = {show(alpha)} and β = {show(beta)}.", self.source(node)]
        self.frame(node, lines, lit=[node] if node else [])

    def source(self, node: int) -> str:
        """Where a node's α and β come from."""
        if node == 0:
            return ""
        parent = self.tree.parent(node)
        if self.tree.kind(parent) is Kind.CHANCE:
            return "Below a chance node, they start afresh."
        return f"They are passed down from {self.tree.name(parent)}."

    def search(self, visit: Visit) -> None:
        node, known = visit.state, self.known
        is_chance = self.tree.kind(node) is Kind.CHANCE
        for child in visit.below:
            news = self.tell(child) or f"Back at {self.tree.name(node)}."
            self.learn(node, (known.backed_up(node, LOW)[1], known.backed_up(node, HIGH)[1]))
            is_last = child is visit.below[-1]
            lines = [f"{news} {'So' if is_last else 'So far,'} {known.claim(node)}."]
            if not is_chance:
                lines.append(self.tighten(node))
            elif is_last:
                lines += known.working(node)
            if is_last:
                lines.append(self.skip(node))
            self.frame(node, lines, lit=[child.state])

    def tighten(self, node: int) -> str:
        """MAX raises α to its best so far, and MIN lowers β."""
        (alpha, beta), (low, high) = self.windows[node], self.known[node]
        if self.tree.kind(node) is Kind.MAX:
            self.windows[node] = max(alpha, low), beta
            return f"α rises to {show(low)}." if low > alpha else f"α stays at {show(alpha)}."
        self.windows[node] = alpha, min(beta, high)
        return f"β falls to {show(high)}." if high < beta else f"β stays at {show(beta)}."

    def skip(self, node: int) -> str:
        tree = self.tree
        unseen = [child for child in tree.children(node) if child not in self.seen]
        if not unseen:
            return ""
        self.cut.update(unseen)
        names = listed([tree.name(child) for child in unseen])
        if tree.kind(node) is Kind.CHANCE:
            return f"Chance never goes there, so skip {names}."
        alpha, beta = map(show, self.windows[node])
        rival = "MIN" if tree.kind(node) is Kind.MAX else "MAX"
        return (
            f"Now α ≥ β, as {alpha} ≥ {beta}: {rival} already has a move elsewhere that is at "
            f"least as good. So skip {names}."
        )
