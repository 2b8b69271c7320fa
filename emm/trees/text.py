"""A tree in the notation, which `formats/notation.py` reads back."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from emm.exact import spell

if TYPE_CHECKING:
    from emm.trees.tree import Tree


def outline(tree: Tree) -> str:
    """Write a tree as an indented outline."""
    depth = {-1: -1}
    lines = []
    for node in tree.walk():
        depth[node] = depth[tree.parent(node)] + 1
        lines.append("  " * depth[node] + _branch(tree, node))
    return "\n".join(lines) + "\n"


def one_line(tree: Tree, node: int = 0) -> str:
    """Write a tree with brackets."""
    children = [one_line(tree, child) for child in tree.children(node)]
    return _branch(tree, node) + (f"({', '.join(children)})" if children else "")


def _branch(tree: Tree, node: int) -> str:
    """`label probability: name = body`, without the parts that this node lacks."""
    text = _body(tree, node)
    if name := tree.given_name(node):
        text = f"{word(name)} = {text}"
    head, probability = word(tree.label(node)), tree.probability(node)
    if probability is not None:
        head = f"{head} {spell(probability)}".strip()
    return f"{head}: {text}" if head else text


def _body(tree: Tree, node: int) -> str:
    payoff = tree.payoff(node)
    if payoff is None:
        return tree.kind(node).value
    return payoff if isinstance(payoff, str) else spell(payoff)


def word(text: str) -> str:
    """A label or a name, in quotes if it could be read as something else."""
    if not text or re.fullmatch(r"(?![\d ]+x$)\w+( \w+)*", text, re.ASCII):  # 2x looks like 2 ×
        return text
    return quoted(text)


def quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + re.sub(r"[\x00-\x1f]", lambda m: f"\\u{ord(m[0]):04x}", escaped) + '"'
