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
    probability, payoff, name = tree.probability(node), tree.payoff(node), tree.given_name(node)
    head = f"{word(tree.label(node))} {'' if probability is None else spell(probability)}".strip()
    body = (
        tree.kind(node) if payoff is None else payoff if isinstance(payoff, str) else spell(payoff)
    )
    return (f"{head}: " if head else "") + (f"{word(name)} = " if name else "") + body


def word(text: str) -> str:
    if not text or re.fullmatch(r"(?![\d ]+x$)\w+( \w+)*", text, re.ASCII):  # 2x looks like 2 ×
        return text
    return quoted(text)


def quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + re.sub(r"[\x00-\x1f]", lambda m: f"\\u{ord(m[0]):04x}", escaped) + '"'
