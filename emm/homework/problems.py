"""What needs the instructor's eye after marking, and what they must do about it."""

from collections.abc import Sequence
from typing import NamedTuple

from emm.formats import sheets

# What the instructor must do, by how a problem's reason begins. The first that fits is taken.
TO_DO = {
    "Mark these in overrides.csv": ("waiting",),
    "Choose the copy that counts, and mark again": ("duplicate: the copies differ",),
    "Ask for the work to be handed in": ("missing", "empty", "corrupt", "too large"),
    "Check whose work this is": ("unknown", "check", "not marked: this paper", "not marked: its"),
    "Check these in the gradebook": ("gradebook",),
    "Nothing, unless it surprises you": ("duplicate: the copies agree", "not marked: another"),
    "Read these answers, and regrade in overrides.csv if they deserve it": ("",),
}


class Problem(NamedTuple):
    where: str
    id: str
    name: str
    cause: str  # an autograder shows this to the student at once, so it gives no verdict
    private: str = ""  # the rest of the sentence, for the instructor alone

    @property
    def reason(self) -> str:
        return self.cause + self.private

    @property
    def to_do(self) -> str:
        return next(action for action, starts in TO_DO.items() if self.cause.startswith(starts))


def grouped(problems: Sequence[Problem]) -> dict[str, list[Problem]]:
    """The problems under what must be done about them, the most pressing first."""
    groups: dict[str, list[Problem]] = {action: [] for action in TO_DO}
    for problem in problems:
        groups[problem.to_do].append(problem)
    return {action: group for action, group in groups.items() if group}


def as_csv(problems: Sequence[Problem]) -> str:
    rows = [(problem.where, problem.id, problem.name, problem.reason) for problem in problems]
    return sheets.dumps([("where", "id", "name", "reason"), *rows])
