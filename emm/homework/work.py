"""The answers in one file: a paper's saved answers, a notebook or its export. No code is run."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from emm.errors import TreeError, quote
from emm.exercises.reading import is_blank
from emm.exercises.reading.answer_lines import Line, read_lines, stray_lines
from emm.exercises.reading.numerals import read_number
from emm.files import NotText, decode
from emm.homework.record import CODE

Part = tuple[int, str]  # a question's number, and the name of a part in lower case
Answers = dict[Part, str]
MAX_STRAYS = 5
NOT_WORK = "corrupt, or not saved answers, a notebook, or its .py or .md export"
_BOX = re.compile(  # the paper's own comes just after its code
    rf"""({CODE.pattern}\s+emm\.)?check_answers\(\s*\w{{0,2}}("{{3}}|'{{3}})(.*?)(?:\2|\Z)""",
    re.DOTALL,
)
_LONG_ANSWER = re.compile(  # a sketch or a written answer
    r"""\bQ(\d{1,4})_(sketch|written) *= *\w?("{3}|'{3})(.*?)(?:\3(?!["'])|\Z)""", re.DOTALL
)
_CALCULATION = re.compile(r"[(\[*+]")
_ECHO = re.compile(r"read as (.*?)\.?|no answer yet\.?|cannot be read.*")  # from check_answers
_F_STRING = re.compile(r"""\b(?:f|rf|fr)["']""")


class Work(NamedTuple):
    codes: set[str]  # of the papers that it names
    answers: Answers
    doubts: list[str]  # for the instructor, if this is the copy that is marked


def read_work(data: bytes) -> Work:
    """What a file holds. An answer in the paper's own box outranks one put anywhere else."""
    try:
        content = _content(data)
        if isinstance(content, dict) and "paper" in content:
            return _saved(content)
        sources, outputs = ([content], []) if isinstance(content, str) else _cells(content)
    except TreeError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise TreeError(NOT_WORK) from None
    return _in_a_notebook(sources, outputs)


def _saved(saved: Mapping[str, Any]) -> Work:
    """What the Save button of a paper's page wrote."""
    lines = [
        Line(int(entry["question"]), str(entry["part"]), "", str(entry["answer"] or "").strip("\n"))
        for entry in saved["answers"]
    ]
    return Work(set(CODE.findall(saved["paper"])), *settle(lines))


def _in_a_notebook(sources: list[str], outputs: list[str]) -> Work:
    codes = set(CODE.findall("\n".join(sources)))
    long = [
        Line(int(number), part, "", text.strip("\n"))
        for source in sources
        for number, part, _, text in _LONG_ANSWER.findall(source)
    ]
    sources = [_LONG_ANSWER.sub("", source) for source in sources]
    found = [box for source in sources for box in _BOX.findall(source)]
    boxes = [box for _, _, box in sorted(found, key=lambda box: bool(box[0]))]
    around = [_BOX.sub('"""', source) for source in sources]
    boxed = [line for box in boxes for line in sorted(read_lines(box), key=_weight)]
    others = [line for text in outputs + around for line in read_lines(text)]
    others = _without_scratch(others, boxed)
    lines = (
        sorted(others, key=lambda line: not line.implied) + boxed + long
    )  # the later answer counts
    if any(map(_F_STRING.search, sources)):
        lines = _as_printed(lines)
    answers, doubts = settle(line for line in lines if not _ECHO.fullmatch(line.answer))
    strays = [stray for box in boxes for stray in stray_lines(box)]
    strays += [s for text in around for s in stray_lines(text) if re.match(r"\W*Q\d+\b.*\d", s)]
    doubts += [f"not marked: the line {quote(s)} names no part" for s in strays[:MAX_STRAYS]]
    return Work(codes, answers, doubts)


def settle(lines: Iterable[Line]) -> tuple[Answers, list[str]]:
    """The last answer to each part, and a report of any other that disagrees with it."""
    given = defaultdict(list)
    for line in lines:
        if not is_blank(line.answer):
            given[_part(line)].append(line)
    doubts = []
    for *others, last in given.values():
        rivals = [other.answer for other in others if not agree(other.answer, last.answer)]
        if rivals:
            doubts.append(
                f"duplicate: Q{last.question} {last.part} has two answers; "
                f"{quote(last.answer)} was marked, and not {quote(rivals[-1])}"
            )
    return {part: found[-1].answer for part, found in given.items()}, doubts


def agree(one: str, other: str) -> bool:
    """Whether two answers say the same, as 17/2 and 8.5 do."""
    try:
        return read_number(one)[0] == read_number(other)[0]
    except TreeError:
        return one.casefold().split() == other.casefold().split()


def _part(line: Line) -> Part:
    return line.question, line.part.lower()


def _weight(line: Line) -> tuple[bool, bool]:
    """Within a box, an answer outranks a comment, and a full label a bare one."""
    return not line.commented, not line.implied


def _without_scratch(lines: list[Line], boxed: list[Line]) -> list[Line]:
    """Drop each bare `x = …` that names no part, or is the working for an answer in a box."""
    questions, parts = {line.question for line in boxed}, set(map(_part, boxed))
    answered = {_part(line) for line in boxed if not is_blank(line.answer)}

    def is_scratch(line: Line) -> bool:
        if _part(line) in answered:
            return bool(_CALCULATION.search(line.answer))
        return line.question in questions and _part(line) not in parts

    return [line for line in lines if not (line.implied and is_scratch(line))]


def _as_printed(lines: list[Line]) -> list[Line]:
    """Put what an f-string printed, if that was saved, in place of an answer such as {value}."""
    printed: dict[Part, Line] = {}
    for line in lines:
        echo = _ECHO.fullmatch(line.answer)
        answer = echo[1] if echo else line.answer
        if answer and "{" not in answer:
            printed.setdefault(_part(line), line._replace(answer=answer))
    return [printed.get(_part(line), line) if "{" in line.answer else line for line in lines]


def _content(data: bytes) -> Any:
    """What a file of JSON holds, or the text of an export."""
    if not data.strip():
        raise TreeError("empty: the file has nothing in it")
    try:
        text = decode(data)
    except NotText:
        raise TreeError(NOT_WORK) from None
    if 'id="emm-save"' in text:
        raise TreeError(
            "empty: this is the paper's page; hand in the file that its Save button gives"
        )
    return json.loads(text) if text.lstrip().startswith("{") or data.startswith(b"%PDF") else text


def _cells(notebook: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """The sources of a notebook's cells, and their outputs."""
    outputs = [_printed(output) for cell in notebook["cells"] for output in cell.get("outputs", [])]
    return ["".join(cell["source"]) for cell in notebook["cells"]], outputs


def _printed(output: Mapping[str, Any]) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
