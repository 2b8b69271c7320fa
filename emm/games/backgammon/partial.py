"""A turn taken one die at a time, as it is at a real board."""

from collections.abc import Collection
from typing import NamedTuple

from emm.games.backgammon.rules import Position, Roll, moves, plays


class Step(NamedTuple):
    """One checker moved by one die."""

    start: int
    end: int
    die: int
    hits: bool
    position: Position  # after it


class PartialTurn(NamedTuple):
    """A roll in a position, and the steps taken so far."""

    origin: Position
    roll: Roll
    steps: tuple[Step, ...] = ()

    @property
    def position(self) -> Position:
        return self.steps[-1].position if self.steps else self.origin

    @property
    def dice(self) -> list[int]:
        """The dice to be played, larger first. A double is played four times."""
        small, large = self.roll
        return [large] * 4 if small == large else [large, small]

    @property
    def unused(self) -> list[int]:
        dice = self.dice
        for step in self.steps:
            dice.remove(step.die)
        return dice

    def then(self, step: Step) -> "PartialTurn":
        return self._replace(steps=(*self.steps, step))

    def undone(self) -> "PartialTurn":
        return self._replace(steps=self.steps[:-1])

    def next_steps(self) -> list[Step]:
        """Each step after which a legal play can still be finished; none, once it is finished.

        So the rules that both dice are played, or else the larger, stay with `plays`.
        """
        legal = {play.position for play in plays(self.origin, self.roll)}
        steps = [step for step in self._open_steps() if self.then(step)._can_reach(legal)]
        # If both dice bear the same checker off, it does not matter which is spent.
        return list({(step.start, step.end): step for step in steps}.values())

    def _can_reach(self, legal: Collection[Position]) -> bool:
        steps = self._open_steps()
        if steps:
            return any(self.then(step)._can_reach(legal) for step in steps)
        return self.position in legal

    def _open_steps(self) -> list[Step]:
        """What one die can do, with no thought for the other. The hindmost checker comes first."""
        steps = []
        for die in dict.fromkeys(self.unused):
            for sides, taken in moves(*self.position, (die,)):
                for start, end, hits in taken:  # one, or none if the die cannot be played
                    steps.append(Step(start, end, die, hits, Position(*sides)))
        return sorted(steps, key=lambda step: -step.start)
