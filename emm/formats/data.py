"""A tree as lists and dicts, whether they come as Python objects or as text in JSON or Python."""

import re
from typing import Any

from emm.errors import TreeError
from emm.formats import foreign, literals, nested, node_link
from emm.trees.tree import Tree

TITLE = "Python lists and dicts, JSON (node-link, or with children)"
WRITERS = {".json": node_link.dumps}
_START = re.compile(
    r"""(?:\s|\#.*)*+                                   # blank lines and comments
    (?:\w+ \s* (?: :\s*(?i:dict|list).*? )? = \s*)?     # perhaps `tree =` or `tree: list =`
    [\[({]""",
    re.VERBOSE,
)


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def loads(text: str) -> Tree:
    try:
        return from_data(literals.loads(text))
    except TreeError:
        foreign.check(text)  # other formats start with a bracket too
        raise


def from_data(data: Any) -> Tree:
    read = node_link.from_data if node_link.recognises(data) else nested.from_data
    try:
        return read(data)
    except RecursionError:  # a dict that is its own "child", say
        raise TreeError(literals.TOO_DEEP) from None
