"""The homework file: a title, and the questions. The options of `emm assign` stand for one."""

import math
import re
import tomllib
import warnings
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from emm.errors import TreeError, at, quote
from emm.exact import number, spell
from emm.exercises.kinds import KINDS, RETIRED
from emm.files import read_text
from emm.formats import parse, read
from emm.homework.open_questions import SKETCH, WRITTEN
from emm.homework.setting import Asked, Setting, make

USUAL_TITLE = "Expectiminimax homework"
USUAL_KINDS, USUAL_LEVEL = ["values", "missing-probability", "range", "break-even-leaf"], 2
MAX_QUESTIONS, MAX_POINTS, MAX_DEPTH = 100, 10_000, 6
TRIAL_SEEDS = "123"

# What each key holds, and an example of it.
KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "kind": ((str,), '"values"'),
    "points": ((int, float), "4"),
    "prompt": ((str,), '"Why is roulette a poor fit?"'),
    "level": ((int,), "2"),
    "tree": ((str, list), '"max(3, min(5, 8))"'),
    "file": ((str,), '"mine.csv"'),
    "at": ((str,), '"B1"'),
    "bounds": ((list,), "[0, 10]"),
    "vary": ((bool,), "true"),
    "game": ((str,), '"TwoCoins"'),
    "depth": ((int,), "2"),
    "answer": ((str,), '"It has no opponent."'),
}
# The keys that each sort of question takes, beside kind, points and prompt.
SORTS = {
    "a generated question": {"level", "vary"},
    "a question on your own tree": {"tree", "file", "at", "bounds", "vary"},
    "a sketch": {"game", "depth"},
    "a written question": {"answer"},
}


class Plan(NamedTuple):
    title: str
    questions: list[Setting]


def read_plan(path: Path) -> Plan:
    """The plan in a homework file. Each question is tried, so that a mistake shows now."""
    with at(path):
        try:
            data = tomllib.loads(text := read_text(path))
        except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
            raise error if isinstance(error, TreeError) else _not_toml(text, error) from None
        return _plan(data, path.parent)


def shorthand(kinds: list[str] | None, count: int | None, level: int | None) -> Plan:
    """The plan that `--kinds`, `--questions` and `--level` stand for."""
    kinds = kinds or USUAL_KINDS
    if count is not None and not 1 <= count <= MAX_QUESTIONS:
        raise TreeError(f"the number of questions must be from 1 to {MAX_QUESTIONS}")
    chosen = islice(cycle(kinds), count or len(kinds))
    return _plan({"question": [{"kind": k, "level": level or USUAL_LEVEL} for k in chosen]}, Path())


def _not_toml(text: str, error: Exception) -> TreeError:
    line = re.search(r"at line (\d+)", str(error))
    above = text.split("\n")[: int(line[1])] if line else text.split("\n")
    count = sum(bool(re.match(r"\s*\[+\s*question", row)) for row in above)
    place = f"question {count}: " if count else ""
    fix = 'start each question with [[question]], and put text in straight quotes: kind = "values"'
    return TreeError(f"{place}this is not sound TOML: {error}; {fix}")


def _plan(data: Mapping[str, Any], folder: Path) -> Plan:
    _check_known(data, ["title", "question"])
    title, tables = data.get("title", USUAL_TITLE), data.get("question")
    if not isinstance(title, str) or not title.strip():
        raise TreeError('the title must be some text, as in title = "Homework 7"')
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise TreeError("no questions were found; start each with [[question]], in double brackets")
    if not 1 <= len(tables) <= MAX_QUESTIONS:
        raise TreeError(f"the number of questions must be from 1 to {MAX_QUESTIONS}")
    settings = []
    for position, table in enumerate(tables, 1):
        with at(f"question {position}"):
            settings.append(setting := _setting(table, folder))
            for seed in TRIAL_SEEDS:
                _check_typable(make(setting, seed))
        if setting.vary and re.search(r"(?<![^\W\d])\d", setting.prompt):
            said = "its leaves vary, but its prompt does not; check that it names none of them"
            warnings.warn(f"question {position}: {said}", stacklevel=2)
    return Plan(" ".join(title.split()), settings)


def _check_typable(asked: Asked) -> None:
    """In a notebook, an answer is a line such as `Q1 move (left or right): left`."""
    names = [part.name.lower() for part in asked.parts]
    for part in asked.parts:
        if not re.fullmatch(r"[^\W\d_]\w*", part.name) or names.count(part.name.lower()) > 1:
            raise TreeError(f"the node {quote(part.name)} needs a name of its own, of one word")
        for option in part.options:
            if re.search(r"""[()#"$`<>\\\n:=|]|, | or """, option):
                raise TreeError(f"{quote(option)} could not be typed as an answer; use plain words")


def _check_known(keys: Iterable[str], known: Iterable[str], what: str = "key") -> None:
    known = list(known)
    for key in keys:
        if key not in known:
            close = get_close_matches(key.lower()[:40], known, 1)
            fix = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
            raise TreeError(f"there is no {what} {quote(key)}; {fix}")


def _setting(table: dict[str, Any], folder: Path) -> Setting:
    _check_known(table, KEYS)
    for key, value in table.items():
        types, example = KEYS[key]
        if type(value) not in types:
            raise TreeError(f"{key} cannot be {quote(value)}; write it as in {key} = {example}")
    kind, is_own = table.get("kind", "values"), "tree" in table or "file" in table
    if kind not in RETIRED:
        _check_known([kind], [*(k for k in KINDS if k not in RETIRED), SKETCH, WRITTEN], "kind")
    generated, own, sketch, written = SORTS
    sort = {SKETCH: sketch, WRITTEN: written}.get(kind, own if is_own else generated)
    if extra := sorted(table.keys() - SORTS[sort] - {"kind", "points", "prompt"}):
        needs = next(other for other, keys in SORTS.items() if extra[0] in keys)
        raise TreeError(f"{extra[0]} is for {needs}, but this is {sort}; remove it")
    points = table.get("points")
    if points is not None and not (math.isfinite(points) and 0 < points <= MAX_POINTS):
        raise TreeError(f"points must be above 0 and at most {MAX_POINTS:,}, as in points = 4")
    common = {"kind": kind, "points": points, "prompt": " ".join(table.get("prompt", "").split())}
    if sort == written:
        if not common["prompt"]:
            raise TreeError(f"a written question needs its words: prompt = {KEYS['prompt'][1]}")
        return Setting(**common, answer=" ".join(table.get("answer", "").split()))
    if sort == sketch:
        if "game" not in table or not 1 <= table.get("depth", 2) <= MAX_DEPTH:
            raise TreeError(
                f'a sketch needs game = "TwoCoins", say, and a depth of 1 to {MAX_DEPTH}'
            )
        return Setting(**common, game=table["game"], depth=table.get("depth", 2))
    if sort == own:
        return Setting(**common, **_own_tree(table, folder))
    if "kind" not in table and "prompt" in table:
        raise TreeError('it has a prompt but no kind; add kind = "written", or another')
    if table.get("vary") is False:
        raise TreeError("a generated question always varies; give a tree to set everyone the same")
    return Setting(**common, level=table.get("level", USUAL_LEVEL))


def _own_tree(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    if "tree" in table and "file" in table:
        raise TreeError("it has both a tree and a file; keep one")
    tree = parse(table["tree"]) if "tree" in table else read(folder / table["file"])
    ends = [spell(number(end)) for end in table.get("bounds", [])]
    if "bounds" in table and len(ends) != 2:
        raise TreeError("bounds are two numbers, the lower first, as in bounds = [0, 10]")
    low, high = ends or (None, None)
    vary = table.get("vary", False)
    return {"tree": str(tree), "at": table.get("at"), "low": low, "high": high, "vary": vary}
