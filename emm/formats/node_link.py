"""networkx's node-link JSON."""

import json
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from emm.errors import TreeError
from emm.exact import spell
from emm.formats.graph import Attributes, from_parts
from emm.trees.tree import Tree


def recognises(data: object) -> bool:
    return isinstance(data, Mapping) and any(key in data for key in ("nodes", "edges", "links"))


def from_data(data: Attributes) -> Tree:
    """Read a graph whose edges are under "edges" or, as in older networkx, "links"."""
    if data.get("directed") is False:
        raise TreeError("this graph is undirected; save a DiGraph, with edges from parent to child")
    nodes = _objects(data, "nodes", "id")
    edges = _objects(data, "links" if "links" in data else "edges", "source", "target")
    return from_parts(
        ((place, _key(node["id"]), node) for place, node in nodes),
        ((place, _key(edge["source"]), _key(edge["target"]), edge) for place, edge in edges),
    )


def _objects(data: Attributes, name: str, *keys: str) -> Iterator[tuple[str, Attributes]]:
    """Each item of a list, with its place."""
    objects = data.get(name)
    if not isinstance(objects, list):
        raise TreeError(
            f'there is no list of "{name}"; save the graph with networkx.node_link_data'
        )
    for index, item in enumerate(objects):
        place = f"{name}[{index}]"
        if not isinstance(item, Mapping) or any(item.get(key) is None for key in keys):
            raise TreeError(f'{place}: each of the "{name}" needs {" and ".join(keys)}')
        yield place, item


def _key(value: Any) -> Hashable:
    """An id that can be looked up. JSON makes a list of one that was a tuple."""
    if isinstance(value, list | tuple):
        return tuple(map(_key, value))
    return value if isinstance(value, Hashable) else (repr(value),)


def dumps(tree: Tree) -> str:
    """Write one node or edge to a line. Fractions are strings, so that they stay exact."""
    nodes = ",\n".join(
        _line(id=n, kind=tree.kind(n), value=tree.payoff(n), name=tree.given_name(n))
        for n in tree.nodes
    )
    edges = ",\n".join(
        _line(source=tree.parent(n), target=n, label=tree.label(n), probability=tree.probability(n))
        for n in tree.nodes[1:]
    )
    return (
        '{"directed": true, "multigraph": false, "graph": {},\n'
        f' "nodes": [\n{nodes}\n ],\n'
        f' "edges": [\n{edges}\n ]}}\n'
    )


def _line(**fields: object) -> str:
    given = {key: value for key, value in fields.items() if value not in (None, "")}
    return "  " + json.dumps(given, ensure_ascii=False, default=_exact)


def _exact(value: Fraction) -> int | str:
    return value.numerator if value.denominator == 1 else spell(value)
