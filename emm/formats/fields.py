"""A node written as a dict of fields, such as {"type": "max", "children": [3, 5]}."""

import re
from collections.abc import Mapping
from typing import Any

from emm.errors import TreeError, quote

NESTED = (list, tuple, Mapping)
_SPELLINGS = {
    "children": "children childnodes childs kids branches successors subtrees outcomes moves",
    "child": "child node subtree",
    "kind": "kind type nodetype player turn",
    "is_max": "ismax ismaxnode maximizing maximising ismaximizing ismaximizingplayer",
    "value": "value val utility score payoff payoffs",
    "name": "name id",
    "label": "label move action",
    "probability": "probability prob p",
    "probabilities": "probabilities probs",
}
_FIELDS = {word: field for field, words in _SPELLINGS.items() for word in words.split()}
_SYNONYMS = {"maximizer": "max", "maximiser": "max", "minimizer": "min", "minimiser": "min"}
_SYNONYMS |= dict.fromkeys(["random", "exp", "expect", "expectation", "nature"], "chance")


def is_blank(item: object) -> bool:
    """Whether this says nothing: None, or no children."""
    return item is None or (isinstance(item, NESTED) and not item)


def field(key: object) -> str | None:
    """The field that a key spells, however its words are joined."""
    return _FIELDS.get(re.sub(r"[-_ ]", "", str(key).lower()))


def recognises(item: object) -> bool:
    """Whether this is a dict of fields, and not one of moves or names."""
    return isinstance(item, Mapping) and any(
        field(key) in ("children", "child", "kind", "value") for key in item
    )


def read(item: Mapping[Any, Any]) -> dict[str, Any]:
    """The fields that are filled in, each under one spelling."""
    found: dict[str, Any] = {}
    for key, value in item.items():
        name = field(key)
        if name is None or value is None:
            continue
        if name == "name" and name in found and str(key).lower() == "id":
            continue  # a name is better than an id
        if name in found and name != "name" and found[name] != value:
            raise TreeError(f"{quote(key)} gives this node's {name} a second time; remove one")
        found[name] = value
    if "kind" in found:
        word = re.sub(r"[-_ ]?(node|player)$", "", str(found["kind"]).lower())
        found["kind"] = _SYNONYMS.get(word, word) or found["kind"]
    elif "is_max" in found and not is_blank(found.get("children")):
        if found["is_max"] not in (True, False):
            raise TreeError(f"{quote(found['is_max'])} is neither true nor false")
        found["kind"] = "max" if found["is_max"] else "min"
    return found
