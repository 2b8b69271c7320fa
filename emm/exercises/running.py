"""Running a student's function safely: silenced, capped, and with its errors caught."""

import io
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from fractions import Fraction
from numbers import Real
from pathlib import Path
from types import FrameType
from typing import Any

from emm.exact import show

MAX_LINES = 300_000  # a right expectiminimax runs a few thousand lines on the largest tree
LIBRARIES = (
    f"{Path(__file__).parents[1]}{os.sep}",  # emm itself
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
)


class Endless(BaseException):
    """Not an Exception, so that a student's own `except Exception` lets it through."""


def run(f: Callable[[], object], max_lines: int) -> object:
    """What `f` returns or raises. It is stopped after `max_lines` lines of the student's code."""
    lines = 0

    def count(frame: FrameType, *_: object) -> Any:
        nonlocal lines
        if frame.f_code.co_filename.startswith(LIBRARIES):
            return None
        lines += 1
        if lines > max_lines:
            raise Endless
        return count

    tracer = sys.gettrace()
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        try:
            sys.settrace(count)
            return f()
        except (Exception, SystemExit, Endless) as error:
            return error
        finally:
            sys.settrace(tracer)


def did(result: object) -> str:
    """What a run came to, in words that follow "your function"."""
    if isinstance(result, RecursionError):
        return "calls itself for ever (does each call move on to a child, and stop at a leaf?)"
    if isinstance(result, Endless):
        return "does not finish (is there a loop that never ends?)"
    if isinstance(result, BaseException):
        return f"raises {type(result).__name__}: {str(result)[:200]}"
    if isinstance(result, int | float | Fraction):
        return f"gives {show(result)}"
    if isinstance(result, Real):  # such as numpy's
        return f"gives {show(float(result))}"
    if result is None:
        return "returns None (is a `return` missing?)"
    return f"returns a {type(result).__name__}, not a number"


def last_line(result: object) -> str:
    """A sentence that quotes the student's own line, if the run raised an error there."""
    if not isinstance(result, Exception):
        return ""
    frames = traceback.extract_tb(result.__traceback__)
    own = [frame.line for frame in frames if not frame.filename.startswith(LIBRARIES)]
    return f"The last line of yours to run was: {own[-1]}" if own and own[-1] else ""
