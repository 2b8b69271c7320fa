"""A tree as a scene."""

from functools import partial

from emm.figures import symbols
from emm.figures.annotations import UNKNOWN, Annotations, Badge, Place
from emm.figures.colours import ACCENT, FAINT, GREY, HIGHLIGHT, INK, PALE_GREY, PAPER
from emm.figures.geometry import BADGE, BESIDE, MARGIN, RADIUS, Geometry
from emm.figures.scene import Item, Path, Scene, Text, box, text_width
from emm.game import Kind
from emm.prose import TITLES
from emm.trees.tree import Tree


class Diagram(Geometry):
    """Draws each part of a tree where its geometry puts it."""

    def __init__(self, tree: Tree, annotations: Annotations, circles: bool) -> None:
        super().__init__(tree, annotations)
        self.circles = circles
        skipped = {node for top in annotations.cut for node in tree.walk(top)}
        self.dimmed = skipped | set(annotations.unseen)

    def scene(self) -> Scene:
        tree, annotations = self.tree, self.annotations
        items: list[Item] = []
        for node in annotations.lit:
            items.append(Path(self.corners(node), stroke=HIGHLIGHT, weight=11))
        for node in tree.nodes[1:]:
            items += self.branch(node)
        for node in tree.nodes:
            items += self.inner(node) if tree.children(node) else self.leaf(node)
        for where, badge in annotations.badges.items():
            if badge:
                items += self.badge(where, badge)
        legend_y = max(spot.y + spot.height / 2 for spot in self.spots.values()) + 22
        key = self.key()
        _, legend_right = symbols.legend(key, MARGIN, legend_y)
        if not annotations.bold:  # its room is kept, so that a series of figures has one width
            del key[annotations.bold_means]
        legend, _ = symbols.legend(key, MARGIN, legend_y)
        right = max(self.x[node] + self.reaches[node].right for node in tree.nodes)
        width = round(max(right + MARGIN, legend_right))
        return Scene(width, round(legend_y + MARGIN), items + legend, self.spots)

    def branch(self, node: int) -> list[Item]:
        """The line into a node, which is broken to let in its label and probability."""
        start, (x, bend), end = self.corners(node)
        line = partial(symbols.line, bold=node in self.annotations.bold, dimmed=node in self.dimmed)
        items: list[Item]
        if self.rows[node]:
            bottom = bend + 9 + self.rows_height(node)
            items = [line(start, (x, bend), (x, bend + 7)), line((x, bottom), end)]
        else:
            items = [line(start, (x, bend), end)]
        for row, y in self.row_middles(node):
            if node in self.annotations.lit:
                corners = box(x, y, text_width(row.text, 13) + 4, row.height)
                items.append(Path(corners, HIGHLIGHT, HIGHLIGHT))
            items += self.field(row.field, row.text) if row.field else [Text(x, y, row.text, 13)]
        if node in self.annotations.cut:
            items += symbols.cut(start, (x, bend))
        return items

    def leaf(self, node: int) -> list[Item]:
        x, y = self.x[node], self.y[node] - 3
        payoff = self.annotations.payoff(self.tree, node)
        fields = self.value_fields(node)
        items: list[Item] = []
        if node == self.annotations.focus:
            items.append(Path(box(x, y, text_width(payoff, 15) + 8, 20), HIGHLIGHT))
        if fields:
            items += self.field(fields[0], payoff)
        elif payoff == "...":
            items += symbols.dots(x, y)
        else:
            items.append(Text(x, y, payoff, 15, FAINT if node in self.dimmed else INK))
        if self.name(node):
            name_y = self.spots["node", node].y if fields else y + 18
            items.append(Text(x, name_y, self.name(node), 12, GREY))
        return items

    def inner(self, node: int) -> list[Item]:
        x, y = self.x[node], self.y[node]
        kind, name = self.tree.kind(node), self.name(node)
        items = [symbols.shape(kind, x, y, RADIUS, self.circles)]
        if len(name) == 1:
            # A letter sits towards the wide side of a triangle.
            nudge = 0 if self.circles else {Kind.MAX: 6, Kind.MIN: -6}.get(kind, 0)
            items.append(Text(x, y + nudge, name, 13))
        elif name:
            items.append(Text(x - BESIDE, y, name, 13, anchor="end"))
        if window := self.annotations.windows.get(node):
            items.append(Text(x + BESIDE, y - 22, window, 12, GREY, anchor="start"))
        fields = self.value_fields(node)
        for field in fields:
            items += self.field(field)
        return items if fields else items + self.note(node)

    def note(self, node: int) -> list[Item]:
        """The box beside a node."""
        note = self.annotations.notes.get(node)
        x, y = self.x[node] + BESIDE + self.box_width / 2, self.y[node]
        corners = box(x, y, self.box_width, 24)
        if note is None and not self.annotations.blanks and node != self.annotations.focus:
            return []
        if node == self.annotations.focus:
            frame = Path(corners, HIGHLIGHT, INK, 2.2)
        else:
            frame = Path(corners, PALE_GREY if note == UNKNOWN else PAPER, GREY, 0.7)
        colour = GREY if note == UNKNOWN else ACCENT
        return [frame, Text(x, y, note, 14, colour, bold=True)] if note else [frame]

    def field(self, field: Place, covered: str = "") -> list[Item]:
        """A box to type in. While it is empty, what it covers shows through."""
        x, y, width, height, _ = self.spots[field]
        frame = Path(box(x, y, width - 4, height - 4), PAPER, GREY)
        text = self.field_text(field)
        return [frame, Text(x, y, text or covered, 15, INK if text else GREY)]

    def badge(self, where: Place, badge: Badge) -> list[Item]:
        """A tick or a cross: after a box, or on the corner of anything else."""
        x, y, width, height, _ = self.spots[where]
        if where in self.annotations.fields:
            return symbols.badge(badge, x + (width + BADGE) / 2, y)
        return symbols.badge(badge, max(10, x - width / 2 - 7), max(10, y - height / 2 - 3))

    def key(self) -> dict[str, symbols.Symbol]:
        """The entries of the legend."""

        def small(kind: Kind) -> symbols.Symbol:
            return lambda x, y: [symbols.shape(kind, x, y, 6.5, self.circles)]

        kinds = {self.tree.kind(node) for node in self.tree.inner}
        entries = {TITLES[kind]: small(kind) for kind in Kind if kind in kinds}
        if any(self.tree.payoff(node) == "..." for node in self.tree.nodes):
            entries["not drawn"] = symbols.dots
        if self.annotations.cuts:
            entries["cut"] = lambda x, y: symbols.cut((x - 9, y), (x + 3, y))
        entries[self.annotations.bold_means] = lambda x, y: [
            symbols.line((x - 9, y), (x + 9, y), bold=True)
        ]
        return entries
