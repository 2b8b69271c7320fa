"""What the spinner games share: one player, one track, and a limit on turns."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from emm.algorithms.checked import Checked
from emm.errors import check_count
from emm.game import Branch, Kind

Square = Any


class Place(NamedTuple):
    """A position on a track.

    >>> emm.expectiminimax(emm.games.ChutesAndLadders(), Place(square=99, turns_left=2))
    Fraction(11, 36)
    """

    square: Square
    turns_left: int
    spin: Hashable = None  # set only while the player chooses at a fork


class Track(ABC):
    """The utility is 1 for finishing within `turns` turns, so a value is the chance of that."""

    first: Square = 0
    last: Square
    spins: Mapping[Any, Fraction]

    def __init__(self, turns: int = 30) -> None:
        check_count("turns", turns)
        self.start = Place(self.first, turns)

    @abstractmethod
    def routes(self, square: Square, spin: Any) -> dict[str, Square]:
        """Where a spin leads from a square: to one place, or at a fork to a choice of them."""

    def kind(self, state: Place) -> Kind:
        if state.spin is not None:
            return Kind.MAX
        return Kind.LEAF if state.square == self.last or not state.turns_left else Kind.CHANCE

    def branches(self, state: Place) -> list[Branch]:
        square, turns, spun = state
        if spun is not None:
            return [
                Branch(name, Place(to, turns)) for name, to in self.routes(square, spun).items()
            ]
        branches = []
        for spin, p in self.spins.items():
            only, *others = self.routes(square, spin).values()
            after = Place(square, turns - 1, spin) if others else Place(only, turns - 1)
            branches.append(Branch(str(spin), after, p))
        return branches

    def utility(self, state: Place) -> int:
        return int(state.square == self.last)

    def expected_turns(self) -> float:
        """The average length of a game with no limit, taking the quickest way on average.

        >>> round(emm.games.ChutesAndLadders().expected_turns(), 3)
        39.598
        """
        return self._remaining[self.first]

    def lengths(self, longest: int = 150) -> dict[int, float]:
        """The chance that such a game lasts exactly 1, 2, ... `longest` turns.

        >>> chances = emm.games.ChutesAndLadders().lengths()
        >>> max(chances, key=chances.get)
        22
        """
        chances, spread = {}, {self.first: 1.0}
        for turn in range(1, longest + 1):
            before, spread = spread, defaultdict(float)
            for square, here in before.items():
                for p, to in self._quickest[square]:
                    spread[to] += here * p
            chances[turn] = spread.pop(self.last, 0.0)
        return chances

    @cached_property
    def _remaining(self) -> dict[Square, float]:
        """The average number of turns still to come, from each square that can be reached."""
        from emm.algorithms.iteration import solve  # numpy loads only now

        solution = solve(Checked(Unlimited(self)), toll=1)
        return {at.square: solution.value(at) for at in solution.states if at.spin is None}

    @cached_property
    def _quickest(self) -> dict[Square, list[tuple[float, Square]]]:
        """For each square, each spin's probability and the best place to which it can lead."""
        return {
            square: [
                (float(p), min(self.routes(square, spin).values(), key=self._remaining.__getitem__))
                for spin, p in self.spins.items()
            ]
            for square in self._remaining
            if square != self.last
        }


class Unlimited:
    """A track on which there is always a turn left. Its player is MIN, who wants few turns."""

    def __init__(self, track: Track) -> None:
        self.track, self.start = track, Place(track.first, turns_left=1)

    def kind(self, state: Place) -> Kind:
        kind = self.track.kind(state)
        return Kind.MIN if kind is Kind.MAX else kind

    def branches(self, state: Place) -> list[Branch]:
        branches = self.track.branches(state)
        return [Branch(label, Place(to.square, 1, to.spin), p) for label, to, p in branches]

    def utility(self, state: Place) -> int:
        return 0
