"""Backgammon's positions, and the legal plays of a roll."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from emm.errors import TreeError, quote
from emm.game import Kind

OFF, BAR = 0, 25
Roll = tuple[int, ...]
Steps = tuple[tuple[int, int, bool], ...]  # from, to, and whether it hits


class Position(NamedTuple):
    """Each side's checkers on its own points: 0 is off, 1 to 24 the board, and 25 the bar.

    >>> mover, opponent = [0] * 24, [0] * 24
    >>> mover[5], opponent[2] = 2, 1  # two checkers on point 6, and a blot on point 3
    >>> [play.label for play in plays(Position.from_counts(mover, opponent), (3, 3))]
    ['6/3*/off 6/off']
    """

    mover: bytes
    opponent: bytes

    @classmethod
    def from_counts(
        cls, mover: Sequence[int], opponent: Sequence[int], bar: Sequence[int] = (0, 0)
    ) -> "Position":
        """From 24 counts for each side, both on the mover's points 1 to 24."""
        if len(mover) != 24 or len(opponent) != 24 or len(bar) != 2:
            raise TreeError("give 24 counts for each side, and 2 for the bar")
        sides = [*mover, bar[0]], [*reversed(opponent), bar[1]]
        if any(min(side) < 0 or sum(side) > 15 for side in sides):
            raise TreeError("each side has at most 15 checkers, and no count is negative")
        if shared := [point for point in range(1, 25) if mover[point - 1] and opponent[point - 1]]:
            raise TreeError(f"both sides are on point {shared[0]}; only one can be")
        return cls(*(bytes([15 - sum(side), *side]) for side in sides))


_SIDE = bytes({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in range(26))
OPENING = Position(_SIDE, _SIDE)


class Play(NamedTuple):
    """One way to play a roll.

    >>> play = plays(OPENING, (6, 5))[0]
    >>> play.label, play.position == OPENING
    ('24/13', False)
    """

    label: str
    position: Position  # still from the side of the player who moved


def plays(position: Position, roll: Sequence[int]) -> list[Play]:
    """One play for each distinct result of a roll. A forced pass is one play.

    >>> [play.label for play in plays(OPENING, (6, 5))][:3]
    ['24/13', '24/18 13/8', '24/18 8/3']
    """
    return [
        Play(spelled(steps), Position(*sides)) for sides, steps in results(position, checked(roll))
    ]


def checked(roll: Sequence[int]) -> Roll:
    """A roll, with the smaller die first."""
    if len(roll) != 2 or not all(die in range(1, 7) for die in roll):
        raise TreeError(f"a roll is two numbers from 1 to 6, not {quote(roll)}")
    return tuple(sorted(roll))


def results(position: Position, roll: Roll) -> Iterator[tuple[tuple[bytes, bytes], Steps]]:
    """Legal results, found lazily: both dice if possible, and otherwise the larger."""
    small, large = roll
    orders = [roll * 2] if small == large else [(large, small), (small, large)]
    seen = set()
    short: dict[tuple[int, int], dict[tuple[bytes, bytes], Steps]] = {}
    for dice in orders:
        for sides, steps in _moves(*position, dice, BAR, ()):
            if len(steps) < len(dice):
                short.setdefault((len(steps), dice[0]), {})[sides] = steps
            elif sides not in seen:
                seen.add(sides)
                yield sides, steps
    if not seen:
        yield from short[max(short)].items()


def _moves(
    own: bytes, other: bytes, dice: Roll, top: int, steps: Steps
) -> Iterator[tuple[tuple[bytes, bytes], Steps]]:
    """Every way to play the dice in this order, as far as each will go."""
    die, rest, stuck = dice[0], dice[1:], True
    last = len(own.rstrip(b"\0")) - 1  # the point of the hindmost checker
    for start in (BAR,) if last == BAR else _points(own):
        end = start - die
        if end > 0:
            if other[25 - end] > 1:
                continue
        elif last > 6 or (end < 0 and start < last):
            continue
        stuck = False
        if start > top:
            continue  # with doubles, the same moves in another order
        end = end if end > 0 else OFF
        moved, hit, left = bytearray(own), end > 0 and other[25 - end] == 1, other
        moved[start] -= 1
        moved[end] += 1
        if hit:
            left = other[: 25 - end] + b"\0" + other[26 - end : BAR] + bytes([other[BAR] + 1])
        further = (*steps, (start, end, hit))
        if rest:
            yield from _moves(bytes(moved), left, rest, start if rest[0] == die else BAR, further)
        else:
            yield (bytes(moved), left), further
    if stuck:
        yield (own, other), steps


@lru_cache(maxsize=1 << 14)
def _points(side: bytes) -> list[int]:
    return [point for point in range(24, 0, -1) if side[point]]


@lru_cache(maxsize=1 << 16)
def spelled(steps: Steps) -> str:
    """Write a play as players do: 24/18 18/13 is 24/13, unless it hits on the way."""
    paths: list[list[tuple[int, bool]]] = []
    for start, end, hit in steps:
        path = next((path for path in paths if path[-1][0] == start), None)
        if path is None:
            paths.append(path := [(start, False)])
        elif not path[-1][1]:
            path.pop()
        path.append((end, hit))
    names = {BAR: "bar", OFF: "off"}
    paths.sort(reverse=True)
    moves = Counter(
        "/".join(f"{names.get(p, p)}{'*' if hit else ''}" for p, hit in path) for path in paths
    )
    return " ".join(move + (f"({n})" if n > 1 else "") for move, n in moves.items()) or "pass"


class Turn(NamedTuple):
    """A state: the checkers of `player`, who is to move; the other's; the roll, if made.

    >>> state = emm.games.Backgammon(roll=(4, 3)).start
    >>> state.player, state.roll
    (<Kind.MAX: 'max'>, (3, 4))
    """

    mover: bytes
    opponent: bytes
    player: Kind
    roll: Roll = ()
