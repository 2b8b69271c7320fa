"""Tells a format that emm does not read from a slip in one that it does."""

import re
from difflib import get_close_matches

from emm.errors import TreeError
from emm.formats.rows import NODE_WORDS

_SIGNS = {
    "a PDF": r"\A%PDF",
    "rich text": r"\A\{\\rtf",
    "a notebook": r'\A\{\s*"(cells|nbformat)":',
    "XML or HTML": r"\A\s*<[?!a-zA-Z]",
    "Graphviz DOT": r"^\s*(strict\s+)?(di)?graph\b[^{\n]*\s*\{",
    "Mermaid": r"^\s*((graph|flowchart)\s+(T[DB]|BT|LR|RL)\b|mindmap\s*$)",
    "GML": r"^\s*graph\s*\[",
    "PlantUML": r"^@start",
    "LaTeX": r"\\(begin|documentclass|node|Tree|tikz)\b|\A\s*\[[^][,'\"]*[a-zA-Z][^][,='\"]*\[",
    "Newick": r"\A\s*\([^;]*\)[\w:.]*;\s*\Z",
    "Lisp": r"\A\s*\((?i:max|min|chance)\s+[-\d(]",
    "a Gambit table of strategies": r"\A\s*NFG\s+\d",
    "program code": r"^\s*((def|function) \w+ ?\(|class \w+(\(.*\))?:$|import [\w.]+( as \w+)?;?$"
    r"|from [\w.]+ import |(const|let|var) \w+ =|print\()|\b(\w*Node|emm\.\w+)\(",
    "YAML": r"\A---$|^[ -]*children:\s*(\[.*)?$",
}
_ROOT = re.compile(
    r"""[\W\d]*                                 # a number
    | \W*\w+ (\s*\(.*)?                         # one word, perhaps with its children
    | \W* (max|min|chance|uniform) \b.*""",
    re.IGNORECASE | re.VERBOSE,
)
# The word that stands where a line of the notation has its node's kind.
_LAST_WORD = re.compile(r"(?:^|[:=])[\W\d]*?([^\W\d]+)[ \t]*(?:\(|:?[ \t]*(?:#|$))", re.MULTILINE)


class Foreign(TreeError):
    """A text is in some other format. The message is only its name, for `parse` to go on from."""


def check(text: str) -> None:
    """Refuse a text that has the signs of another format."""
    top = _top(text)
    for name, sign in _SIGNS.items():
        if re.search(sign, top, re.MULTILINE):
            raise Foreign(name) from None


def check_notation(text: str) -> None:
    """Refuse a text that neither starts as the notation does nor has a node of it."""
    top = _top(text)
    first_line = top.strip().partition("\n")[0]
    if _ROOT.fullmatch(first_line):
        return
    words = _LAST_WORD.findall(top)
    if not any(get_close_matches(word.lower(), NODE_WORDS, cutoff=0.65) for word in words):
        raise Foreign("some other kind of text") from None


def _top(text: str) -> str:
    """The start of a text, without its comments and blank lines."""
    return re.sub(r"(?m)^[ \t]*+(#.*\n?|\n)", "", text[:4000])
