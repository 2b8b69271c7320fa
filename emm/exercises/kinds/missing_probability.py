"""Find a missing probability, and use it."""

from fractions import Fraction
from functools import partial

from emm.algorithms.backing_up import all_values, bottom_up
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback
from emm.exercises.growing import small_tree
from emm.exercises.judging import judge_number
from emm.exercises.marking import hints
from emm.exercises.numerals import number_or
from emm.exercises.question import Answers, Question
from emm.figures.marks import Marks
from emm.figures.words import working
from emm.seeded import Seeded


def make(luck: Seeded, level: int) -> Question:
    while True:
        tree = small_tree(luck, level)
        node = tree.find("B")
        outcomes = tree.branches(node)
        hidden = luck.pick(outcomes)
        p, share = hidden.probability, Fraction(1, len(outcomes))
        if p != share:
            break
    values = all_values(tree)
    others = " − ".join(show(b.probability, fraction=True) for b in outcomes if b != hidden)

    def diagnose(fits: diagnosis.Fits) -> diagnosis.Diagnosis:
        said = f"You gave it one share in {len(outcomes)}, but outcomes need not be equally likely."
        return ({"unweighted": said} if fits(share) else {}) | diagnosis.complement(p, fits)

    def judge(answers: Answers) -> Feedback:
        own = number_or(answers["probability"], p)
        carried = values[node] + (own - p) * values[hidden.state]
        if own in (0, number_or(answers["B"], None)):  # neither shows a probability at work
            carried = None
        remarks = [
            judge_number("probability", answers["probability"], p, diagnose),
            judge_number(
                "B", answers["B"], values[node], partial(diagnosis.below, tree, node), carried
            ),
        ]
        sums = "What must a chance node's probabilities add up to?", f"Work out 1 − {others}."
        return Feedback(remarks, {"probability": sums, "B": hints(tree, node, values)})

    return Question(
        "One probability under B is missing. Find it, and then the value of B.",
        tree,
        Marks(probabilities={hidden.state: "?"}),
        {"probability": p, "B": values[node]},
        [
            f"The sum must be 1, so the missing one is 1 − {others} = {show(p, fraction=True)}.",
            *(working(tree, below, values) for below in bottom_up(tree, node)),
        ],
        judge,
    )
