"""The many ways in which people write a node or a probability, as regular expressions."""

import re

from emm.exact import VULGAR

KIND = r"\b(?:(max|min)(?:imum|imi[sz]er)?|(chance|uniform))\b"
# What may follow a kind: "MAX node", "MIN's turn", "chance 2".
TITLE = (
    r"(?:['’]s)?(?:\s+(?:node|player|turn|to move|moves?(?!\s+\w)|chooses|plays|again))*"
    r"(?:\s+(?:[a-z]?\d+|[a-z])\b)?"
)
CAPTION = rf"\s*:(?:(?!{KIND})[a-z\s]|\d\s+(?=[a-z]))*+"  # as in "chance: toss 2 coins"
BLANK = r"(?:\.\.\.|\?)"
LABEL = rf"(?<=[a-z] )\w+: ?{BLANK}$"  # in "take a chance: ?", chance is no node
NODE = re.compile(rf"(?!{LABEL}){KIND}{TITLE}(?:{CAPTION})?[\s:]*{BLANK}?$", re.I)

FRACTION = r"\d+ ?[/⁄∕] ?\d+(?: ?%)?"
PERCENTAGE = r"(?:\d*[.,])?\d+ ?\\?%"
DECIMAL = r"\d*\.\d+|0,\d+"
TEX = r"\\[dt]?frac(?:\{\d+\}\{\d+\}|\d\d)"
NUMBER = rf"-?(?:{FRACTION}|{PERCENTAGE}|{DECIMAL}|[{VULGAR}])"
PROBABILITY = rf"(?<![\w.])\$?(?:{NUMBER}|{TEX}|rest\b)\$?(?![\d/])"
OPERATOR = "[+*×x·]"

DOTS = r"…|⋮|\.{2,}|\. \. \."
DITTO = (
    r"etc\b\.?|ditto|and so on|(?:same )?as (?:above|before|for \w+|move \w+)"
    r"|(?:(?<=: )|(?<=: \())same(?=\)?$)|repeats?\b"
)
ARROW = r"-+>|=+>|[→⇒⟶]|--+|\s[-–—](?=\s)"
WORKING = rf"{PROBABILITY}(?: ?{OPERATOR} ?[\d./]+)+ ?=|\b\d ?[*×x] ?{PROBABILITY} ?="
# Other spellings, and what each is read as. The order matters.
RESPELLINGS = {
    DOTS: "...",
    rf"(?:\.\.\.\s*)?\(?\b(?:{DITTO})\)?(?:\s*\.\.\.)?": " ...",  # (same as above)
    rf"\s*(?:{ARROW})\s*": ": ",
    WORKING: " ",  # 1/4 + 1/4 =
    r"\b(\d+) (?:in|out of) (\d+)\b": r"\1/\2",
    r"\b(?:p|pr|prob)\(([^()]*)\)\s*=?": r"\1 ",  # P(HH) =
    rf"\b(?:with )?(?:p|pr|prob|probability)\b\.?\s*[=:]?\s*(?={PROBABILITY})": " ",  # p = 1/4
    rf"({PROBABILITY}) (?:chance of|probability|chance(?=\s*:\s*\S))": r"\1 ",  # 25% chance of
}


def respelt(words: str) -> str:
    """A line with one spelling for dots, arrows and brackets, and its probabilities bare."""
    words = " ".join(words.split()).rstrip(",;")
    for spelling, plain in RESPELLINGS.items():
        words = re.sub(spelling, plain, words, flags=re.I)
    return words.replace("[", "(").replace("]", ")")
