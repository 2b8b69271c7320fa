"""The frames of a step-through: a sentence and the marks to go with it."""

from dataclasses import replace

from emm.algorithms.backing_up import bottom_up
from emm.algorithms.pruning import Interval
from emm.explanations.replay import Frame, replay
from emm.explanations.working import worked_steps
from emm.figures.annotations import solved
from emm.markup import Rich, bullets, folded
from emm.trees.tree import Tree


def frames(tree: Tree, prune: str = "none", bounds: Interval | None = None) -> list[Frame]:
    """A blank frame, then one for each node as it is backed up, or each step of pruning."""
    if prune != "none":
        return replay(tree, prune, bounds)
    order, whole = bottom_up(tree), solved(tree)
    made = [Frame("Only the leaves have values. Work upwards from them.", solved(tree, ()))]
    for done, sentence in enumerate(worked_steps(tree), 1):
        notes = {node: whole.notes[node] for node in order[:done]}
        bold = {node for node in whole.bold if tree.parent(node) in notes}
        made.append(Frame(sentence, replace(whole, notes=notes, bold=bold, focus=order[done - 1])))
    return made


def numbered(steps: list[Frame], step: int) -> str:
    """What to announce at a step."""
    return f"Step {step} of {len(steps) - 1}. {steps[step].sentence}"


def written_out(steps: list[Frame]) -> Rich:
    """All the steps, for a reader with no buttons to press."""
    return folded("Every step, written out", bullets([frame.sentence for frame in steps[1:]]))
