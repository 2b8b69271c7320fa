"""Comparing the outputs that a notebook has saved with those of a new run."""

import re
from collections import defaultdict
from itertools import zip_longest
from os.path import commonprefix
from pathlib import Path
from textwrap import indent

from emm.course import notebooks
from emm.course.notebooks import Notebook
from emm.errors import TreeError
from emm.widget.view import WIDGET

_TIME = r"[\d.e+]+ ?(?:[nµμum]?s|min|h)(?: \d+(?:s|min))*"
NOISE = {  # what changes from run to run in an ordinary notebook
    r"(?m)CPU times: .*$|Wall time: .*$": "(a timing)",
    rf"{_TIME} (?:±|\+-) {_TIME} per loop \(.*\)": "(a timing)",
    r"The slowest run took .*\n|(?:Compiler|Parser) *(?:time)? *: [\d.]+ s\n": "",
    r"\bat 0x[0-9a-fA-F]{6,}": "at (an address)",
    r"ipykernel_\d+": "ipykernel",
}
EMBEDDED_PICTURE = re.compile(r"data:image/png;base64,[A-Za-z0-9+/=]+")
MARKER = "put the line # NBVAL_IGNORE_OUTPUT in the cell (below any %% line)"


def shown(cell: Notebook) -> dict[str, str]:
    """All that a cell shows, less noise, by stream or media type, however it was split up."""
    texts: dict[str, str] = defaultdict(str)
    for output in cell.get("outputs", []):
        if output.output_type == "stream":
            texts[output.name] += output.text
        elif output.output_type == "error":
            texts["error"] += f"{output.ename}: {output.evalue}\n"
            texts["traceback"] += "\n".join(output.traceback)
        else:
            for media_type, content in output.data.items():
                texts[media_type] += f"{content}\n"
    return {key: _without_noise(text) for key, text in texts.items() if key != WIDGET}


def check_current(saved: Notebook, folder: Path) -> None:
    """Run a notebook in `folder`, and refuse it if it fails or if its outputs are out of date."""
    for position, cell in enumerate(saved.cells, 1):
        if notebooks.is_run(cell) and not cell.execution_count:
            raise TreeError(f"stale, since cell {position} has not been run; run emm refresh on it")
    fresh = notebooks.run(saved, folder)
    differing = [
        index
        for index, cell in enumerate(saved.cells)
        if _results(cell) != _results(fresh.cells[index])
    ]
    if differing:
        again = notebooks.run(saved, folder)
        reports = [_report(index, saved, fresh, again) for index in differing]
        raise TreeError("\n".join(reports))


def _report(index: int, saved: Notebook, fresh: Notebook, again: Notebook) -> str:
    """Why a cell differs. A second run tells one that is out of date from one that varies."""
    now = _results(fresh.cells[index])
    if now == _results(again.cells[index]):
        cause = "is stale"
        fix = f"Run emm refresh on the notebook. If this output is meant to vary, {MARKER}."
    else:
        cause = "shows something different on each run"
        fix = f"Seed it, or {MARKER}."
    difference = _difference(_results(saved.cells[index]), now)
    return f"cell {index + 1} {cause}:\n{indent(difference, '    ')}\n{fix}"


def _without_noise(text: str) -> str:
    text = re.sub(r"(?m)^.*\r(?=.)", "", text.replace("\r\n", "\n"))  # a line written over
    for pattern, replacement in NOISE.items():
        text = re.sub(pattern, replacement, text)
    return text


def _results(cell: Notebook) -> list[str]:
    """The lines that must not change. Pictures and warnings vary with libraries' versions."""
    if not notebooks.nbval_options(cell).get("check", True):
        return []
    texts = shown(cell)
    plain = [key for key in ("stdout", "error", "text/plain") if key in texts]
    rich = [key for key in sorted(texts) if re.match("text/(?!plain)|.*json", key)]
    lines = []
    for key in plain + rich:
        lines += EMBEDDED_PICTURE.sub("", texts[key]).splitlines()
    return lines


def _difference(old: list[str], new: list[str]) -> str:
    """The first line that differs, as saved and as it is now, cut to where the two part."""
    pairs = zip_longest(old, new, fillvalue="(nothing)")
    was, now = next(((was, now) for was, now in pairs if was != now), ("", ""))
    start = max(0, len(commonprefix([was, now])) - 60)
    return f"saved: {was[start : start + 120]}\nnow:   {now[start : start + 120]}"
