"""What nodes are called: A, B, C... for inner nodes, and B2 for the leaf on B's second branch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from emm.trees.node import Node


class Name(NamedTuple):
    shown: str
    default: str  # what the node would be called if nobody had named it


def names(nodes: Sequence[Node]) -> list[Name]:
    """The names of a tree's nodes, breadth first. A given name stands if it is unique."""
    uses = Counter(node.name for node in nodes)
    unique = {name for name in uses if name and uses[name] == 1}
    taken = set(unique)
    letters = _letters()
    as_leaf = [""]  # what each node is called if it turns out to be a leaf
    found = []
    for number, node in enumerate(nodes):
        default = next(letters) if node.branches or number == 0 else as_leaf[number]
        if node.name in unique:
            name = node.name
        else:
            name = default
            while name in taken:
                name += "′"
            taken.add(name)
        found.append(Name(name, default))
        dot = "." if name[-1].isdigit() else ""
        as_leaf += [f"{name}{dot}{position}" for position in range(1, len(node.branches) + 1)]
    return found


def _letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on, like a spreadsheet's columns."""
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            yield "".join(letters)
