"""Showing students the package's real source."""

import inspect
import re
from collections.abc import Callable

from emm.markup import Rich, code, folded


def source(definition: Callable[..., object]) -> Rich:
    """The source of a function or class, less the examples in its docstrings, folded.

    >>> print(emm.source(emm.expectiminimax))
    def expectiminimax(game: Game, state: State = START) -> Value:
    ...
    """
    text = inspect.getsource(definition)
    text = re.sub(r'\n\n +>>> .*?"""', '"""', text, flags=re.DOTALL).rstrip()
    return folded(f"The source of {definition.__name__}", code(text))
