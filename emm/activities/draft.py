"""A tree as it is being edited: its numbers are still text, and it may break any rule."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from emm.errors import TreeError, check_size
from emm.exact import spell
from emm.game import Branch, Kind
from emm.trees.node import Node, inner, leaf
from emm.trees.tree import Tree

# Which branch to take at each level. Unlike a node's number, it outlasts a change elsewhere.
Path = tuple[int, ...]
DOTS = "..."


class Draft(NamedTuple):
    """A node, the branch into it and all below it. An edit makes a copy, so undoing is easy."""

    kind: Kind = Kind.LEAF
    value: str = ""
    label: str = ""
    probability: str = ""
    name: str = ""
    children: tuple["Draft", ...] = ()
    above: tuple[str, ...] = ()  # the comments on the lines before this node's own
    beside: str = ""  # the comment on its line
    below: tuple[str, ...] = ()  # the comments after its last descendant

    def at(self, path: Path) -> "Draft":
        node = self
        for index in path:
            node = node.children[index]
        return node

    def put(self, path: Path, node: "Draft") -> "Draft":
        """A copy with `node` at `path`."""
        if not path:
            return node
        first, rest = path[0], path[1:]
        children = list(self.children)
        children[first] = children[first].put(rest, node)
        return self._replace(children=tuple(children))

    def breadth_first(self) -> list[tuple[Path, "Draft"]]:
        """Every node with its path, in the order in which a Tree numbers them."""
        found: list[tuple[Path, Draft]] = [((), self)]
        for path, node in found:  # which grows as we go
            found += [((*path, i), child) for i, child in enumerate(node.children)]
        return found

    def comments(self) -> Iterator[str]:
        """The comments on this node and on all below it."""
        yield from filter(None, [*self.above, self.beside])
        for child in self.children:
            yield from child.comments()
        yield from self.below


def from_tree(tree: Tree, node: int = 0) -> Draft:
    return Draft(
        kind=tree.kind(node),
        value=_as_text(tree.payoff(node)),
        label=tree.label(node),
        probability=_as_text(tree.probability(node)),
        name=tree.given_name(node),
        children=tuple(from_tree(tree, child) for child in tree.children(node)),
    )


def _as_text(number: Fraction | str | None) -> str:
    if isinstance(number, Fraction):
        return spell(number)
    return number or ""


def from_json(data: list[Any]) -> Draft:
    """JSON keeps a draft as a list."""
    kind, value, label, probability, name, children, above, beside, below = data
    return Draft(
        kind=Kind(kind),
        value=str(value),
        label=str(label),
        probability=str(probability),
        name=str(name),
        children=tuple(from_json(child) for child in children),
        above=tuple(above),
        beside=str(beside),
        below=tuple(below),
    )


class Reading:
    """A draft as a Tree that can be drawn, and what is wrong at each node that breaks a rule.

    A broken leaf has no value, and the outcomes of a broken chance node have no probabilities.
    `paths`, `drafts` and `problems` go by the Tree's node numbers.
    """

    def __init__(self, draft: Draft) -> None:
        found = draft.breadth_first()
        self.paths = [path for path, _ in found]
        self.drafts = [node for _, node in found]
        self.problems: dict[int, str] = {}
        check_size(levels=max(map(len, self.paths)))
        made: dict[Path, Node] = {}
        for number in reversed(range(len(found))):  # children before their parent
            path, node = found[number]
            children = [made[*path, i] for i in range(len(node.children))]
            try:
                made[path] = _checked(node, children)
            except TreeError as error:
                self.problems[number] = str(error)
                made[path] = _unchecked(node, children)
        self.tree = Tree(made[()])

    def number(self, path: Path) -> int:
        return self.paths.index(path)

    def is_outcome(self, node: int) -> bool:
        return node > 0 and self.tree.kind(self.tree.parent(node)) is Kind.CHANCE


def _checked(node: Draft, children: list[Node]) -> Node:
    if node.kind is Kind.LEAF:
        return leaf(node.value.strip() or "?", node.name)
    branches = [
        Branch(typed.label.strip(), child, typed.probability.strip() or None)
        for typed, child in zip(node.children, children)
    ]
    return inner(node.kind, branches, node.name)


def _unchecked(node: Draft, children: list[Node]) -> Node:
    """Only its shape, with none of its numbers."""
    branches = tuple(Branch(typed.label, child) for typed, child in zip(node.children, children))
    size = 1 + sum(child.size for child in children)
    return Node(node.kind, branches, name=node.name, size=size)
