"""Alpha-beta in words, as a textbook tells it."""

from emm.algorithms.tracing import Visit
from emm.exact import show
from emm.explanations.story import Story
from emm.figures.annotations import UNKNOWN
from emm.game import Kind


class AlphaBetaStory(Story):
    """With no bounds to reason from, each player just moves α or β."""

    def enter(self, visit: Visit) -> None:
        node = visit.state
        self.notes[node] = UNKNOWN
        deed = f"Search {self.title(node)}"
        if self.tree.kind(node) is Kind.CHANCE:
            lines = [f"{deed}.", "One outcome could outweigh the rest, so its value must be exact."]
        else:
            self.windows[node] = visit.window
            alpha, beta = map(show, visit.window)
            lines = [f"{deed}, with α = {alpha} and β = {beta}.", self.origin(node)]
        self.frame(node, lines, lit=[] if node == self.tree.start else [node])

    def origin(self, node: int) -> str:
        """Where a node's α and β come from."""
        if node == self.tree.start:
            return ""
        parent = self.tree.parent(node)
        if self.tree.kind(parent) is Kind.CHANCE:
            return "Below a chance node, they start afresh."
        return f"They are passed down from {self.tree.name(parent)}."

    def explore(self, visit: Visit) -> None:
        node = visit.state
        for child in visit.below:
            is_last = child is visit.below[-1]
            news = self.tell(child) or f"Back at {self.tree.name(node)}."
            lines = [f"{news} {self.progress(node, is_last)}"]
            if self.tree.kind(node) is not Kind.CHANCE:
                lines.append(self.tighten(node))
            elif is_last:
                lines += self.known.working(node)
            if is_last:
                lines.append(self.skip(node))
            self.frame(node, lines, lit=[child.state])

    def tighten(self, node: int) -> str:
        """MAX raises α to its best so far, and MIN lowers β."""
        alpha, beta = self.windows[node]
        low, high = self.known[node]
        if self.tree.kind(node) is Kind.MAX:
            self.windows[node] = max(alpha, low), beta
            return f"α rises to {show(low)}." if low > alpha else f"α stays at {show(alpha)}."
        self.windows[node] = alpha, min(beta, high)
        return f"β falls to {show(high)}." if high < beta else f"β stays at {show(beta)}."

    def skip(self, node: int) -> str:
        """Cut the children that were never looked at, and say why that is safe."""
        skipped = [child for child in self.tree.children(node) if child not in self.seen]
        if not skipped:
            return ""
        self.cut.update(skipped)
        kind = self.tree.kind(node)
        if kind is Kind.CHANCE:
            return f"Chance never goes there, so skip {self.names(skipped)}."
        alpha, beta = map(show, self.windows[node])
        return (
            f"Now α ≥ β, as {alpha} ≥ {beta}: {kind.opponent.name} already has a move elsewhere "
            f"that is at least as good. So skip {self.names(skipped)}."
        )
