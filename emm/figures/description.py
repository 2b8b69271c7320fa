"""A tree's figure in words."""

from collections import Counter

from emm.figures.annotations import UNKNOWN, Annotations
from emm.game import Kind
from emm.prose import TITLES, counted, listed
from emm.trees.tree import Tree


def summary(tree: Tree, annotations: Annotations) -> str:
    """A figure's alt text."""
    kinds = Counter(tree.kind(node) for node in tree.inner)
    parts = [counted(n, f"{TITLES[kind]} node") for kind, n in kinds.items()]
    elided = sum(tree.payoff(node) == "..." for node in tree.leaves)
    leaves = len(tree.leaves) - elided
    if leaves:
        parts.append(counted(leaves, "leaf", "leaves"))
    if elided:
        parts.append(counted(elided, "undrawn subtree"))
    value = f" The root's value is {_note(0, annotations)}." if 0 in annotations.notes else ""
    return f"A game tree with {listed(parts)}.{value}"


def description(tree: Tree, annotations: Annotations) -> str:
    """All that a figure shows and no more, a line for each inner node."""
    lines = []
    for node in tree.inner:
        kind, children = tree.kind(node), tree.children(node)
        many = counted(len(children), "outcome" if kind is Kind.CHANCE else "move")
        branches = "; ".join(_branch(tree, child, annotations) for child in children)
        root = ", the root," if node == 0 else ""
        line = f"{tree.name(node)}{root} is a {TITLES[kind]} node with {many}: {branches}."
        if node in annotations.notes:
            line += f" Its value is {_note(node, annotations)}."
        if node in annotations.windows:
            line += f" Its window is {annotations.windows[node]}."
        lines.append(line)
    return "\n".join(lines) or f"The whole tree is {_target(tree, 0, annotations)}."


def _note(node: int, annotations: Annotations) -> str:
    return annotations.notes[node].replace(UNKNOWN, "unknown")


def _branch(tree: Tree, node: int, annotations: Annotations) -> str:
    words = [tree.label(node)]
    if probability := annotations.probability(tree, node):
        words.append(f"with probability {probability.replace(UNKNOWN, 'unknown')}")
    words.append(f"to {_target(tree, node, annotations)}")
    flags = {
        annotations.bold_means: annotations.bold,
        "highlighted": annotations.lit,
        "not yet seen": annotations.unseen,
        "cut": annotations.cut,
    }
    words += [f"({flag})" for flag, nodes in flags.items() if node in nodes]
    return " ".join(filter(None, words))


def _target(tree: Tree, node: int, annotations: Annotations) -> str:
    if tree.children(node):
        return tree.name(node)
    payoff = annotations.payoff(tree, node)
    if payoff == "...":
        return "an undrawn subtree"
    leaf = f"leaf {tree.name(node)}" if annotations.shows_name(tree, node) else "a leaf"
    return f"{leaf} of unknown value" if payoff in (UNKNOWN, "") else f"{leaf} worth {payoff}"
