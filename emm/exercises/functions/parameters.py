"""Working out from the names of a function's parameters how it expects to be called."""

import re
from collections.abc import Iterator
from inspect import Parameter, Signature, signature
from itertools import islice, permutations, product

from emm.exercises.functions.calls import DEEP, TURNS, Call, Function

MAX_CALLS = 200
DEFAULT = "its default"  # in place of a key of `calls.ARGUMENTS`: pass nothing
DEPTH = r".*(depth|limit|level|horizon|remaining|cutoff).*|(max_?)?(d|ply|plies)"
CACHE = r".*(memo|cache|table|seen).*"
# What to try for a parameter of an expectiminimax, likeliest first, by a pattern for its name.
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


def likely_calls(f: Function) -> list[Call]:
    """Each way of calling an expectiminimax that its parameters suggest, likeliest first."""
    return list(islice(_calls(f, _signature(f, ["game", "state"])), MAX_CALLS))


def call_by_name(f: Function, usual: list[str], others: list[str]) -> Call:
    """The call that gives each parameter what its name asks for, of the usual and other arguments.

    Parameters that need an argument, and do not say which, take the usual ones that are left.
    """
    found = _signature(f, usual)
    unused = usual + others
    arguments = {}
    guessed = []
    for name, parameter in found.parameters.items():
        fits = [key for key in unused if re.fullmatch(NAMES[key], name.lower())]
        if fits:
            arguments[name] = fits[0]
            unused.remove(fits[0])
        elif parameter.default is Parameter.empty:
            guessed.append(name)
    arguments |= dict(zip(guessed, [key for key in usual if key in unused]))
    if "depth" in usual:  # with two, one may count up to the other
        depths = [name for name in found.parameters if re.fullmatch(DEPTH, name.lower())]
        guessed += [name for name in depths[1:] if name not in guessed]
    in_order = {name: arguments[name] for name in found.parameters if name in arguments}
    return Call(f, found, in_order, guessed, value_at=0)


def spelt(keys: list[str]) -> list[str]:
    """The usual name of the parameter for each argument."""
    return [{"-inf": "alpha", "inf": "beta"}.get(key, key) for key in keys]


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
            guessed += filter(_is_state, core)
        options = [_options(roles[name], name in required) for name in others]
        for keys in product(*options):
            chosen = core | dict(zip(others, keys))
            arguments = {name: chosen[name] for name in names if chosen[name] != DEFAULT}
            yield Call(f, found, arguments, guessed, value_at=0)
            yield Call(f, found, arguments, guessed, value_at=1)


def _role(name: str, place: int) -> list[str]:
    """The arguments that a name asks for: none if it is unclear, or may be the game or state."""
    if _is_state(name) or "game" in name or (len(name) == 1 and place < 2):
        return []
    for pattern, keys in ROLES.items():
        if re.fullmatch(pattern, name.lower()):
            return keys
    return []


def _options(role: list[str], is_required: bool) -> list[str]:
    """What to try for a parameter. One that needs an argument, and has no role, may be a depth."""
    if is_required:
        return [key for key in role if key != DEFAULT] or [str(DEEP), "0"]
    return role or [DEFAULT]


def _cores(plain: list[str], required: list[str], names: list[str]) -> Iterator[dict[str, str]]:
    """Which parameters may be the game and the state."""
    named = [name for name in plain if _is_state(name) or name in ("game", "tree")]
    two = named if len(named) == 2 else plain[:2]
    if len(two) < 2:
        yield dict.fromkeys(two, "game")
        two = names[:2]
    for game, state in permutations(sorted(two, key=_is_state), 2):
        yield {game: "game", state: "state"}
        if state not in required:
            yield {game: "game"}


def _is_state(name: str) -> bool:
    return bool(re.fullmatch(STATE, name))
