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
        return self.children[path[0]].at(path[1:]) if path else self

    def put(self, path: Path, node: "Draft") -> "Draft":
        """A copy with `node` at `path`."""
        if not path:
            return node
        children = list(self.children)
        children[path[0]] = children[path[0]].put(path[1:], node)
        return self._replace(children=tuple(children))

    def breadth_first(self) -> list[tuple[Path, "Draft"]]:
        """Every node with its path, in the order in which a Tree numbers them."""
        found: list[tuple[Path, Draft]] = [((), self)]
        for path, node in found:
            found += [((*path, i), child) for i, child in enumerate(node.children)]
        return found

    def comments(self) -> Iterator[str]:
        """The comments on this node and on all below it."""
        yield from filter(None, [*self.above, self.beside])
        for child in self.children:
            yield from child.comments()
        yield from self.below


def from_tree(tree: Tree, node: int = 0) -> Draft:
    def text(number: Fraction | str | None) -> str:
        return spell(number) if isinstance(number, Fraction) else number or ""

    value, probability = text(tree.payoff(node)), text(tree.probability(node))
    children = tuple(from_tree(tree, child) for child in tree.children(node))
    name = tree.given_name(node)
    return Draft(tree.kind(node), value, tree.label(node), probability, name, children)


def from_json(data: list[Any]) -> Draft:
    """JSON keeps a draft as a list."""
    kind, value, label, probability, name, children, above, beside, below = data
    texts = str(value), str(label), str(probability), str(name)
    comments = tuple(above), str(beside), tuple(below)
    return Draft(Kind(kind), *texts, tuple(map(from_json, children)), *comments)


class Reading:
    """A draft as a Tree that can be drawn, and what is wrong at each node that breaks a rule.

    A broken leaf has no value, and the outcomes of a broken chance node have no probabilities.
    """

    def __init__(self, draft: Draft) -> None:
        found = draft.breadth_first()
        check_size(levels=len(found[-1][0]))
        self.paths = [path for path, _ in found]
        self.drafts = [node for _, node in found]
        self.problems: dict[int, str] = {}
        made: dict[Path, Node] = {}
        for number, (path, node) in reversed(list(enumerate(found))):
            children = [made[*path, i] for i in range(len(node.children))]
            try:
                made[path] = _checked(node, children)
            except TreeError as error:
                self.problems[number] = str(error)
                branches = [Branch(c.label, child) for c, child in zip(node.children, children)]
                size = 1 + sum(child.size for child in children)
                made[path] = Node(node.kind, tuple(branches), name=node.name, size=size)
        self.tree = Tree(made[()])


def _checked(node: Draft, children: list[Node]) -> Node:
    if node.kind is Kind.LEAF:
        return leaf(node.value.strip() or "?", node.name)
    branches = [
        Branch(typed.label.strip(), child, typed.probability.strip() or None)
        for typed, child in zip(node.children, children)
    ]
    return inner(node.kind, branches, node.name)
