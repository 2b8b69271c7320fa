"""The many ways in which a student may name a toss of two coins, as regular expressions."""

# Patterns for the parts of a toss's name, in lower case.
HEADS, TAILS = r"(?:head|h)(?:['’]?s)?", r"(?:tail|t)(?:['’]?s)?"
NONE, ONE, TWO = "(?:0|no|zero|neither)", "(?:1|one|a|single)", "(?:2|two|both|double|all|pair)"
FILLER = "and|then|coins?|are|is|lands?|shows?|up|on|of|x|exactly|the|toss|faces|sides"
GAP = rf"(?:[-–\s,;/|&_(){{}}.=×*]|(?<!\d)\+|{FILLER})*"
ONE_OF_EACH = [
    f"{HEADS}{GAP}(?:{ONE}{GAP})?{TAILS}",
    f"{TAILS}{GAP}(?:{ONE}{GAP})?{HEADS}",
    f"(?:only )?{ONE}{GAP}(?:{HEADS}|{TAILS}|each)",
    f"(?:{HEADS}|{TAILS}){GAP}1",
    f"{ONE}{GAP}{HEADS}{GAP}{TAILS}|{ONE}{GAP}{TAILS}{GAP}{HEADS}",
    "(?:both )?different|differ|diff|mix(?:ed)?|split|mismatch(?:ed)?|no match|not the same|each",
]


def _both(face: str, other: str) -> list[str]:
    """The names for two of one face: HH, 2H, H2, no tails, T0."""
    twice = f"{face}{GAP}(?:{face}|2|twice|both|only)"
    again = f"{ONE}{GAP}{face}{GAP}{ONE}{GAP}{face}"
    return [twice, again, f"(?:{TWO}|only){GAP}{face}", f"{NONE}{GAP}{other}", f"{other}{GAP}0"]


def _any_of(*names: str) -> str:
    """A whole label made of these names, as "HT or TH" and "2H, 0T" are."""
    name = f"(?:{'|'.join(names)})"
    return f"^{GAP}{name}(?:{GAP}(?:or{GAP})?{name}){{0,3}}{GAP}$"


ALIASES = {
    "HH": _any_of(*_both(HEADS, TAILS), "^2$"),
    "TT": _any_of(*_both(TAILS, HEADS), "^0$"),
    "HT": _any_of(*ONE_OF_EACH, "^1$"),
}
