"""The ways in which a student's function may expect to be called, and to be answered."""

import math
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from inspect import BoundArguments, Parameter, Signature, signature
from itertools import islice, permutations, product
from numbers import Real
from typing import Any

from emm.exercises.running import MAX_LINES, run
from emm.game import Kind, Value

Function = Callable[..., object]
Argument = Callable[[Any], object]  # makes an argument from the game
MAX_CALLS = 200
DEEP = 50  # further than any of the trees goes


def first_player(game: Any) -> Kind:
    """Who moves first, once any chance has acted."""
    states = [game.start]
    for state in states:
        if game.kind(state) in (Kind.MAX, Kind.MIN):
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
DEFAULT = "its default"
DEPTH = r".*(depth|limit|level|horizon|remaining|cutoff).*|(max_?)?(d|ply|plies)"
CACHE = r".*(memo|cache|table|seen).*"
# What to try for a parameter, likeliest first, by a pattern for its name.
ROLES = {
    DEPTH: [str(DEEP), DEFAULT, "0"],
    r"alpha|α|a|lo|low|lower": [DEFAULT, "-inf"],
    r"beta|β|b|hi|high|upper": [DEFAULT, "inf"],
    CACHE: [DEFAULT, "{}"],
    r"(is_?)?(max|min)(imi[sz].*)?|.*(player|turn|agent).*|mover|side|colou?r": [DEFAULT, *TURNS],
}
STATE = r".*(state|node|position|board).*|pos|s"
# The names by which a parameter may ask for each argument, where the algorithm is a given one.
NAMES = {
    "game": r".*game.*|tree|g",
    "states": r"(all_)?(states|nodes|positions)|state_(list|space)",
    "evaluate": r".*(eval|estimat|heuristic|guess|score).*|ev|e|h|f|fn",
    "state": rf"(?!max_|n_|num_)({STATE})",
    "depth": DEPTH,
    "-inf": r"alpha|α|a",
    "inf": r"beta|β|b",
    "low": r"l|lo|lb|low.*|floor|worst|(.*_|v|u)?min(imum|_?(val|util|leaf).*)?",
    "high": r"u|h|hi|ub|high.*|upper.*|ceiling|(.*_|v|u)?max(imum|_?(val|util|leaf).*)?",
    "bounds": r"bounds|limits|.*range",
    "{}": CACHE,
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

    def value(self, game: object) -> object:
        return self.value_in(self.result(game))

    @property
    def note(self) -> str:
        """How the function was called, unless that was the usual way."""
        if list(self.arguments.values()) in (["game", "state"], ["game"]):
            return ""
        given = [key if key == name else f"{name} = {key}" for name, key in self.arguments.items()]
        return f"It was called with these arguments, in this order: {', '.join(given)}."


def spelt(keys: list[str]) -> list[str]:
    """The usual name of the parameter for each argument."""
    return [{"-inf": "alpha", "inf": "beta"}.get(key, key) for key in keys]


def is_pair(result: object) -> bool:
    return isinstance(result, tuple | list) and len(result) == 2


def is_value(result: Any, value: Value) -> bool:
    """Whether a result is this number, but for the rounding of floats."""
    if not isinstance(result, Real):
        return False
    if abs(result) > sys.float_info.max:  # type: ignore[operator]
        return bool(result == value)
    return math.isclose(result, value, rel_tol=1e-9, abs_tol=1e-9)


def calls(f: Function) -> list[Call]:
    """Each way of calling `f` that its parameters suggest, likeliest first."""
    return list(islice(_calls(f, _signature(f, ["game", "state"])), MAX_CALLS))


def call_by_name(f: Function, usual: list[str], others: list[str]) -> Call:
    """The call that gives each parameter what its name asks for, of the usual and other arguments.

    Parameters that need an argument, and do not say which, take the usual ones that are left.
    """
    found, unused = _signature(f, usual), usual + others
    arguments, guessed = {}, []
    for name, parameter in found.parameters.items():
        fits = [key for key in unused if re.fullmatch(NAMES[key], name.lower())]
        if fits:
            arguments[name] = fits[0]
            unused.remove(fits[0])
        elif parameter.default is Parameter.empty:
            guessed.append(name)
    arguments |= dict(zip(guessed, [key for key in usual if key in unused]))
    depths = [name for name in found.parameters if re.fullmatch(DEPTH, name.lower())]
    if "depth" in usual:  # with two, one may count up to the other
        guessed += [name for name in depths[1:] if name not in guessed]
    in_order = {name: arguments[name] for name in found.parameters if name in arguments}
    return Call(f, found, in_order, guessed, value_at=0)


def _signature(f: Function, usual: list[str]) -> Signature:
    """The named parameters; a function that hides them is taken to have the usual ones."""
    assumed = Signature([Parameter(name, Parameter.POSITIONAL_ONLY) for name in spelt(usual)])
    try:
        parameters = signature(f).parameters.values()
    except (TypeError, ValueError):
        return assumed
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if len(named) < 2 and any(p.kind is p.VAR_POSITIONAL for p in parameters):
        return assumed
    return Signature(named)


def _calls(f: Function, found: Signature) -> Iterator[Call]:
    names = list(found.parameters)
    required = [name for name in names if found.parameters[name].default is Parameter.empty]
    roles = {name: _role(name, place) for place, name in enumerate(names)}
    plain = [name for name in names if not roles[name]]
    for core in _cores(plain, required, names):
        others = [name for name in names if name not in core]
        guessed = [name for name in others if name in required and not roles[name]]
        if len(core) == 1:  # a lone state has no game to belong to
            guessed += [name for name in core if re.fullmatch(STATE, name)]
        options = []
        for name in others:
            keys = roles[name] or ([str(DEEP), "0"] if name in required else [DEFAULT])
            options.append([key for key in keys if key != DEFAULT or name not in required])
        for keys_chosen, value_at in product(product(*options), (0, 1)):
            chosen = core | dict(zip(others, keys_chosen))
            arguments = {name: chosen[name] for name in names if chosen[name] != DEFAULT}
            yield Call(f, found, arguments, guessed, value_at)


def _role(name: str, place: int) -> list[str]:
    if re.fullmatch(STATE, name) or "game" in name or (len(name) == 1 and place < 2):
        return []
    return next((keys for role, keys in ROLES.items() if re.fullmatch(role, name.lower())), [])


def _cores(plain: list[str], required: list[str], names: list[str]) -> Iterator[dict[str, str]]:
    """Which parameters may be the game and the state."""
    named = [name for name in plain if re.fullmatch(f"{STATE}|game|tree", name)]
    two = named if len(named) == 2 else plain[:2]
    if len(two) < 2:
        yield dict(zip(two, ["game"]))
        two = names[:2]
    two = sorted(two, key=lambda name: bool(re.fullmatch(STATE, name)))
    for game, state in permutations(two, 2):
        yield {game: "game", state: "state"}
        if state not in required:
            yield {game: "game"}
