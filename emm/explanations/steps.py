"""The frames of a step-through: what to say, and the annotations to go with it."""

from dataclasses import replace

from emm.algorithms.backing_up import bottom_up
from emm.algorithms.expectation import Interval
from emm.explanations.replay import replay
from emm.explanations.story import Frame
from emm.explanations.working import worked_steps
from emm.figures.annotations import solved
from emm.trees.tree import Tree


def frames(tree: Tree, prune: str = "none", bounds: Interval | None = None) -> list[Frame]:
    """A bare frame, then one for each node as it is backed up, or each step of pruning."""
    if prune != "none":
        return replay(tree, prune, bounds)
    whole = solved(tree)
    annotations = replace(whole, notes={}, bold=(), blanks=False)
    made = [Frame(["Only the leaves have values. Work upwards from them."], annotations)]
    for node, working in zip(bottom_up(tree), worked_steps(tree)):
        notes = {**annotations.notes, node: whole.notes[node]}
        bold = {move for move in whole.bold if tree.parent(move) in notes}
        annotations = replace(
            annotations, notes=notes, bold=bold, lit=tree.children(node), focus=node
        )
        made.append(Frame([working], annotations))
    return made
