"""What the two break-even kinds of question share."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from emm.algorithms.backing_up import all_values, bottom_up
from emm.errors import TreeError
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_number
from emm.exercises.numerals import number_or
from emm.exercises.question import Answers, Question
from emm.figures.marks import Marks
from emm.figures.words import working
from emm.trees.tree import Tree

LEFT, RIGHT = 1, 2  # the root's children; the left one is the chance node B


def tie(
    prompt: str,
    tree: Tree,
    part: str,
    letter: str,
    answer: Fraction,
    formula: str,
    vary: Callable[[Fraction], Tree],
    mix_ups: Sequence[tuple[Fraction, str]] = (),
) -> Question:
    """A question on the number at which the two moves tie. `vary` puts a number into the tree."""
    values = all_values(tree)
    target = values[RIGHT]

    def judge(answers: Answers) -> Feedback:
        def diagnose(fits: diagnosis.Fits) -> diagnosis.Diagnosis:
            """The mistakes under which the student's answer does make the moves tie."""
            direct = diagnosis.complement(answer, fits) if letter == "p" else {}
            try:
                found = diagnosis.below(
                    vary(own := number_or(answers[part], None)), LEFT, target.__eq__
                )
            except TreeError:  # their probability is not one
                return direct
            given = f"Put your {letter} = {show(own)} into the tree."
            return {name: f"{given} {said}" for name, said in found.items()} | direct

        hints = (
            f"Call it {letter}, write B in terms of {letter}, and equate that with the other move.",
            f"Solve {formula} = {show(target)}.",
        )
        return Feedback(
            [judge_number(part, answers[part], answer, diagnose, mix_ups=mix_ups)], {part: hints}
        )

    solution = [working(tree, node, values) for node in bottom_up(tree) if node > LEFT]
    solution.append(f"The other move is worth {show(target)}, so solve {formula} = {show(target)}.")
    solution.append(f"That gives {letter} = {show(answer, fraction=letter == 'p')}.")
    return Question(prompt, tree, Marks(name_leaves=True), {part: answer}, solution, judge)
