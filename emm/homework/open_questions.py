"""Questions with no tree to work on: a sketch of a game, and a written answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from emm import games
from emm.algorithms.expand import expand
from emm.errors import TreeError, quote
from emm.exercises.feedback import Feedback, Remark, Verdict
from emm.exercises.parts import Part, Type
from emm.exercises.reading import is_blank
from emm.exercises.sketches import check_sketch
from emm.exercises.sketches.comparing import in_full
from emm.figures.annotations import Annotations
from emm.figures.description import description
from emm.game import Game
from emm.prose import counted
from emm.trees.text import one_line
from emm.trees.tree import Tree

SKETCH, WRITTEN = "sketch", "written"  # each is the name of a kind, and of its one part
GAMES = {name: game for name, game in vars(games).items() if isinstance(game, type)}


@dataclass(frozen=True)
class OpenQuestion:
    """It has the `prompt`, `parts`, `answers`, `solution` and `mark` of a `Question`."""

    prompt: str
    parts: list[Part]
    solution: list[str]
    game: Game | None = field(default=None, compare=False)  # to sketch
    depth: int = 2
    model: Tree | None = None  # a right sketch
    figure = None

    @property
    def answers(self) -> dict[str, Fraction | str]:
        return {part.name: part.answer for part in self.parts}

    def mark(self, answers: Mapping[str, object]) -> Feedback:
        name = self.parts[0].name
        answer = answers.get(name) or ""
        if self.game is None:  # even a blank waits: it may have been written on paper
            said = "your instructor marks this one."
            return Feedback([Remark(name, Verdict.WAITING, said, given=str(answer))])
        if is_blank(answer):
            return Feedback([Remark(name, Verdict.BLANK, "no answer yet.")])
        feedback = check_sketch(str(answer), self.game, self.depth)
        remark = feedback.remarks[0]._replace(part=name, given=str(answer))
        return replace(feedback, remarks=[remark])


def sketch(name: str, depth: int, prompt: str) -> OpenQuestion:
    """Draw the top of one of emm's games."""
    if name not in GAMES:
        raise TreeError(f"there is no game {quote(name)}; choose from {', '.join(GAMES)}")
    game = GAMES[name]()
    model = expand(in_full(game), depth, width=1)
    if check_sketch(model, game, depth).score < 1:
        raise TreeError(
            f"{name} has too many branches to sketch {counted(depth, 'move')} deep; "
            "choose a smaller depth, or a game such as TwoCoins, Pig or Race"
        )
    rules = prompt or f"The game is {name}, as in the course."
    task = f"Draw the game's tree, {counted(depth, 'move')} deep, with its probabilities."
    solution = description(model, Annotations()).split("\n")
    part = Part(SKETCH, Type.SKETCH, "Your sketch", one_line(model))
    asked = f"{rules} {task} You may leave out payoffs, and parts that repeat."
    return OpenQuestion(asked, [part], solution, game, depth, model)


def written(prompt: str, answer: str) -> OpenQuestion:
    """Answer in words, for the instructor to mark."""
    part = Part(WRITTEN, Type.WRITTEN, "Your answer", answer)
    return OpenQuestion(prompt, [part], [answer] if answer else [])
