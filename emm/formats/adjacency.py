"""Adjacency dicts, in which a node names its children: {'A': ['B', 'C'], 'B': [3, 5], 'C': 4}."""

from collections.abc import Iterator, Mapping
from typing import Any

from emm.errors import TreeError, quote
from emm.formats import fields
from emm.formats.rows import is_value

_VALUES = {"values", "leaves", "leaf_values", "terminal_values", "utilities", "utils", "scores"}


def definitions(data: object) -> dict[str, Any]:
    """What each name stands for, with the root first. Empty if `data` is no adjacency dict."""
    parts = _parts(data)
    if not all(isinstance(part, Mapping) and not fields.recognises(part) for part in parts):
        return {}
    keys: set[str] = set()
    children: set[str] = set()
    for part in parts:
        for key, entry in part.items():
            keys.add(str(key))
            children.update(map(str, _children(entry)))
    if all(map(is_value, keys)):  # the nodes are numbered, or this is a dict of numbered moves
        if not children & keys:
            return {}
        if children - keys:
            raise TreeError(
                f"{quote(min(children - keys))} is ambiguous: it could be a value or a node; "
                "name the nodes with letters, or give each leaf an entry that holds its value"
            )
    elif all(map(is_value, children)):
        return {}
    defined = _merge(parts)
    roots = [name for name in defined if name not in children]
    if not roots:
        raise TreeError("every node is another's child, in a cycle; list only a node's children")
    if len(roots) > 1:
        raise TreeError(
            f"neither {quote(roots[0])} nor {quote(roots[1])} is any node's child, "
            "but a tree has one root; check the spelling of the names"
        )
    root = roots[0]
    return {root: defined[root], **defined}


def _parts(data: object) -> list[Any]:
    """The dict of children and, if the values are kept apart, the dict of those."""
    match data:
        case Mapping() if len(data) == 2 and _VALUES.intersection(data):
            return list(data.values())
        case [Mapping(), Mapping()]:
            return list(data)
    return [data]


def _children(entry: object) -> Iterator[object]:
    """The names and numbers directly below a node."""
    if isinstance(entry, Mapping) and fields.recognises(entry):
        entry = fields.read(entry).get("children")
    if isinstance(entry, Mapping):
        entry = list(entry.values())
    if isinstance(entry, list | tuple):
        yield from (child for child in entry if not isinstance(child, fields.NESTED))


def _merge(parts: list[Any]) -> dict[str, Any]:
    """One dict from two. A leaf may be listed in the first with no children."""
    defined: dict[str, Any] = {}
    for part in parts:
        for key, entry in part.items():
            if fields.is_blank(defined.get(str(key))):
                defined[str(key)] = entry
            elif not fields.is_blank(entry):
                raise TreeError(
                    f"{quote(key)} is described twice; give a node its children or its value"
                )
    return defined
