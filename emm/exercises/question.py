"""What a question is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from emm.errors import quote
from emm.exercises.feedback import Feedback
from emm.exercises.parts import Part, pictured
from emm.figures.annotations import Annotations
from emm.figures.figure import Figure
from emm.figures.trees import annotated
from emm.markup import Rich, Shown, paragraphs
from emm.prose import listed
from emm.trees.tree import Tree

Answers = Mapping[str, object]


@dataclass(frozen=True, repr=False)
class Question(Shown):
    """What `question` returns. A notebook shows its prompt and figure, and no answer.

    >>> asked = emm.question(5, "range")
    >>> asked.prompt
    'The hidden leaf is between 1 and 21. What are the lowest and the highest ...'
    >>> asked.figure.save("question.svg")
    >>> asked.answers
    {'lowest': Fraction(13, 1), 'highest': Fraction(18, 1)}
    >>> emm.write(asked.tree, "question.tree")  # with nothing hidden
    >>> asked.solution[0]
    'A node never falls when a leaf below it rises, so try the two extremes.'
    """

    prompt: str
    tree: Tree
    annotations: Annotations  # what the question's figure hides or adds
    parts: list[Part]  # in the order to work them
    solution: list[str]
    judge: Callable[[Answers], Feedback] = field(compare=False)
    title: str = ""

    @property
    def answers(self) -> dict[str, Fraction | str]:
        """The right answer to each part, by its name."""
        return {part.name: part.answer for part in self.parts}

    def mark(self, answers: Answers) -> Feedback:
        """Mark a dict of answers, by part. A part that is left out is blank.

        >>> emm.question(5, "range").mark({"lowest": "13"}).score
        0.5
        """
        if not isinstance(answers, Mapping):
            answers = {next(iter(self.answers)): answers}
        given = {str(part).strip().casefold(): answer for part, answer in answers.items()}
        feedback = self.judge({part: given.pop(part.casefold(), None) for part in self.answers})
        parts = listed(list(self.answers))
        notes = [
            f"Not marked: there is no part {quote(key)}. The parts are {parts}." for key in given
        ]
        return pictured(replace(feedback, notes=notes), self.tree, self.annotations, self.parts)

    @property
    def figure(self) -> Figure:
        """The figure that goes with the prompt."""
        return annotated(self.tree, self.annotations)

    @property
    def rich(self) -> Rich:
        return paragraphs(f"{self.title} {self.prompt}".strip()) + self.figure.rich
