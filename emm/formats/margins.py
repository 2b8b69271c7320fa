"""What stands before a line of an outline: spaces, bullets and the lines of a drawn tree."""

import re

from emm.formats.rows import is_value

_MARGIN = re.compile(
    r"""(?: [\s\u200b]                # a space
    | [|\u2500-\u257f]                # a drawn line, such as ├─
    | (?<=\|)-+[ ] | [`+\\]-+[ ]      # the same in ASCII: |-- and `--
    | [-*+·–]\s | [•◦▪‣]\s?           # a bullet
    )*+""",
    re.VERBOSE,
)
_ENDS_IN_A_DASH = re.compile(r"(?:^|\s)[-–—]\s+$")


class Margins:
    """Reads the margins of one text. In `- 5`, the dash may be a bullet or a minus sign."""

    def __init__(self) -> None:
        # Both go by a margin's marks, so that `- - 5` is not taken for `- 5`.
        self._guesses: dict[str, str] = {}  # how the first such dash before a number was read
        self._bullets: set[str] = set()  # those that also stand where no minus sign could

    def read(self, line: str, place: str) -> str:
        """The margin of a line."""
        match = _MARGIN.match(line)
        margin = match[0] if match else ""
        rest = line.removeprefix(margin).partition("#")[0].rstrip()
        if rest.startswith("— "):
            self._note(f"{margin}— ", rest[2:].strip(), "a minus sign", place)
        else:
            self._note(margin, rest, "a bullet", place)
        return margin

    def doubts(self) -> list[str]:
        """A warning for each guess that no other line bears out."""
        return [guess for marks, guess in self._guesses.items() if marks not in self._bullets]

    def _note(self, margin: str, rest: str, reading: str, place: str) -> None:
        if not _ENDS_IN_A_DASH.search(margin[-20:]):
            return
        marks = "".join(margin.split())
        if _is_unsigned_number(rest):
            fix = f"write {rest} or -{rest} to leave no doubt"
            guess = f"{place}: read the dash before {rest} as {reading}; {fix}"
            self._guesses.setdefault(marks, guess)
        elif rest and reading == "a bullet":
            self._bullets.add(marks)


def _is_unsigned_number(text: str) -> bool:
    if re.fullmatch(r"\.\d+", text):
        return True
    return text[:1].isalnum() and is_value(text)
