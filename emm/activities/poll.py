"""A poll: a question for the projector, and then the room's answers, by mistake."""

import json
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from emm.activities.activity import RESTORE, Control, Event, Screen, Work
from emm.errors import TreeError, quote
from emm.exercises.feedback import Remark, Verdict, ticks_and_crosses
from emm.exercises.kinds import ask
from emm.exercises.mistakes import MISTAKES
from emm.exercises.multiple_choice import explanation, lettered, mark_alone, polled_part
from emm.exercises.parts import Type
from emm.exercises.question import Question
from emm.exercises.reading.poll_exports import read_column, unlettered
from emm.figures.bars import Bar, bar_chart
from emm.figures.colours import ACCENT, GREEN, PALE_GREY
from emm.markup import NOTHING, Rich, bullets, folded, paragraphs
from emm.prose import counted
from emm.trees.tree import Tree

RIGHT, SEVERAL = "Right", "Could have more than one cause"
UNEXPLAINED, UNREADABLE = "No known mistake gives these", "Could not be read"
QUOTED = 4  # how many of a bar's answers are spelled out


def poll(question: Question | Tree) -> "Poll":
    """Put a question to the room, count the answers, and reveal the mistakes behind them.

    >>> tree = emm.parse("max(safe: 5, risky: chance(1/4: 40, 3/4: -4))")
    >>> emm.poll(emm.ask(tree, at="B"))
    What is B worth?
    ...
    """
    return Poll(question if isinstance(question, Question) else ask(question))


class Group(NamedTuple):
    """The answers that share a bar."""

    title: str
    apart: str = ""  # what tells apart two groups with one title


class Poll:
    def __init__(self, question: Question) -> None:
        self.question, self.part = question, polled_part(question)
        self.options = lettered(question, self.part)
        self.typed = dict.fromkeys([*self.options, "pasted"], "")  # each box, by its name
        self.revealed = False
        self.mark = cache(self._mark)

    def _mark(self, answer: str) -> Remark:
        def mark(text: str) -> Remark:
            return mark_alone(self.question, self.part, text)

        return mark(unlettered(answer, self.options, mark))

    def handle(self, event: Event) -> None:
        if event.name == RESTORE:
            kept = json.loads(event.value)
            self.typed = {name: str(kept[name]) for name in self.typed}
        elif event.name == "reveal":
            self.votes()  # which refuses a count that cannot be read
            self.revealed = not self.revealed
        else:
            self.typed[event.name] = event.value

    def votes(self) -> Counter[str]:
        """How many gave each answer, by hand or in the pasted column."""
        votes = Counter[str]()
        for letter in self.options:
            hands = self.typed[letter].strip() or "0"
            if not hands.isdecimal() or len(hands) > 6:
                raise TreeError(f"the count for {letter} is {quote(hands)}; give one such as 12")
            votes[letter] = int(hands)
        votes.update(read_column(self.typed["pasted"], self.mark).answers)
        return votes

    def group(self, remark: Remark) -> Group:
        if remark.credited:
            return Group(RIGHT)
        if remark.verdict is not Verdict.WRONG:
            return Group(UNREADABLE)
        if remark.mistakes and remark.certain:
            return Group(MISTAKES[remark.mistakes[0]].title)
        if remark.mistakes:
            return Group(SEVERAL, " ".join(sorted(remark.mistakes)))
        if remark.certain:
            return Group("Answered another question", remark.given)
        if remark.given in [self.mark(letter).given for letter in self.options]:
            return Group("Wrong", remark.given)
        return Group(UNEXPLAINED)

    def results(self) -> tuple[list[Bar], list[Remark]]:
        """A bar and an explanation for each group: the right one, then the commonest first."""
        groups: dict[Group, Counter[str]] = defaultdict(Counter)
        for answer, count in self.votes().items():
            groups[self.group(self.mark(answer))][answer] += count

        def rank(group: Group) -> tuple[bool, bool, int]:
            is_rest = group.title in (UNEXPLAINED, UNREADABLE)
            return group.title != RIGHT, is_rest, -groups[group].total()

        bars, remarks = [], []
        for group in sorted(groups, key=rank):
            answers = [answer for answer, _ in groups[group].most_common()]
            remark, named = self.mark(answers[0]), self.named(answers)
            if group.title in (UNEXPLAINED, UNREADABLE):
                bars.append(Bar(group.title, groups[group].total(), PALE_GREY))
                verdict = Verdict.WRONG if group.title == UNEXPLAINED else Verdict.UNREADABLE
                remarks.append(Remark(group.title, verdict, named))
                continue
            colour = GREEN if remark.credited else ACCENT
            bars.append(Bar(f"{named} · {group.title}", groups[group].total(), colour))
            why = "the right answer." if remark.credited else explanation(remark)
            remarks.append(Remark(named, remark.verdict, why))
        return bars, remarks

    def named(self, answers: list[str]) -> str:
        """Some answers as they were read, each with its letter if it is an option."""
        letters = {self.mark(letter).given: self.label(letter) for letter in self.options}
        read = [self.mark(answer).given or answer for answer in answers]
        names = list(dict.fromkeys(letters.get(given, given[:24]) for given in read))
        return "; ".join(names[:QUOTED] + ["…"] if len(names) > QUOTED else names)

    def label(self, letter: str) -> str:
        option = self.options[letter]
        return letter if option.upper() == letter else f"{letter}) {option}"

    def status(self) -> Rich:
        try:
            total = self.votes().total()
        except TreeError as error:
            return paragraphs(f"Not counted yet: {error}.")
        heading = read_column(self.typed["pasted"], self.mark).heading
        under = f" Read the column headed {quote(heading)}." if heading else ""
        return paragraphs(f"{counted(total, 'answer')} so far.{under}") if total else NOTHING

    def screen(self) -> Screen:
        prompt = self.question.prompt
        if len(self.question.parts) > 1:
            prompt += f" Vote on one part only. {self.part.title}?"
        work = Work(f"poll {self.question} {self.options}", dict(self.typed))
        if self.revealed:
            bars, remarks = self.results()
            answers = counted(sum(int(bar.amount) for bar in bars), "answer")
            return Screen(
                prompt=paragraphs(prompt),
                figure=bar_chart(f"{answers}, by mistake", bars),
                controls=[Control("button", "reveal", "Back to the question")],
                reply=ticks_and_crosses(remarks, f"{answers}."),
                more=folded("The working", bullets(self.question.solution)),
                work=work,
                large=True,
            )
        hands = [
            Control("text", letter, self.label(letter), self.typed[letter], placeholder="hands")
            for letter in self.options
        ]
        pasted = Control("prose", "pasted", "Or paste a column of answers", self.typed["pasted"])
        return Screen(
            prompt=paragraphs(prompt),
            figure=self.question.figure,
            controls=[*hands, pasted, Control("button", "reveal", "Reveal", primary=True)],
            reply=self.status(),
            more=self.caveat(),
            work=work,
            large=True,
        )

    def caveat(self) -> Rich:
        named = sum(bool(self.mark(letter).mistakes) for letter in self.options)
        if named > 1 or self.part.type is Type.CHOICE:
            return NOTHING
        return paragraphs("Few named mistakes fit this question, so free answers will say more.")
