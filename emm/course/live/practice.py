"""Free practice on a page whose address names the question."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from emm.activities.answer import Practice, Seed
from emm.errors import TreeError, quote

FIRST = {"kind": "values", "level": "1", "question": "1"}
MOST_DIGITS = 19


class Linked(Practice):
    """A link opens its own question. Without one, the student carries on where they left off."""

    def __init__(self, query: str) -> None:
        self.link = read_address(query)
        super().__init__(None, self.link or _seed(FIRST))
        self.key = "practice page"  # one store of work, whichever link led here

    def restore(self, seed: Seed, *others: Any, **named: Any) -> None:
        super().restore(self.link or seed, *others, **named)


def address(seed: Seed) -> str:
    """The query that opens a question."""
    return urlencode({"kind": seed.kind, "level": seed.level, "question": seed.number})


def read_address(query: str) -> Seed | None:
    """The question that a query names, if any. What it leaves out is as in `FIRST`."""
    given: dict[str, str] = {}
    for name, value in parse_qsl(query.lower(), keep_blank_values=True):
        if name.startswith("utm_") or name.endswith("clid"):
            continue  # mail and social sites add these to any link
        if name not in FIRST:
            raise TreeError(f"{quote(name)} is not one of kind, level and question")
        if given.setdefault(name, value.strip()) != value.strip():
            raise TreeError(f"the {name} is given twice")
    return _seed(FIRST | given) if given else None


def _seed(given: dict[str, str]) -> Seed:
    return Seed(_whole("question", given), given["kind"], _whole("level", given))


def _whole(name: str, given: dict[str, str]) -> int:
    if not given[name].isdecimal() or len(given[name]) > MOST_DIGITS:
        raise TreeError(f"the {name} must be a whole number, not {quote(given[name])}")
    return int(given[name])
