"""Stepping through a tree, with the arithmetic of each step."""

from emm.activities.activity import Control, Event, Screen
from emm.algorithms.expectation import Interval
from emm.exact import number
from emm.explanations.steps import frames
from emm.figures.trees import annotated, check_drawable
from emm.formats import parse
from emm.markup import bullets, folded, paragraphs
from emm.trees.tree import Tree

KEYS = {
    "Back": ["ArrowLeft", "ArrowUp", "PageUp"],
    "Forward": ["ArrowRight", "ArrowDown", "PageDown"],
    "Reset": ["Home"],
}


def step_through(tree: Tree, *, prune: str = "none", bounds: Interval | None = None) -> "Stepper":
    """Back up a tree one node at a time, with the arithmetic of each step.

    With `prune="star1"` or `"star2"`, replay what `search` does, given `bounds` on the leaves.
    `prune="alphabeta"` is the textbook's, which assumes no bounds.

    >>> emm.step_through(emm.maximum(3, 5))
    Step with the buttons or the arrow keys.
    A game tree with 1 MAX node and 2 leaves.
    ...
    Step 0 of 1. Only the leaves have values. Work upwards from them.
    A is a MAX node: max(3, 5) = 5.
    """
    check_drawable(tree)
    return Stepper(tree, prune, bounds)


def read_bounds(ends: list[str] | None) -> Interval | None:
    """Bounds that were written as text."""
    if ends is None:
        return None
    low, high = (float(end) if end in ("-inf", "inf") else number(end) for end in ends)
    return low, high


class Stepper:
    def __init__(
        self, tree: Tree, prune: str, bounds: Interval | None, circles: bool = False
    ) -> None:
        self.tree, self.prune, self.bounds, self.circles = tree, prune, bounds, circles
        self.frames, self.step = frames(tree, prune, bounds), 0
        sentences = [frame.sentence for frame in self.frames[1:]]
        self.written_out = folded("Every step, written out", bullets(sentences))

    @property
    def recipe(self) -> dict[str, object]:
        """The arguments of `from_recipe`, as JSON can hold them."""
        ends = None if self.bounds is None else [str(end) for end in self.bounds]
        return {"tree": str(self.tree), "prune": self.prune, "bounds": ends}

    @classmethod
    def from_recipe(cls, tree: str, prune: str, bounds: list[str] | None) -> "Stepper":
        return cls(parse(tree), prune, read_bounds(bounds))

    def leads(self, step: int) -> dict[str, int]:
        """The step that each button leads to."""
        last = len(self.frames) - 1
        return {"Back": max(step - 1, 0), "Forward": min(step + 1, last), "Reset": 0}

    def handle(self, event: Event) -> None:
        self.step = self.leads(self.step)[event.name]

    def screen(self) -> Screen:
        return self.screen_at(self.step)

    def screen_at(self, step: int) -> Screen:
        (first, *rest), annotations = self.frames[step]
        buttons = [
            Control(
                "button", name, name, enabled=to != step, keys=KEYS[name], primary=name == "Forward"
            )
            for name, to in self.leads(step).items()
        ]
        return Screen(
            prompt=paragraphs("Step with the buttons or the arrow keys."),
            figure=annotated(self.tree, annotations, self.circles),
            controls=buttons,
            reply=paragraphs(f"Step {step} of {len(self.frames) - 1}. {first}", *rest),
            more=self.written_out,
            in_view=("node", annotations.focus or 0),
        )
