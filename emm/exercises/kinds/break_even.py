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
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.explanations.working import working
from emm.figures.annotations import Annotations
from emm.trees.tree import Tree

LEFT, RIGHT = 1, 2  # the root's children; the left one is the chance node B


def tie(
    prompt: str,
    tree: Tree,
    part: Part,
    formula: str,
    vary: Callable[[Fraction], Tree],
    mix_ups: Sequence[tuple[Fraction, str]] = (),
) -> Question:
    """A question on the number at which the two moves tie. `vary` puts a number into the tree."""
    values = all_values(tree)
    target, is_probability = values[RIGHT], part.type is Type.PROBABILITY
    letter = "p" if is_probability else "x"

    def judge(answers: Answers) -> Feedback:
        def diagnose(fits: diagnosis.Fits) -> diagnosis.Diagnosis:
            """The mistakes under which the student's answer does make the moves tie."""
            direct = diagnosis.complement(part.answer, fits) if is_probability else {}
            try:
                found = diagnosis.below(
                    vary(own := number_or(answers[part.name], None)), LEFT, target.__eq__
                )
            except TreeError:  # their probability is not one
                return direct
            given = f"Put your {letter} = {show(own)} into the tree."
            told = {name: one._replace(said=f"{given} {one.said}") for name, one in found.items()}
            return told | direct

        hints = (
            f"Call it {letter}, write B in terms of {letter}, and equate that with the other move.",
            f"Solve {formula} = {show(target)}.",
        )
        remark = judge_number(part, answers[part.name], diagnose, mix_ups=mix_ups)
        return Feedback([remark], {part.name: hints})

    solution = [working(tree, node, values) for node in bottom_up(tree) if node > LEFT]
    solution.append(f"The other move is worth {show(target)}, so solve {formula} = {show(target)}.")
    solution.append(f"That gives {letter} = {show(part.answer, fraction=is_probability)}.")
    return Question(prompt, tree, Annotations(name_leaves=True), [part], solution, judge)
