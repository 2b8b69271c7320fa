"""Practice: one question after another, with a tally of mistakes."""

from collections import Counter

import ipywidgets as w

from emm.exercises.feedback import Feedback
from emm.exercises.kinds import KINDS, LEVELS, question
from emm.exercises.kinds.values import about
from emm.exercises.mistakes import MISTAKES
from emm.exercises.question import Question
from emm.figures.markup import paragraphs
from emm.figures.words import counted
from emm.trees.tree import Tree
from emm.widgets.view import View, dropdown, row, text_box


def practice(
    tree: Tree | None = None, *, seed: int = 1, kind: str = "values", level: int = 1
) -> View:
    """Practise on seeded questions, starting with `tree` if you give one.

    >>> emm.practice(seed=7)
    Question 7 (values, level 1). Work out the value of each node that has a box. ...
    """
    return Practice(tree, seed, kind, level)


class Practice(View):
    def __init__(self, tree: Tree | None, seed: int, kind: str, level: int) -> None:
        super().__init__()
        first = question(seed, kind, level)
        self.number = w.BoundedIntText(seed, min=0, max=max(seed, 10**9), description="Question")
        self.number.layout.width = "190px"
        self.kind, self.level = dropdown("Kind", list(KINDS)), dropdown("Level", LEVELS)
        self.kind.value, self.level.value = kind, level
        for chooser in self.number, self.kind, self.level:
            chooser.observe(self.guarded(self.choose), "value")
        self.made: set[tuple[str, str]] = set()  # each mistake, with the question it was made in
        self.form, self.tally = row(), w.HTML()
        buttons = row(
            self.button("Check", self.check),
            self.button("Hint", self.hint),
            self.button("Show solution", lambda: self.say("Solution.", *self.question.solution)),
            self.button("Next", self.next),
        )
        choosers = row(self.number, self.kind, self.level)
        self.controls.children = choosers, self.canvas, self.form, buttons, self.status, self.tally
        self.ask(first if tree is None else about(tree))

    def choose(self) -> None:
        self.ask(question(self.number.value, self.kind.value, self.level.value))
        self.say(f"Now showing {self.question.title}")

    def next(self) -> None:
        self.number.value += 1

    def ask(self, asked: Question) -> None:
        self.question, self.hinted = asked, Counter[str]()
        self.boxes = {
            part: dropdown(part, ["", *asked.choices[part]])
            if part in asked.choices
            else text_box(part)
            for part in asked.answers
        }
        self.form.children = list(self.boxes.values())
        self.show(asked.rich)

    def marked(self) -> Feedback:
        return self.question.mark({part: box.value for part, box in self.boxes.items()})

    def check(self) -> None:
        feedback = self.marked()
        self.say(*feedback.lines)
        self.made |= {(name, self.question.title) for name in feedback.certain_mistakes}
        counts = Counter(sorted(name for name, _ in self.made)).most_common()
        lines = [
            f"{name}, in {counted(n, 'question')}. {MISTAKES[name].title}." for name, n in counts
        ]
        self.tally.value = f"<b>Your mistakes so far</b>{paragraphs(*lines).html}" if lines else ""

    def hint(self) -> None:
        hints = self.marked().next_hints or ["Everything is right. Press Next."]
        self.say(*hints[: self.hinted[hints[0]] + 1])
        self.hinted[hints[0]] += 1
