"""Trees as text and files, each format in a module of its own."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from emm.errors import TreeError, at
from emm.files import NotText, PathLike, tidy, write_file
from emm.formats import efg, foreign, literals, nested, node_link, notation, sheets, table
from emm.trees.tree import Tree, need_tree

WRITERS: dict[str, Callable[[Tree], str]] = {
    ".tree": str,
    ".txt": str,
    ".efg": efg.dumps,
    ".json": node_link.dumps,
    ".csv": table.dumps,
    ".tsv": lambda tree: table.dumps(tree, "\t"),
}


def parse(text: str | Sequence[Any] | Mapping[Any, Any]) -> Tree:
    """Read a tree from text in any format that `read` takes, or from a list, tuple or dict.

    >>> emm.parse('''
    ...     max
    ...       safe: 5
    ...       risky: chance(25%: 40, rest: -4)
    ... ''')
    <Tree max(safe: 5, risky: chance(1/4: 40, 3/4: -4))>
    >>> emm.parse([[3, 12], [2, 4]])
    <Tree max(min(3, 12), min(2, 4))>
    """
    if isinstance(text, list | tuple | Mapping):
        return _from_data(text)
    if not isinstance(text, str):
        raise TreeError(
            f"parse takes text, a list or a dict, not a {type(text).__name__}; for a file, use read"
        )
    text = re.sub(r"(?m)^```\w*$", "", tidy(text))  # as pasted from Markdown
    if efg.recognises(text):
        return efg.loads(text)
    is_literal = literals.recognises(text)
    if not is_literal and table.recognises(text):
        return table.loads(text)
    try:
        return _from_data(literals.loads(text)) if is_literal else notation.loads(text)
    except TreeError:
        foreign.check(text)
        if not is_literal:
            foreign.check_notation(text)
        raise


def _from_data(data: Any) -> Tree:
    return node_link.from_data(data) if node_link.recognises(data) else nested.from_data(data)


def read(path: PathLike) -> Tree:
    """Read a tree from a file, in whichever format it holds.

    >>> emm.write(emm.maximum(3, 5), "small.tree")
    >>> emm.read("small.tree")
    <Tree max(3, 5)>
    """
    with at(path):
        try:
            text = sheets.read(path, table.is_header)
        except NotText:
            raise foreign.refusal("a binary file") from None
        if Path(path).suffix.lower() in (".csv", ".tsv", ".xlsx") and not table.recognises(text):
            raise TreeError(table.NO_HEADER)
        return parse(text)


def write(tree: Tree, path: PathLike) -> None:
    """Write a tree in the format that the file's ending names.

    >>> emm.write(emm.minimum(left=3, right=5), "small.tree")
    >>> print(Path("small.tree").read_text(), end="")
    min
      left: 3
      right: 5
    """
    need_tree(tree)
    with at(path):
        dumps = WRITERS.get(Path(path).suffix.lower())
        if dumps is None:
            raise TreeError(f"unknown format; end the name with one of {', '.join(WRITERS)}")
        text = dumps(tree)
    write_file(path, text)
