"""Trees as text and files, each format in a module of its own."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from emm.errors import TreeError, at
from emm.files import NotText, PathLike, tidy, write_file
from emm.formats import data, efg, notation, sheets, table
from emm.formats.foreign import Foreign
from emm.prose import listed
from emm.trees.tree import Tree, need_tree


class Format(Protocol):
    """What the module of a format holds."""

    @property
    def TITLE(self) -> str:
        """Its name in the list of what emm reads."""

    @property
    def WRITERS(self) -> Mapping[str, Callable[[Tree], str]]:
        """For each ending of a file's name, the function that writes it. There may be none."""

    def recognises(self, text: str) -> bool:
        """Whether a text is meant to be in this format, even if it has mistakes."""

    def loads(self, text: str) -> Tree:
        """Make a `Row` for each node, and `assemble` them. Refuse bad text with a TreeError."""


# The first to recognise a text reads it. The notation takes any text, so it stays last.
FORMATS: list[Format] = [efg, data, table, notation]
WRITERS = {ending: dumps for format in FORMATS for ending, dumps in format.WRITERS.items()}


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
        return data.from_data(text)
    if not isinstance(text, str):
        raise TreeError(
            f"parse takes text, a list or a dict, not a {type(text).__name__}; for a file, use read"
        )
    text = re.sub(r"(?m)^```\w*$", "", tidy(text))  # as pasted from Markdown
    format = next(format for format in FORMATS if format.recognises(text))
    try:
        return format.loads(text)
    except Foreign as foreign:
        raise _not_ours(str(foreign)) from None


def _not_ours(what: str) -> TreeError:
    titles = listed([format.TITLE for format in reversed(FORMATS)])
    return TreeError(f"this is {what}, not a format that emm reads; it reads {titles}")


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
            raise _not_ours("a binary file") from None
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
            endings = ", ".join(sorted(WRITERS))
            raise TreeError(f"unknown format; end the name with one of {endings}")
        text = dumps(tree)
    write_file(path, text)
