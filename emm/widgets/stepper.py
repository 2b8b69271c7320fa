"""Stepping through a tree."""

from emm.algorithms.pruning import Interval
from emm.explanations.steps import frames, numbered, written_out
from emm.figures.trees import annotated, check_drawable
from emm.trees.tree import Tree
from emm.widgets.view import View, row


def step_through(tree: Tree, *, prune: str = "none", bounds: Interval | None = None) -> View:
    """Back up a tree one node at a time, with the arithmetic of each step.

    With `prune="star1"` or `"star2"`, replay what `search` does, given `bounds` on the leaves.

    >>> emm.step_through(emm.maximum(3, 5))
    Step 0 of 1. Only the leaves have values. Work upwards from them.
    """
    check_drawable(tree)
    return Stepper(tree, prune, bounds)


class Stepper(View):
    def __init__(self, tree: Tree, prune: str, bounds: Interval | None) -> None:
        super().__init__()
        self.tree, self.frames = tree, frames(tree, prune, bounds)
        self.written = written_out(self.frames)
        ends = bounds and [str(end) for end in bounds]
        # So that the static site can draw the other frames.
        self.metadata = {"emm_steps": {"tree": str(tree), "prune": prune, "bounds": ends}}
        buttons = row(
            self.button("Back", lambda: self.go(self.step - 1)),
            self.button("Forward", lambda: self.go(self.step + 1)),
            self.button("Reset", lambda: self.go(0)),
        )
        self.controls.children = buttons, self.status, self.canvas
        self.go(0)

    def go(self, step: int) -> None:
        last = len(self.frames) - 1
        self.step: int = min(max(step, 0), last)
        self.say(numbered(self.frames, self.step))
        self.show(annotated(self.tree, self.frames[self.step].annotations).rich + self.written)
