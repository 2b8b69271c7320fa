"""Changing a tree and watching its values follow."""

from dataclasses import replace

import ipywidgets as w

from emm.algorithms.backing_up import all_values
from emm.exact import show, spell
from emm.explanations.working import working
from emm.figures.annotations import solved
from emm.figures.trees import annotated, check_drawable
from emm.formats import parse
from emm.trees.tree import Tree
from emm.widgets.view import WHEN_DONE, View, row, text_box


def explore(tree: Tree) -> View:
    """Change a tree's leaves and probabilities, or retype it, and see what becomes best.

    >>> emm.explore(emm.maximum(low=3, high=5))
    A is a MAX node: max(3, 5) = 5, so MAX plays high.
    """
    return Explorer(tree)


class Explorer(View):
    def __init__(self, tree: Tree) -> None:
        super().__init__()
        self.text = w.Textarea(
            description="Whole tree", rows=5, layout={"width": "60ch"}, **WHEN_DONE
        )
        self.grid = w.VBox(layout={"max_height": "220px"})
        hint = w.HTML("Retype or paste the whole tree. Or change a box below, and press Enter.")
        retype = self.button("Use this tree", lambda: self.load(parse(self.text.value)))
        self.controls.children = row(self.text, retype), hint, self.grid, self.status, self.canvas
        self.load(tree)
        self.text.value = str(tree)

    def load(self, tree: Tree) -> None:
        """Start again from a new tree, with a box for each of its numbers."""
        check_drawable(tree)
        self.paint(tree)
        self.tree = tree
        self.values: dict[str, w.Text] = {}
        self.probabilities: dict[str, w.Text] = {}
        rows = []
        for parent in tree.inner:
            values, probabilities = [], []
            for node in tree.children(parent):
                name = tree.name(node)
                if (p := tree.probability(node)) is not None:
                    self.probabilities[name] = self.box(f"{name} probability", spell(p))
                    probabilities.append(self.probabilities[name])
                if not tree.children(node):
                    self.values[name] = self.box(f"{name} value", spell(tree.utility(node)))
                    values.append(self.values[name])
            rows += [row(*boxes) for boxes in (probabilities, values) if boxes]
        for line in rows:
            line.layout.flex = "none"
        self.grid.children = rows

    def box(self, label: str, value: str) -> w.Text:
        box = text_box(label, value)
        room = max(12, len(label) - 2)  # the same for all short names, so that the boxes line up
        box.style.description_width, box.layout.width = f"{room}ch", f"{room + 9}ch"
        box.observe(self.guarded(self.edit), "value")
        return box

    def edit(self) -> None:
        """Apply the boxes. On a refusal they keep what was typed, and the figure stays."""
        tree = self.tree.edit(
            {name: box.value for name, box in self.values.items()},
            {name: box.value for name, box in self.probabilities.items()},
        )
        self.paint(tree)
        self.text.value = str(tree)

    def paint(self, tree: Tree) -> None:
        values = all_values(tree)
        self.say(working(tree, 0, values) if tree.inner else f"The value is {show(values[0])}.")
        self.show(annotated(tree, replace(solved(tree), name_leaves=True)).rich)
