"""Looking inside a game's states, to see whether its rules change them."""

from collections import deque
from dataclasses import is_dataclass
from enum import Enum
from functools import cached_property
from numbers import Number

from emm.game import State

PLAIN = int, str, type(None), bytes, Enum, Number


def is_immutable(state: State) -> bool:
    """Whether `state` is sure never to change."""
    if isinstance(state, tuple | frozenset):
        return all(map(is_immutable, state))
    if is_dataclass(state) and state.__dataclass_params__.frozen:  # type: ignore[union-attr]
        return all(map(is_immutable, _attributes(state).values()))
    return isinstance(state, PLAIN)


def contents(state: State, levels: int = 4) -> object:
    """A copy of what `state` holds, a few levels down, to compare with a later one."""
    if isinstance(state, PLAIN):
        return state
    if levels == 0:
        return None
    if hasattr(state, "tobytes"):  # an array
        return state.tobytes()
    if isinstance(state, list | tuple | set | frozenset | deque | bytearray):
        return [contents(part, levels - 1) for part in state]
    parts = state if isinstance(state, dict) else _attributes(state)
    return {name: contents(part, levels - 1) for name, part in parts.items()}


def _attributes(state: State) -> dict[str, object]:
    """An object's attributes, less the private and cached ones, which it may fill in later."""
    names = [*getattr(state, "__dict__", ()), *getattr(state, "__slots__", ())]
    return {
        name: getattr(state, name, None)
        for name in names
        if not name.startswith("_")
        and not isinstance(getattr(type(state), name, None), cached_property)
    }
