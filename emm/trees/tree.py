"""A game tree is a game whose states are its nodes, numbered breadth first from the root.

    0 max
      1 leaf, worth 5
      2 chance
        3 leaf, worth 0, with probability 1/2
        4 leaf, worth 12, with probability 1/2

So a parent comes before its children, and counting backwards visits the leaves first. A node is
only a number: what is known about it, such as its value, is kept in a dict beside the tree.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from emm.errors import TreeError, quote
from emm.game import Branch, Kind
from emm.trees import text
from emm.trees.editing import edited
from emm.trees.names import Name, names
from emm.trees.node import Node

if TYPE_CHECKING:
    import networkx as nx


class Tree:
    """An immutable game tree. Make one with `maximum`, `minimum`, `chance`, `parse` or `read`.

    Inner nodes are lettered A, B, C... breadth first, and B2 is the leaf on B's second
    branch, unless they were given names. Trees are equal when they differ in names alone.

    >>> tree = emm.parse("max(safe: 5, risky: chance(1/2: 0, 1/2: 12))")
    >>> [tree.name(node) for node in tree.nodes]
    ['A', 'A1', 'B', 'B1', 'B2']
    >>> tree.graph.edges[2, 4]["probability"]
    Fraction(1, 2)
    """

    start = 0

    def __init__(self, root: Node) -> None:
        if not isinstance(root, Node):
            raise TreeError("make a Tree with maximum, minimum, chance, parse or from_networkx")
        self._root = root

    # A tree is a game, so every algorithm takes one.

    def kind(self, node: int) -> Kind:
        """Who acts at `node`."""
        return self._node(node).kind

    def branches(self, node: int) -> list[Branch]:
        """The branches below `node`. One with no label goes by the name of its child."""
        return [
            Branch(branch.label or self.name(child), child, branch.probability)
            for child, branch in zip(self.children(node), self._node(node).branches)
        ]

    def utility(self, node: int) -> Fraction:
        """The value of a leaf."""
        value = self._node(node).value
        if value is None:
            raise TreeError(
                f"node {self.name(node)} has no value: a sketch can be drawn but not solved; "
                "put a number in place of each '?' and '...', or give expand an evaluation"
            )
        return value

    # Unlike other games, a tree can be seen whole.

    @property
    def nodes(self) -> range:
        """Every node. Parents come before their children."""
        return range(self._root.size)

    @property
    def inner(self) -> list[int]:
        """The nodes that have children."""
        return [node for node in self.nodes if self.children(node)]

    @property
    def leaves(self) -> list[int]:
        """The leaves, from left to right."""
        return [node for node in self.walk() if not self.children(node)]

    @cached_property
    def is_sketch(self) -> bool:
        """Whether some leaf is `?` or `...`."""
        parts = (arrival.state for arrival in self._arrivals)
        return any(part.kind is Kind.LEAF and part.value is None for part in parts)

    @cached_property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """The smallest and the largest leaf."""
        values = [self.utility(node) for node in self.nodes if self.kind(node) is Kind.LEAF]
        return min(values), max(values)

    def children(self, node: int) -> range:
        """The children of `node`, from left to right."""
        return range(self._first_child[node], self._first_child[node + 1])

    def parent(self, node: int) -> int:
        """The parent of `node`, or -1 for the root."""
        return self._parents[node]

    def ancestors(self, node: int) -> Iterator[int]:
        """The nodes above `node`, from its parent up to the root."""
        while node > self.start:
            node = self.parent(node)
            yield node

    def walk(self, node: int = 0) -> Iterator[int]:
        """`node` and all below it, depth first."""
        waiting = [node]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(self.children(node))

    def label(self, node: int) -> str:
        """The label on the branch into `node`, which may be empty."""
        return self._arrivals[node].label

    def probability(self, node: int) -> Fraction | None:
        """The probability on the branch into `node`, if chance leads there."""
        probability: Fraction | None = self._arrivals[node].probability
        return probability

    def payoff(self, node: int) -> Fraction | str | None:
        """What stands at a leaf: its value, "?" or "...". None for an inner node."""
        part = self._node(node)
        if part.kind is Kind.LEAF and part.value is None:
            return "..." if part.elided else "?"
        return part.value

    # People know nodes by their names.

    def name(self, node: int) -> str:
        """The name of `node`, unique in this tree."""
        return self._names[node].shown

    def given_name(self, node: int) -> str:
        """The name of `node` if a user chose it, otherwise nothing."""
        name = self._names[node]
        return "" if name.shown == name.default else name.shown

    def names_its_moves(self, node: int) -> bool:
        """Whether a player chooses at `node` among more than bare numbers."""
        named = any(self.label(child) or self.children(child) for child in self.children(node))
        return named and self.kind(node) is not Kind.CHANCE

    def find(self, name: str) -> int:
        """The node with this name, in any letter case."""
        wanted = str(name).strip()
        known = [self.name(node) for node in self.nodes]
        if wanted in known:
            return known.index(wanted)
        for node in self.nodes:
            if known[node].casefold() == wanted.casefold():
                return node
        raise TreeError(f"there is no node {quote(name)}; the names begin {', '.join(known[:12])}")

    # A tree never changes, but it can be copied.

    @property
    def graph(self) -> nx.DiGraph[int]:
        """The tree as a networkx graph: your own copy, which `from_networkx` takes back."""
        import networkx as nx

        graph: nx.DiGraph[int] = nx.DiGraph()
        for node in self.nodes:
            graph.add_node(
                node, kind=self.kind(node), value=self.payoff(node), name=self.name(node)
            )
        for node in self.nodes[1:]:
            label, probability = self.label(node), self.probability(node)
            graph.add_edge(self.parent(node), node, label=label, probability=probability)
        return graph

    def edit(
        self,
        values: Mapping[str, object] = {},
        probabilities: Mapping[str, object] = {},
        kinds: Mapping[str, str] = {},
    ) -> Tree:
        """A copy with new values, probabilities into nodes, or kinds of node, each by name.

        A player's node that becomes a chance node gets equal probabilities, unless given others.

        >>> emm.parse("chance(1/2: 0, 1/2: 8)").edit({"A1": 4}, {"A1": "1/4", "A2": "rest"})
        <Tree chance(1/4: 4, 3/4: 8)>
        >>> emm.parse("max(1, min(0, 8))").edit(kinds={"B": "chance"})
        <Tree max(1, chance(1/2: 0, 1/2: 8))>
        """
        return Tree(edited(self, values, probabilities, kinds))

    # How a tree is shown and compared.

    def __str__(self) -> str:
        return text.outline(self)

    def __repr__(self) -> str:
        if len(self.nodes) > 200:
            return f"<Tree of {len(self.nodes):,} nodes>"
        return f"<Tree {text.one_line(self)}>"

    def _repr_html_(self) -> str:
        """A notebook shows a tree as its figure. This is the one import that points upward."""
        from emm.figures.trees import preview

        return preview(self)._repr_html_()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[object, ...]:
        return tuple(
            (self.parent(n), self.kind(n), self.label(n), self.probability(n), self.payoff(n))
            for n in self.nodes
        )

    # The numbering is worked out when it is first needed, since most trees are only parts.

    def _node(self, node: int) -> Node:
        part: Node = self._arrivals[node].state
        return part

    @cached_property
    def _arrivals(self) -> list[Branch]:
        """The branch into each node."""
        arrivals = [Branch("", self._root)]
        for branch in arrivals:  # a breadth-first search: the list is its own queue
            arrivals += branch.state.branches
        return arrivals

    @cached_property
    def _first_child(self) -> list[int]:
        """Breadth first, each node's children come straight after those of the node before."""
        counts = [len(arrival.state.branches) for arrival in self._arrivals]
        return list(accumulate(counts, initial=1))

    @cached_property
    def _parents(self) -> list[int]:
        parents = [-1]
        for node in self.nodes:
            parents += [node] * len(self.children(node))
        return parents

    @cached_property
    def _names(self) -> list[Name]:
        return names([arrival.state for arrival in self._arrivals])


def need_tree(tree: object) -> None:
    """Refuse anything but a Tree, and say how to get one."""
    if not isinstance(tree, Tree):
        raise TreeError(
            f"this needs a Tree, not a {type(tree).__name__}; "
            "use emm.parse for text, or emm.expand for a game"
        )
