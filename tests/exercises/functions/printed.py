"""The solutions that the notebooks print, and variants of them."""

import functools
import re
from math import inf
from pathlib import Path

import nbformat

import emm

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
NAMES = {"depth-limited": "lookahead", "value-iteration": "value_iteration", "star1": "star1"}


@functools.cache
def printed(algorithm):
    """The starter cell, and after it the solution, as a notebook prints them."""
    cells = [c for path in NOTEBOOKS.glob("0[56]*.ipynb") for c in nbformat.read(path, 4).cells]
    text = "\n".join(c.source for c in cells if "solution" in c.metadata.get("tags", []))
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    (code,) = [block for block in blocks if f"def {NAMES[algorithm]}" in block]
    (starter,) = [c.source for c in cells if f'algorithm="{algorithm}"' in c.source]
    return starter[: starter.index("emm.check_function")], code


def check(algorithm, changes):
    """The verdict on the printed solution, with each key of `changes` replaced by its value."""
    code = "".join(printed(algorithm))
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    scope = {"Kind": emm.Kind, "inf": inf, "cache": functools.cache}
    exec(code, scope)
    return emm.check_function(scope[NAMES[algorithm]], algorithm=algorithm)
