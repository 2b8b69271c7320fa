"""Lists and dicts from their text, as JSON or Python. The text is parsed, never run."""

import ast
import json
import re
from collections.abc import Iterable
from typing import Any

from emm.errors import MAX_LEVELS, TreeError, check_size, quote
from emm.formats import adjacency
from emm.formats.rows import check_length
from emm.gc_pause import gc_paused

TOO_DEEP = "the brackets are nested too deep; write this in the notation"
_WORD = re.compile(
    r"""\#.* | [^\S\n]+                         # a comment or a space, which is dropped
    | (?P<quoted> "(?:\\"|[^"\n])*" | '(?:\\'|[^'\n])*' | [‘“][^‘“’”\n]*[’”] )
    | (?P<bare> (?!["']) (?:
        frac (?:[ \d]*\{[^{}]*\}){1,2}          # TeX, whose braces are not a dict's
        | [^][(){},:=\#\n]
      )+ )""",
    re.VERBOSE,
)
# What there is one of for each node: an object that is not an edge, or else an item.
_NODE_WITH_AN_ID = r'\{(?!\s*"source)'
_ITEM = r"""[\[({,]\s*+(?=[^]\s)}'"])"""
_CONSTANTS = {"None": None, "null": None, "True": True, "true": True}
_CONSTANTS |= {"False": False, "false": False}


class Bare(str):
    """What was typed without quotes. A number stays as it was typed, and so stays exact."""


@gc_paused()
def loads(text: str) -> Any:
    """A list, tuple or dict. An adjacency dict and its dict of values come as a pair."""
    check_length(text, _NODE_WITH_AN_ID if '"id"' in text else _ITEM)
    # A program wrote the floats in an object, but those in a list may have been typed.
    read_float = float if text.lstrip().startswith("{") else Bare
    try:
        return json.loads(text, object_pairs_hook=_dict, parse_float=read_float)
    except TreeError:
        raise
    except (ValueError, RecursionError):
        return _python(text)


def _python(text: str) -> Any:
    """Python has no `−3`, `½` or `25%`, so each word stands aside while `ast` reads the rest."""
    words: dict[str, object] = {}

    def stand_in(match: re.Match[str]) -> str:
        if not match.lastgroup:
            return ""
        name = f"w{len(words)}"
        words[name] = _word(match[0].strip(), quoted=match.lastgroup == "quoted")
        return f"{name} "

    try:
        statements = ast.parse(_WORD.sub(stand_in, text)).body
    except SyntaxError as error:
        if "too many nested" in error.msg:
            check_size(levels=MAX_LEVELS + 1)
        raise TreeError(f"line {error.lineno}: {_cause(error.msg)}") from None
    except (MemoryError, RecursionError):
        raise TreeError(TOO_DEEP) from None
    parts = [part for statement in statements for part in _parts(statement)]
    values = tuple(_value(part, words) for part in parts)
    if len(values) == 1:
        return values[0]
    if not adjacency.definitions(values):
        raise TreeError(
            f"line {parts[1].lineno}: this is a second root; remove it, or check the brackets"
        )
    return values


def _parts(statement: ast.stmt) -> list[Any]:
    """What a statement holds. A comma outside all brackets makes no node."""
    value = getattr(statement, "value", None) or statement
    if isinstance(value, ast.Tuple) and value.elts:
        first = value.elts[0]
        if (first.lineno, first.col_offset) == (value.lineno, value.col_offset):
            return value.elts
    return [value]


def _word(text: str, quoted: bool) -> object:
    if quoted:
        return re.sub(r"""\\(["'])""", r"\1", text[1:-1])
    if re.fullmatch(r"0\d\d", text):
        raise TreeError(f"{quote(text)} is ambiguous, since a comma separates items")
    return _CONSTANTS.get(text, Bare(text))


def _cause(complaint: str) -> str:
    if "never closed" in complaint:
        return "a bracket is never closed; add its partner"
    if "match" in complaint:
        return "a bracket closes nothing; check the brackets"
    return "this is not sound JSON or Python; check the commas, quotes and brackets"


def _value(node: ast.AST, words: dict[str, object]) -> Any:
    match node:
        case ast.Name(id=name):
            return words[name]
        case ast.List(elts=items):
            return [_value(item, words) for item in items]
        case ast.Tuple(elts=items):
            return tuple(_value(item, words) for item in items)
        case ast.Dict(keys=keys, values=values) if all(isinstance(k, ast.Name) for k in keys):
            pairs = zip(filter(None, keys), values)
            return _dict((_value(key, words), _value(value, words)) for key, value in pairs)
        case ast.Set():
            cause = "a set keeps its items in no order; use square brackets"
        case _:
            cause = "something is out of place; check the commas and brackets, and leave out code"
    raise TreeError(f"line {getattr(node, 'end_lineno', 1)}: {cause}")


def _dict(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    made = {}
    for key, value in pairs:
        if key in made:
            raise TreeError(f"the key {quote(key)} is repeated in one dict; rename or remove one")
        made[key] = value
    return made
