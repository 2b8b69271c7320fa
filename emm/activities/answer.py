"""Practice: one question after another, answered on the tree, with a tally of mistakes."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from emm.activities.activity import RESTORE, Control, Event, Screen, Work
from emm.exercises.feedback import Feedback, Remark, Verdict, ticks_and_crosses
from emm.exercises.kinds import KINDS, LEVELS, RETIRED, ask, question
from emm.exercises.mistakes import MISTAKES
from emm.exercises.parts import Part, Type, with_answers
from emm.exercises.question import Question
from emm.figures.figure import Figure
from emm.figures.trees import annotated
from emm.markup import NOTHING, bullets, paragraphs, table
from emm.trees.tree import Tree

NONE = "none"  # the answer that no leaf is skipped


def practice(
    tree: Tree | Question | None = None, *, seed: int = 1, kind: str = "values", level: int = 1
) -> "Practice":
    """Practise on seeded questions, starting with a tree or a question if you give one.

    >>> emm.practice(seed=7)
    Question 7 (values and best move, level 1). Work out the value of each node ...
    """
    own = tree if tree is None or isinstance(tree, Question) else ask(tree)
    return Practice(own, Seed(seed, kind, level))


class Seed(NamedTuple):
    """Which question."""

    number: int
    kind: str
    level: int


class Practice:
    def __init__(self, own: Question | None, seed: Seed) -> None:
        self.own, self.seed, self.key = own, seed, f"practice {seed} {own}"
        self.sheets: dict[str, dict[str, str]] = {}  # the answers to each question, by its title
        self.made: set[tuple[str, str]] = set()  # each mistake, with the question it was made in
        seeded = question(*seed)
        self.ask(own or seeded)

    def ask(self, asked: Question) -> None:
        self.question, self.number = asked, str(self.seed.number)
        self.answers = self.sheets.setdefault("" if asked is self.own else asked.title, {})
        self.remarks: list[Remark] = []  # the verdicts that stand
        self.hinted = Counter[str]()
        self.reply = NOTHING

    def go_to(self, seed: Seed) -> None:
        asked, self.seed = question(*seed), seed
        self.ask(asked)

    def handle(self, event: Event) -> None:
        match event:
            case "check", _:
                self.check(self.question.mark(self.answers))
            case "hint", _:
                self.hint(self.question.mark(self.answers))
            case "solution", _:
                self.reply = paragraphs("Solution.") + bullets(self.question.solution)
            case "next", _ if self.question is self.own:
                self.go_to(self.seed)
            case "next", _:
                self.go_to(self.seed._replace(number=self.seed.number + 1))
            case "number", typed if typed.strip().isdecimal() and len(typed) < 20:
                self.go_to(self.seed._replace(number=int(typed)))
            case "number", typed:
                self.number, self.reply = typed, paragraphs("Give the question's number, as in 12.")
            case "kind", kind:
                self.go_to(self.seed._replace(kind=kind))
            case "level", level:
                self.go_to(self.seed._replace(level=int(level)))
            case "own", _ if self.own:
                self.ask(self.own)
            case "clear", _:
                self.answers.clear()
                self.ask(self.question)
            case name, work if name == RESTORE:
                self.restore(**json.loads(work))
            case name, value:
                self.answer(next(p for p in self.question.parts if _name(p) == name), value)

    def answer(self, part: Part, value: str) -> None:
        """Take an answer, and withdraw each verdict that may no longer hold."""
        if part.type is Type.LEAVES and value != NONE:
            ticked = set(part.chosen(self.answers.get(part.name, ""))) ^ {value}
            value = ", ".join(leaf for leaf in part.options if leaf in ticked)
        elif part.type is Type.LEAVES and self.answers.get(part.name) == NONE:
            value = ""
        self.answers[part.name] = value
        if self.remarks:
            above = self.worked_from(part)
            self.remarks = [
                remark
                for remark in self.remarks
                if remark.part != part.name
                and (remark.part not in above or remark.verdict is Verdict.RIGHT)
            ]
            self.reply = ticks_and_crosses(self.remarks)

    def worked_from(self, part: Part) -> list[str]:
        """The parts that a student works out from this one: the nodes above it, and the move."""
        if part.target is None:
            return []
        above = [("value", node) for node in self.question.tree.ancestors(part.target[1])]
        return [p.name for p in self.question.parts if p.target in above or p.type is Type.CHOICE]

    def check(self, feedback: Feedback) -> None:
        self.remarks = feedback.remarks if feedback.attempted else []
        self.reply = feedback.words
        self.made |= {(name, self.question.title) for name in feedback.certain_mistakes}

    def hint(self, feedback: Feedback) -> None:
        """Each time that it is asked about the same part, it says more."""
        hints = feedback.next_hints or ["Every part earns its mark. Press Check to see."]
        self.hinted[hints[0]] += 1
        self.reply = paragraphs(*hints[: self.hinted[hints[0]]])

    def restore(
        self, seed: Seed, own: bool, sheets: dict[str, dict[str, str]], made: list[list[str]]
    ) -> None:
        self.sheets, self.made = sheets, {(name, title) for name, title in made}
        self.go_to(Seed(*seed))
        if own and self.own:
            self.ask(self.own)
        self.reply = paragraphs("Your answers are as you left them.") if self.answers else NOTHING

    def screen(self) -> Screen:
        asked, own = self.question, self.question is self.own
        figure, hotspots = answer_sheet(asked, self.answers, self.remarks)
        buttons = [
            Control("button", "check", "Check", keys=["Enter"], primary=True),
            Control("button", "hint", "Hint"),
            Control("button", "solution", "Show solution"),
            Control("button", "clear", "Clear"),
            Control("button", "next", "More practice" if own else "Next"),
        ]
        if self.own and not own:
            buttons.append(Control("button", "own", "Back to the first question"))
        counts = Counter(sorted(name for name, _ in self.made)).most_common()
        rows = [(MISTAKES[name].title, count) for name, count in counts]
        sheets = {title: answers for title, answers in self.sheets.items() if answers}
        work = {"seed": self.seed, "own": own, "sheets": sheets, "made": sorted(self.made)}
        return Screen(
            settings=[] if own else self.settings(),
            prompt=paragraphs(f"{asked.title} {asked.prompt}".strip()),
            figure=figure,
            controls=[*hotspots, *buttons],
            reply=self.reply,
            more=table("Your mistakes so far", ["mistake", "questions"], rows) if rows else NOTHING,
            work=Work(self.key, work),
        )

    def settings(self) -> list[Control]:
        offered = [name for name in KINDS if name not in RETIRED or name == self.seed.kind]
        kinds = {name: KINDS[name].TITLE for name in offered}
        levels = {str(level): str(level) for level in LEVELS}
        return [
            Control("text", "number", "Question", self.number),
            Control("select", "kind", "Kind", self.seed.kind, options=kinds),
            Control("select", "level", "Level", str(self.seed.level), options=levels),
        ]


def answer_sheet(
    asked: Question, answers: Mapping[str, str], remarks: Sequence[Remark] = ()
) -> tuple[Figure, list[Control]]:
    """A question's figure, and a control for each thing to type or click, in order of working."""
    clicked = {part.name: answers.get(part.name, "") for part in asked.parts if part.options}
    annotations = with_answers(asked.annotations, asked.parts, clicked, remarks)
    notes = {remark.part: remark.message for remark in remarks}
    controls = [
        control
        for part in asked.parts
        for control in _controls(part, answers.get(part.name, ""), notes.get(part.name, ""))
    ]
    return annotated(asked.tree, annotations), controls


def _name(part: Part) -> str:
    return f"part {part.name}"  # a node could be called "check"


def _controls(part: Part, answer: str, note: str) -> Iterator[Control]:
    name, chosen = _name(part), part.chosen(answer)
    if not part.options:
        yield Control(
            "text", name, part.title, answer, part.target, placeholder=part.cue, note=note
        )
    for option, spot in part.options.items():
        label, checked = f"{part.title}: {option}", option in chosen
        if part.type is Type.CHOICE:
            yield Control("radio", name, label, option, spot, checked, note=note)
        else:
            yield Control("checkbox", name, label, option, spot, checked, note=note)
    if part.type is Type.LEAVES:
        yield Control("checkbox", name, "No leaf is skipped", NONE, checked=answer == NONE)
    if not part.target and part.type is not Type.CHOICE:
        yield Control("heading", name, "")
