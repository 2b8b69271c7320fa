"""Reading the move, node or leaves that a student named."""

import re
from collections.abc import Mapping, Sequence

from emm.errors import TreeError, quote
from emm.exercises.reading import is_blank

# Words that may stand round a name without changing what it says.
FILLER = re.compile(
    "the|an?|i|we|it|s|is|are|and|to|for|with|of|one|best|optimal|answer|max|min|should|would|will"
    "|go(es)?|plays?|picks?|takes?|chooses?|choice|option|moves?|branch|side|child|nodes?|chance"
    "|square|broken|leaf|leaves|skip(ped|s)?|pruned?|cut|only|both|value|worth"
)
WORD_OR_NEGATION = re.compile(r"\w+|[!¬≠]")
NODE = re.compile(r"[a-z]\d*")
LEAF = r"(?:\b[a-z][ _]|[a-z])\d+"  # the usual name of a leaf, perhaps typed with a gap
NONE = {"none", "nothing", "no"}
NO_LEAVES = re.compile(r"\bno lea(?:f|ves)\b|^\s*(?:\[\s*\]|\{\s*\}|∅)\s*$", re.IGNORECASE)
RANGE = re.compile(r" *(?:[-–—…]|\.\.+|to) *", re.IGNORECASE)
QUOTED = re.compile(r"(?<![\w'])'([^',]+)'")
PRIMES = str.maketrans("'’", "′′")  # keyboards have no prime


def read_choice(
    answer: object, options: Sequence[str], nodes: Mapping[str, str] | None = None
) -> str:
    """The one option that a student named. `nodes` gives the option that leads to each node.

    >>> read_choice("go Right (C)", ["left", "right"], {"B": "left", "C": "right"})
    'right'
    """
    if is_blank(answer):
        raise TreeError("nothing is named")
    typed = str(answer).strip()
    if typed in options:
        return typed
    by_node = {name.casefold(): option for name, option in (nodes or {}).items()}
    meanings = by_node | {f"node {name}": option for name, option in by_node.items()}
    meanings |= {option.casefold(): option for option in options}
    names = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    claim = re.split(r"\b(?:because|since)\b", typed.casefold())[0].strip("_")
    found, gaps = _found_and_gaps(rf"(?<!\w)(?:{names})(?!\w)", claim)
    for name in found:
        move = meanings[name]
        if by_node.get(name, move) != move and not re.search(rf"\b{re.escape(move)}\b", typed):
            raise TreeError(
                f"{quote(typed)} could be the move {move}, or the node that {by_node[name]} "
                f"leads to; write {move} or {by_node[name]}"
            )
    named = {meanings[name] for name in found}
    if len(named) > 1:
        raise TreeError(f"{quote(typed)} names more than one of {', '.join(options)}; choose one")
    numbered = any(re.search(r"\b\d", option) for option in options)

    def harmless(word: str) -> bool:
        if word.isdigit():
            return not numbered  # a value, given beside the move
        return bool(FILLER.fullmatch(word) or (nodes is None and NODE.fullmatch(word)))

    if named and all(map(harmless, _words(gaps))):
        return named.pop()
    raise TreeError(f"{typed[:30]!r} is not one of {', '.join(options)}")


def read_names(answer: object, names: Sequence[str] = ()) -> list[str]:
    """The leaves in a student's list. It knows the usual names, such as B1, and these `names`.

    >>> read_names("leaves e2 & E1")
    ['E1', 'E2']
    >>> read_names("Win and B'1", ["win", "lose", "B′1"])
    ['B′1', 'win']
    """
    if isinstance(answer, list | tuple | set):
        answer = ", ".join(map(str, answer)) or "none"
    typed = QUOTED.sub(r"\1", str(answer)).translate(PRIMES)
    if is_blank(answer):
        raise TreeError("no leaf is named")
    typed = NO_LEAVES.sub("none", typed)
    longest_first = sorted(names, key=len, reverse=True)
    known = [rf"(?<!\w){re.escape(name.translate(PRIMES))}(?!\w)" for name in longest_first]
    named, gaps = _found_and_gaps(f"(?i:{'|'.join([*known, LEAF])})", typed)
    for first, gap, last in zip(named, gaps[1:], named[1:]):
        if RANGE.fullmatch(gap):
            raise TreeError(f"{first + gap + last!r} may be a range or a pair; name each leaf")
    words = set(_words(gaps))
    others = words if named else words - NONE
    # Here "a" is no article: it may be the root's name.
    strays = sorted(word for word in others if word == "a" or not FILLER.fullmatch(word))
    if strays:
        examples = ", ".join(names[:2] or ["B1", "B2"])
        raise TreeError(f"{strays[0][:20].upper()!r} is not a leaf; write names, as in {examples}")
    if not named and not words & NONE:
        raise TreeError("no leaf is named; if there is none to name, write none")
    return sorted({_leaf_meant(name, names) for name in named})


def _found_and_gaps(pattern: str, text: str) -> tuple[list[str], list[str]]:
    """Each match of a pattern, and the text before, between and after them."""
    return re.findall(pattern, text), re.split(pattern, text)


def _words(gaps: list[str]) -> list[str]:
    """The words round some names. A "!" counts as one, for "not", unless it comes last."""
    *before, after = gaps
    return WORD_OR_NEGATION.findall(" ".join([*before, after.rstrip("! ")]).casefold())


def _leaf_meant(typed: str, names: Sequence[str]) -> str:
    """A name as the tree spells it. Case matters only where it tells two leaves apart."""
    spelled = {name.translate(PRIMES): name for name in names}
    if typed in spelled:
        return spelled[typed]
    closed_up = re.sub("[ _]", "", typed)
    for spelling in (typed, closed_up):
        alike = [spelled[name] for name in spelled if name.casefold() == spelling.casefold()]
        if len(alike) > 1:
            raise TreeError(f"{quote(typed)} could be {' or '.join(alike)}; mind the capitals")
        if alike:
            return alike[0]
    return closed_up.upper()
