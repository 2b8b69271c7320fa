"""Calling a student's function: the arguments that we can supply, and reading its result."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import BoundArguments, Signature
from numbers import Real
from typing import Any

from emm.exercises.running import MAX_LINES, run
from emm.game import Kind, Value

Function = Callable[..., object]
Argument = Callable[[Any], object]  # makes an argument from the game
PLAYERS = Kind.MAX, Kind.MIN
DEEP = 50  # further than any of the trees goes


def first_player(game: Any) -> Kind:
    """Who moves first, once any chance has acted."""
    states = [game.start]
    for state in states:
        if game.kind(state) in PLAYERS:
            return Kind(game.kind(state))
        states += [branch.state for branch in game.branches(state)]
    return Kind.MAX


# Each argument that we can supply, by the words in which the student is told of it.
TURNS: dict[str, Argument] = {
    "whether MAX moves first": lambda game: first_player(game) is Kind.MAX,
    "whether MIN moves first": lambda game: first_player(game) is Kind.MIN,
    "the first player's Kind": first_player,
    "1 for MAX or -1 for MIN": lambda game: 1 if first_player(game) is Kind.MAX else -1,
}
ARGUMENTS: dict[str, Argument] = {
    "game": lambda game: game,
    "state": lambda game: game.start,
    str(DEEP): lambda game: DEEP,
    "0": lambda game: 0,
    "-inf": lambda game: -math.inf,
    "inf": lambda game: math.inf,
    "{}": lambda game: {},
    **TURNS,
    # What only one algorithm needs, and only its trials hold.
    "depth": lambda game: game.depth,
    "evaluate": lambda game: game.evaluate,
    "states": lambda game: list(game.states),
    "low": lambda game: game.bounds[0],
    "high": lambda game: game.bounds[1],
    "bounds": lambda game: game.bounds,
}


@dataclass(frozen=True)
class Call:
    """One way to call a function and read its result."""

    f: Function
    signature: Signature
    arguments: dict[str, str]  # for each parameter, its key in ARGUMENTS
    guessed: list[str]  # the parameters whose names do not say what they are for
    value_at: int  # where the value is, if the result is a pair
    max_lines: int = MAX_LINES

    def result(self, game: object) -> object:
        """What the function returns or raises."""
        made = {name: ARGUMENTS[key](game) for name, key in self.arguments.items()}
        bound = BoundArguments(self.signature, made)
        return run(partial(self.f, *bound.args, **bound.kwargs), self.max_lines)

    def value_in(self, result: Any) -> object:
        return result[self.value_at] if is_pair(result) else result

    def move_in(self, pair: Any) -> object:
        return pair[1 - self.value_at]

    def value(self, game: object) -> object:
        return self.value_in(self.result(game))

    @property
    def note(self) -> str:
        """How the function was called, unless that was the usual way."""
        if list(self.arguments.values()) in (["game", "state"], ["game"]):
            return ""
        given = [key if key == name else f"{name} = {key}" for name, key in self.arguments.items()]
        return f"It was called with these arguments, in this order: {', '.join(given)}."


def is_pair(result: object) -> bool:
    return isinstance(result, tuple | list) and len(result) == 2


def is_value(result: Any, value: Value) -> bool:
    """Whether a result is this number, but for the rounding of floats."""
    if not isinstance(result, Real):
        return False
    if abs(result) > sys.float_info.max:  # type: ignore[operator]
        return bool(result == value)
    return math.isclose(result, value, rel_tol=1e-9, abs_tol=1e-9)
