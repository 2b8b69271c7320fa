"""Taking the solutions out of a notebook: by our tag, or by nbgrader's and Otter's markers."""

import re
from copy import deepcopy

from emm.course.notebooks import Notebook
from emm.errors import TreeError, at

CODE_PROMPT = "# Your answer here."
TEXT_PROMPT = "*Your answer here.*"

_NAME = r"(BEGIN|END)[ \t_-]*(SOLUTION|HIDDEN[ \t_-]*TEST|MARK[ \t_-]*SCHEME)S?"
MARKER_ALONE = re.compile(rf"[^\w`]*{_NAME}(?: NO PROMPT)?\W*", re.IGNORECASE)
MARKER_IN_A_LINE = re.compile(rf"(?<![A-Za-z]){_NAME}(?![A-Za-z])")
QUOTED = re.compile(r"`[^`]*`")  # prose about a marker is not one

OTTER_LINE = re.compile(r"#\s*SOLUTION( NO PROMPT)?\s*$")
OTTER_TARGET = re.compile(r"\s*[\w.,\[\]'\" ]+=(?!=)")
OTTER_PROMPT = re.compile(r"#\s*(BEGIN|END) PROMPT\s*$")
OTTER_SECTION = re.compile(r"#\s*(?:(BEGIN|END) (QUESTION|PROMPT|TESTS)|ASSIGNMENT CONFIG)", re.I)
OTTER_HIDDEN = re.compile(r"\s*#+ *hidden( test)?[ #]*(\n|$)", re.IGNORECASE)
OTTER_HIDDEN_IN_TESTS = re.compile(r"\A.*\bhidden\b|^\s*hidden: *true", re.I | re.MULTILINE)


def without_solutions(solved: Notebook) -> Notebook:
    """A copy with a prompt in place of each solution, and no hidden tests or mark schemes."""
    copy = deepcopy(solved)
    cells, copy.cells = copy.cells, []
    block, opened_at = None, 0  # a marker alone in a cell opens a block of whole cells
    in_tests = False
    for position, cell in enumerate(cells, 1):
        with at(f"cell {position}"):
            if marker := MARKER_ALONE.fullmatch(cell.source):
                block, opened_at = _block_after(marker, block), position
            elif cell.cell_type == "raw" and (section := OTTER_SECTION.match(cell.source)):
                in_tests = section[0].upper().endswith("BEGIN TESTS")
            elif block in (None, "SOLUTION") and not _is_hidden_test(cell, in_tests):
                _take_out(cell, in_solution=block == "SOLUTION")
                copy.cells.append(cell)
    if block:
        raise TreeError(f"cell {opened_at}: {_unclosed(block)}")
    return copy


def without_blocks(source: str, code: bool) -> str:
    """The text of a cell or a file, less what its markers enclose."""
    lines = source.split("\n")
    kept = []
    block, opened_at = None, 0
    for number, line in enumerate(lines, 1):
        markers = _markers(line)
        for marker in markers:
            with at(f"line {number}"):
                block, opened_at = _block_after(marker, block), number
            if block == "SOLUTION" and "NO PROMPT" not in line.upper():
                kept += _stub(lines[number - 1 :]) if code else [TEXT_PROMPT]
        if not block and not markers:
            kept.append(line)
    if block:
        raise TreeError(f"line {opened_at}: {_unclosed(block)}")
    return "\n".join(_without_otter_lines(kept) if code else kept)


def _take_out(cell: Notebook, in_solution: bool) -> None:
    code = cell.cell_type == "code"
    source = without_blocks(cell.source, code)
    tagged = "solution" in [tag.strip().lower() for tag in cell.metadata.get("tags", [])]
    is_answer = (
        in_solution
        or cell.metadata.get("nbgrader", {}).get("solution")
        or cell.source.startswith("**SOLUTION")
    )
    says_which_part = source != cell.source and "SOLUTION" in cell.source.upper()
    if tagged or (is_answer and not says_which_part):
        prompt = cell.metadata.get("prompt", CODE_PROMPT if code else TEXT_PROMPT)
        source = "".join(prompt) if isinstance(prompt, list) else str(prompt)
        cell.metadata.clear()
    elif source == cell.source:
        return
    cell.source = source
    for name, picture in cell.pop("attachments", {}).items():
        if f"attachment:{name}" in source:
            cell.setdefault("attachments", {})
            cell.attachments[name] = picture
    if code:
        cell.outputs, cell.execution_count = [], None


def _is_hidden_test(cell: Notebook, in_tests: bool) -> bool:
    if in_tests and OTTER_HIDDEN_IN_TESTS.search(cell.source):
        return True
    return cell.cell_type == "code" and bool(OTTER_HIDDEN.match(cell.source))


def _markers(line: str) -> list[re.Match[str]]:
    """In capitals, a marker counts anywhere. Otherwise it needs a line to itself."""
    alone = MARKER_ALONE.fullmatch(line)
    return [alone] if alone else list(MARKER_IN_A_LINE.finditer(QUOTED.sub("", line)))


def _block_after(marker: re.Match[str], block: str | None) -> str | None:
    """The block that is open after a marker, given the one that was open before it."""
    name = {"S": "SOLUTION", "H": "HIDDEN TESTS", "M": "MARK SCHEME"}[marker[2][0].upper()]
    if marker[1].upper() == "BEGIN":
        if block:
            raise TreeError(f"BEGIN {name} is inside another block; put END {block} before it")
        return name
    if block != name:
        raise TreeError(f"END {name} has no BEGIN {name} before it")
    return None


def _unclosed(block: str) -> str:
    return f"BEGIN {block} is never closed; put END {block} where it ends"


def _stub(lines: list[str]) -> list[str]:
    """What stands for the solution that opens `lines`, indented as its code was."""
    first = next((line for line in lines if line.strip()[:1] not in ("", "#")), "")
    margin = _margin(lines[0]) or _margin(first)
    return [f"{margin}{CODE_PROMPT}", f"{margin}raise NotImplementedError"]


def _without_otter_lines(lines: list[str]) -> list[str]:
    """`x = 5  # SOLUTION` becomes `x = ...`. On a line of its own, it covers all that follows."""
    kept = []
    for position, line in enumerate(lines):
        marker = OTTER_LINE.search(line)
        if not marker:
            if not OTTER_PROMPT.search(line):
                kept.append(line)
        elif not line[: marker.start()].strip("# \t"):
            return kept + _stub(lines[position:])
        elif not marker[1]:
            target = OTTER_TARGET.match(line)
            kept.append(f"{target[0]} ..." if target else f"{_margin(line)}...")
    return kept


def _margin(line: str) -> str:
    return line.removesuffix(line.lstrip())
