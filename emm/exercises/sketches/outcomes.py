"""Which outcome of chance a student's label names."""

import re
from collections.abc import Collection, Mapping

from emm.prose import NUMBERS

MAX_LABEL = 100
DIGITS = {word: str(n) for n, word in enumerate(NUMBERS)}
# Beside an outcome's name, these make it mean something else: "not 6", "over 3", "3+".
QUALIFIERS = {
    "no", "not", "non", "never", "without", "but", "except", "other", "else", "than", "or", "to",
    "least", "most", "over", "under", "above", "below", "more", "less", "fewer", "plus", "minus",
    "up", "double", "doubles", "pair", "both", "twice", "isn", "doesn", "didn",
}  # fmt: skip


def outcome(label: str, known: Collection[str], aliases: Mapping[str, str]) -> str | None:
    """The known name that `label` stands for, or None if that is not clear.

    >>> [outcome(label, ["3-4", "6"], {}) for label in ("(4, 3)", "roll a six", "not 6")]
    ['3-4', '6', None]
    """
    if label in known:
        return label
    typed = _words(label[:MAX_LABEL])
    surest_first = [
        [name for name in known if name.casefold() == label.casefold()],
        [name for name in known if typed and _words(name) == typed],
        [name for name in known if _is_alias(label, aliases.get(name))],
        [name for name in known if _is_within(_words(name), typed)],
    ]
    for found in surest_first:
        if found:
            return found[0] if len(set(found)) == 1 else None
    return None


def means_the_rest(label: str) -> bool:
    """Whether a label stands for whichever outcome the others leave."""
    return bool(re.fullmatch(r"(?i)(the |any ?)?(others?|otherwise|(thing )?else)", label))


def _words(label: str) -> list[str]:
    """The words, numbers and signs of comparison in a label, with numbers as digits."""
    words = re.findall(r"(?<!\w)-\d+|[^\W_]+|[<>+!≠≤≥~¬]", label.casefold().replace("−", "-"))
    return [DIGITS.get(word, word) for word in words]


def _is_alias(label: str, pattern: str | None) -> bool:
    return bool(pattern and len(label) <= MAX_LABEL and re.search(pattern, label.casefold()))


def _is_within(name: list[str], typed: list[str]) -> bool:
    """Whether the name's words are all there, in any order, and the rest are harmless."""
    rest = list(typed)
    for word in name:
        if word not in rest:
            return False
        rest.remove(word)
    return bool(name) and all(word.isalpha() and word not in QUALIFIERS for word in rest)
