"""What a figure shows on top of the bare tree."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from emm.algorithms.backing_up import all_values, best_moves
from emm.exact import show
from emm.trees.tree import Tree

# A place in a tree's figure: a node itself; its value, or the two ends of its range; the branch
# into it; or that branch's label or probability.
Place = tuple[Literal["node", "value", "lowest", "highest", "branch", "label", "probability"], int]
Badge = Literal["right", "carried", "wrong"]
UNKNOWN = "?"


@dataclass(frozen=True)
class Annotations:
    """Nodes are given by number; a branch is given by the node that it leads to."""

    notes: Mapping[int, str] = field(default_factory=dict)  # the text in each node's box
    blanks: bool = False  # whether a node with no note has an empty box, to fill in on paper
    windows: Mapping[int, str] = field(default_factory=dict)  # small text above a node's box
    bold: Collection[int] = ()
    bold_means: str = "best move"
    lit: Collection[int] = ()  # highlighted branches
    unseen: Collection[int] = ()  # dimmed nodes
    cut: Collection[int] = ()
    cuts: bool = False  # whether the legend explains cuts
    focus: int | None = None
    name_leaves: bool = False
    # Text that stands in for a leaf's value or a branch's probability, as a question needs.
    payoffs: Mapping[int, str] = field(default_factory=dict)
    probabilities: Mapping[int, str] = field(default_factory=dict)
    # The boxes that a student types in, and the ticks and crosses. None keeps room for one.
    fields: Mapping[Place, str] = field(default_factory=dict)
    badges: Mapping[Place, Badge | None] = field(default_factory=dict)
    # Every note and window that may come, so that a series of figures keeps one geometry.
    room: Collection[str] = ()
    window_room: Collection[str] = ()

    def payoff(self, tree: Tree, node: int) -> str:
        """The text at a leaf."""
        payoff = self.payoffs.get(node, tree.payoff(node))
        return payoff if isinstance(payoff, str) else show(payoff)

    def probability(self, tree: Tree, node: int) -> str:
        """The probability to show on the branch into `node`, if any."""
        p = tree.probability(node)
        return self.probabilities.get(node, "" if p is None else show(p, fraction=True))

    def shows_name(self, tree: Tree, node: int) -> bool:
        """A leaf shows its name only if some text may use it, as the working does for a move."""
        if self.name_leaves or tree.children(node) or tree.given_name(node):
            return True
        is_bare_move = node > 0 and not tree.label(node) and not tree.is_sketch
        return is_bare_move and tree.names_its_moves(tree.parent(node))


def blank(tree: Tree) -> Annotations:
    """An empty box beside each inner node; a sketch has none."""
    return Annotations() if tree.is_sketch else solved(tree, ())


def solved(tree: Tree, nodes: Collection[int] | None = None) -> Annotations:
    """The values and best moves of `nodes`, or of every inner node."""
    values = all_values(tree)
    nodes = tree.inner if nodes is None else nodes
    return Annotations(
        notes={node: show(values[node]) for node in nodes},
        blanks=True,
        bold={move.state for node in nodes for move in best_moves(tree, node, values)},
        room=[show(values[node]) for node in tree.inner],
    )
