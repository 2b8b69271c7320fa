"""Reading the move, node or leaves that a student named."""

import re
from collections.abc import Mapping, Sequence

from emm.errors import TreeError, quote

# Words that may stand round a name without changing what it says.
FILLER = re.compile(
    "the|an?|i|we|it|s|is|are|and|to|for|with|of|one|best|optimal|answer|max|min|should|would|will"
    "|go(es)?|plays?|picks?|takes?|chooses?|choice|option|moves?|branch|side|child|nodes?|chance"
    "|square|broken|leaf|leaves|skip(ped|s)?|pruned?|cut|only|both|value|worth"
)
NODE = re.compile(r"[a-z]\d*")


def is_blank(answer: object) -> bool:
    """Whether an answer was left as it came."""
    return answer is None or answer is ... or str(answer).strip() in ("", "?", "...", "…")


def read_choice(
    answer: object, options: Sequence[str], nodes: Mapping[str, str] | None = None
) -> str:
    """The one option that a student named. `nodes` gives the option that leads to each node.

    >>> read_choice("go Right (C)", ["left", "right"], {"B": "left", "C": "right"})
    'right'
    """
    typed = str(answer).strip()
    if typed in options:
        return typed
    meanings = {name.casefold(): option for name, option in (nodes or {}).items()}
    meanings |= {option.casefold(): option for option in options}
    names = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    claim = re.split(r"\b(?:because|since)\b", typed.casefold())[0].strip("_")
    pieces = re.split(rf"(?<!\w)({names})(?!\w)", claim)
    named = {meanings[name] for name in pieces[1::2]}
    if len(named) > 1:
        raise TreeError(f"{quote(typed)} names more than one of {', '.join(options)}; choose one")
    numbered = any(re.search(r"\b\d", option) for option in options)

    def harmless(word: str) -> bool:
        if word.isdigit():
            return not numbered  # a value, given beside the move
        return bool(FILLER.fullmatch(word) or (nodes is None and NODE.fullmatch(word)))

    if named and all(map(harmless, re.findall(r"\w+|[!¬≠]", " ".join(pieces[::2]).rstrip("!")))):
        return named.pop()
    raise TreeError(f"{typed[:30]!r} is not one of {', '.join(options)}")


def read_names(answer: object) -> list[str]:
    """The leaves in a student's list.

    >>> read_names("leaves e2 & E1")
    ['E1', 'E2']
    """
    typed = re.sub(r"\b([a-z])[ _](?=\d)", r"\1", str(answer).casefold())
    if span := re.search(r"[a-z]\d+ *(?:[-–—…]|\.\.+|to) *[a-z]?\d+", typed):
        raise TreeError(f"{span[0].upper()!r} may be a range or a pair; name each leaf")
    words = set(re.findall(r"[a-z]\d+|\w+", typed))
    names = {word for word in words if re.fullmatch(r"[a-z]\d+", word)}
    words -= names or {"none", "nothing", "no"}
    if strays := sorted(word for word in words if word == "a" or not FILLER.fullmatch(word)):
        raise TreeError(f"{strays[0][:20].upper()!r} is not a leaf; write names, as in B1, B2")
    return sorted(name.upper() for name in names)
