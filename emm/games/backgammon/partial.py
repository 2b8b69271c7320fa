"""A turn taken one die at a time, as it is at a real board."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from emm.games.backgammon.rules import BAR, OFF, Position, Roll, plays


class Step(NamedTuple):
    """One checker moved by one die."""

    start: int
    end: int
    die: int
    hits: bool


class PartialTurn(NamedTuple):
    """A roll in a position, and the steps taken so far."""

    origin: Position
    roll: Roll
    steps: tuple[Step, ...] = ()

    @property
    def position(self) -> Position:
        mover, opponent = map(bytearray, self.origin)
        for step in self.steps:
            mover[step.start] -= 1
            mover[step.end] += 1
            if step.hits:
                opponent[25 - step.end] -= 1
                opponent[BAR] += 1
        return Position(bytes(mover), bytes(opponent))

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
        if steps := list(self._open_steps()):
            return any(self.then(step)._can_reach(legal) for step in steps)
        return self.position in legal

    def _open_steps(self) -> Iterator[Step]:
        """What one die can do, with no thought for the other."""
        mover, opponent = self.position
        points = [point for point in range(BAR, OFF, -1) if mover[point]]
        for start in [BAR] if mover[BAR] else points:
            for die in dict.fromkeys(self.unused):
                end = start - die
                if end > OFF and opponent[25 - end] < 2:
                    yield Step(start, end, die, opponent[25 - end] == 1)
                elif end <= OFF and points[0] <= 6 and (end == OFF or start == points[0]):
                    yield Step(start, OFF, die, False)
