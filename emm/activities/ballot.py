"""A poll's options, and how the room's answers are sorted by the mistakes behind them."""

from collections import Counter, defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from emm.exercises.feedback import Remark, Verdict
from emm.exercises.mistakes import MISTAKES
from emm.exercises.multiple_choice import explanation, lettered, mark_alone, polled_part
from emm.exercises.question import Question
from emm.exercises.reading.poll_exports import unlettered
from emm.figures.bars import Bar
from emm.figures.colours import ACCENT, GREEN, PALE_GREY

MOST_QUOTED = 4  # how many of a bar's answers are spelled out
LONGEST_QUOTE = 24


class Group(NamedTuple):
    """The answers that share a bar."""

    title: str
    apart: str = ""  # what tells apart two groups with one title


RIGHT = Group("Right")
UNEXPLAINED = Group("No known mistake gives these")
UNREADABLE = Group("Could not be read")
LEFTOVERS = {UNEXPLAINED: Verdict.WRONG, UNREADABLE: Verdict.UNREADABLE}


class Ballot:
    """One part of a question, with an option for each letter."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.part = polled_part(question)
        self.options = lettered(question, self.part)
        self.mark = cache(self._mark)  # a room gives few different answers

    def _mark(self, answer: str) -> Remark:
        """The verdict on a letter, or on an answer that is written out."""

        def mark(text: str) -> Remark:
            return mark_alone(self.question, self.part, text)

        return mark(unlettered(answer, self.options, mark))

    def label(self, letter: str) -> str:
        option = self.options[letter]
        return letter if option.upper() == letter else f"{letter}) {option}"

    def results(self, votes: Counter[str]) -> tuple[list[Bar], list[Remark]]:
        """A bar and an explanation for each group: the right one, then the commonest first."""
        groups: dict[Group, Counter[str]] = defaultdict(Counter)
        for answer, count in votes.items():
            groups[self.group(self.mark(answer))][answer] += count

        def rank(group: Group) -> tuple[bool, bool, int]:
            return group != RIGHT, group in LEFTOVERS, -groups[group].total()

        bars, remarks = [], []
        for group in sorted(groups, key=rank):
            count = groups[group].total()
            answers = [answer for answer, _ in groups[group].most_common()]
            quoted = self.quoted(answers)
            commonest = self.mark(answers[0])
            if group in LEFTOVERS:
                bars.append(Bar(group.title, count, PALE_GREY))
                remarks.append(Remark(group.title, LEFTOVERS[group], quoted))
            elif group == RIGHT:
                bars.append(Bar(f"{quoted} · {group.title}", count, GREEN))
                remarks.append(Remark(quoted, commonest.verdict, "the right answer."))
            else:
                bars.append(Bar(f"{quoted} · {group.title}", count, ACCENT))
                remarks.append(Remark(quoted, commonest.verdict, explanation(commonest)))
        return bars, remarks

    def group(self, remark: Remark) -> Group:
        if remark.credited:
            return RIGHT
        if remark.verdict is not Verdict.WRONG:
            return UNREADABLE
        if remark.mistakes and remark.certain:
            return Group(MISTAKES[remark.mistakes[0]].title)
        if remark.mistakes:
            return Group("Could have more than one cause", " ".join(sorted(remark.mistakes)))
        if remark.certain:
            return Group("Answered another question", remark.given)
        if remark.given in self.labels:
            return Group("Wrong", remark.given)
        return UNEXPLAINED

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each option's label, by the option as marking reads it."""
        return {self.mark(letter).given: self.label(letter) for letter in self.options}

    def quoted(self, answers: list[str]) -> str:
        """Some answers as they were read, each with its letter if it is an option."""
        read = [self.mark(answer).given or answer for answer in answers]
        quotes = [self.labels.get(given, given[:LONGEST_QUOTE]) for given in read]
        quotes = list(dict.fromkeys(quotes))  # without repeats
        if len(quotes) > MOST_QUOTED:
            quotes = [*quotes[:MOST_QUOTED], "…"]
        return "; ".join(quotes)
