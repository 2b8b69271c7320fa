"""networkx graphs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from emm.errors import TreeError, check_size, quote
from emm.formats.rows import Row, assemble
from emm.trees.tree import Tree

if TYPE_CHECKING:
    import networkx as nx

Attributes = Mapping[str, Any]


def from_networkx(graph: nx.DiGraph[Any]) -> Tree:
    """A tree from a DiGraph. Nodes have `kind` and `value`; edges `label` and `probability`.

    A node's name is its `name` attribute, or else its id if that is text.

    >>> graph = emm.maximum(3, 5).graph
    >>> graph.nodes[1]["value"] = 9
    >>> emm.from_networkx(graph)
    <Tree max(9, 5)>
    """
    import networkx as nx

    if not isinstance(graph, nx.DiGraph):
        raise TreeError("this needs a networkx DiGraph, with edges from parent to child")
    check_size(nodes=len(graph))
    return from_parts(
        ((f"node {quote(key)}", key, data) for key, data in graph.nodes(data=True)),
        ((f"node {quote(child)}", key, child, data) for key, child, data in graph.edges(data=True)),
    )


def from_parts(
    nodes: Iterable[tuple[str, Hashable, Attributes]],
    edges: Iterable[tuple[str, Hashable, Hashable, Attributes]],
) -> Tree:
    """A tree from nodes and edges, each with its place. Children keep the order of their edges."""
    rows: dict[Hashable, Row] = {}
    for place, key, data in nodes:
        if key in rows:
            raise TreeError(f"{place}: the id {quote(key)} is repeated; give each node its own")
        name = str(data.get("name") or (key if isinstance(key, str) else ""))
        rows[key] = Row(place, key, None, str(data.get("kind") or ""), data.get("value"), name=name)
    for place, parent, child, data in edges:
        for role, key in ("parent", parent), ("child", child):
            if key not in rows:
                raise TreeError(f"{place}: unknown {role} {quote(key)}; add it to the nodes")
        row = rows.pop(child)
        rows[child] = row  # now at the end, behind its elder siblings
        if row.parent is not None:
            raise TreeError(
                f"{place}: {quote(child)} has two parents, {quote(row.parent)} and "
                f"{quote(parent)}, as in a cycle; in a tree each node has one"
            )
        row.parent, row.probability = parent, data.get("probability")
        row.label = "" if data.get("label") is None else str(data["label"])
    return assemble(rows.values())
