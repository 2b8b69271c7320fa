"""Feedback on an answer: a remark on each part, a score and hints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from emm.figures.markup import Rich, Shown, paragraphs

NOT_ATTEMPTED = "Not attempted yet. Put in your answer, then check again."


class Verdict(StrEnum):
    RIGHT = "right"
    CARRIED = "carried"  # wrong only because an earlier answer is
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"


class Remark(NamedTuple):
    """The verdict on one part of an answer."""

    part: str
    verdict: Verdict
    message: str
    mistakes: tuple[str, ...] = ()  # every one that fits
    certain: bool = False  # whether one mistake, and nothing else that we know of, explains it

    @property
    def credited(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.CARRIED)


@dataclass(frozen=True, repr=False)
class Feedback(Shown):
    """What marking returns. A notebook shows it.

    >>> feedback = emm.mark(emm.maximum(3, 5), "3")
    >>> feedback.score, feedback.mistakes
    (0.0, ['players-swapped'])
    >>> feedback.hint
    'Look at A. It is a MAX node: it takes the largest value among its children.'
    """

    remarks: list[Remark]
    hints: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by part, gentlest first
    picture: Rich = paragraphs()
    notes: Sequence[str] = ()  # about what could not be marked; they cost nothing
    prompt: str = NOT_ATTEMPTED  # what to say while every part is blank

    @property
    def points(self) -> int:
        """How many parts earned credit."""
        return sum(remark.credited for remark in self.remarks)

    @property
    def score(self) -> float:
        """The share of the parts that earned credit, from 0 to 1."""
        return self.points / len(self.remarks)

    @property
    def mistakes(self) -> list[str]:
        """The name of every mistake that fits."""
        return list(dict.fromkeys(name for remark in self.remarks for name in remark.mistakes))

    @property
    def certain_mistakes(self) -> list[str]:
        """The mistakes that are the only explanation of some part. A tally counts just these."""
        certain = (remark for remark in self.remarks if remark.certain)
        return list(dict.fromkeys(name for remark in certain for name in remark.mistakes))

    @property
    def hint(self) -> str:
        """A nudge on the first part that earned no credit. It does not hold the answer."""
        return (self.next_hints or [""])[0]

    @property
    def next_hints(self) -> Sequence[str]:
        missed = (remark.part for remark in self.remarks if not remark.credited)
        return self.hints.get(next(missed, ""), ())

    @property
    def lines(self) -> list[str]:
        """The feedback in sentences."""
        if all(remark.verdict is Verdict.BLANK for remark in self.remarks):
            return list(self.notes) or [self.prompt]
        lines = [f"{r.part}: {r.message}" if r.part else r.message for r in self.remarks]
        score = [f"Score: {self.points} of {len(lines)}."] if len(lines) > 1 else []
        return [*score, *lines, *self.notes]

    @property
    def rich(self) -> Rich:
        return paragraphs(*self.lines) + self.picture
