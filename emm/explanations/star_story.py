"""Star1 and Star2 in words, with the arithmetic behind each window and each cut."""

from emm.algorithms.tracing import Visit
from emm.exact import show
from emm.explanations.knowledge import HIGH, LOW
from emm.explanations.story import Story
from emm.figures.annotations import UNKNOWN
from emm.game import Kind

# For each end of a window: its name, whose it is, and which side of it a value must be on.
LETTER = {LOW: "α", HIGH: "β"}
OWNER = {LOW: "MAX", HIGH: "MIN"}
BEYOND = {LOW: "above", HIGH: "below"}


class StarStory(Story):
    """Every leaf is known to lie between two bounds, so that every node has an interval."""

    def enter(self, visit: Visit) -> None:
        node = visit.state
        self.windows[node] = visit.window
        self.notes.setdefault(node, UNKNOWN)
        title = self.title(node)
        deed = f"Probe {title}: try only its first move" if visit.is_probe else f"Search {title}"
        alpha, beta = map(show, visit.window)
        said = f"{deed}, with the window {alpha} to {beta}."
        if node == self.tree.start:
            self.frame(node, [said])
        else:
            self.frame(node, [said, self.origin(node, LOW), self.origin(node, HIGH)], lit=[node])

    def explore(self, visit: Visit) -> None:
        if visit.is_probe:
            self.probe(visit)
            return
        node = visit.state
        for child in visit.below:
            is_last = child is visit.below[-1]
            news = self.tell(child)
            lines = [f"{news} {self.progress(node, is_last)}", *self.known.working(node)]
            if is_last:
                lines.append(self.skip(node))
            self.frame(node, lines, lit=self.known.terms(node))

    def probe(self, visit: Visit) -> None:
        node, first = visit.state, visit.below[0]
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

    def origin(self, node: int, end: int) -> str:
        """How one end of a node's window follows from its parent's, unless it is just a bound."""
        tree, parent = self.tree, self.tree.parent(node)
        limit, inherited = self.windows[node][end], self.windows[parent][end]
        is_limit = f"{LETTER[end]} is {show(limit)}"
        is_one_term = tree.kind(parent) is Kind.CHANCE and len(self.known.terms(parent)) > 1
        if is_one_term and inherited != self.bounds[end]:
            arithmetic, needed = self.known.needed(node, end, inherited)
            side = BEYOND[end]
            best = "highest" if end == LOW else "lowest"
            said = (
                f"To bring {tree.name(parent)} {side} {show(inherited)} with its other outcomes at "
                f"their {best}, {tree.name(node)} must be {side} {arithmetic} = {show(needed)}."
            )
            return said if needed == limit else f"{said} Every leaf is, so {is_limit}."
        if limit == self.bounds[end]:
            return ""
        if limit == inherited:
            return f"{is_limit}, as it is at {tree.name(parent)}."
        return f"{is_limit}, which {tree.kind(parent).name} already has at {tree.name(parent)}."

    def skip(self, node: int) -> str:
        """Cut whatever below `node` was never looked at, and say why that is safe."""
        tree, window = self.tree, self.windows[node]
        unseen = [n for n in tree.walk(node) if n not in self.seen and n not in self.cut]
        skipped = [n for n in unseen if tree.parent(n) in self.seen]
        self.cut.update(skipped)
        low, high = self.known[node]
        if low != high:
            end = LOW if high <= window[LOW] else HIGH
            why = f"It would have to be {BEYOND[end]} {show(window[end])} {self.aim(node, end)}"
        elif not skipped:
            return ""
        elif all(tree.probability(n) == 0 for n in skipped):
            why = "Chance never goes there"
        else:
            why = "Nothing unseen could change that"
        if skipped:
            return f"{why}, so skip {self.names(skipped)}."
        return f"{why}, so a bound is enough."

    def aim(self, node: int, end: int) -> str:
        """What one end of a node's window is for."""
        for above in self.tree.ancestors(node):
            target = self.windows[above][end]
            if target != self.windows[node][end]:
                if self.tree.kind(above) is not Kind.CHANCE:
                    break
                return f"to bring {self.tree.name(above)} {BEYOND[end]} {show(target)}"
        return f"to beat what {OWNER[end]} already has"
