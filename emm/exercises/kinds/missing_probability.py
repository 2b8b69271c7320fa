"""Find a missing probability, and use it."""

from fractions import Fraction
from functools import partial

from emm.algorithms.backing_up import all_values, bottom_up
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_number
from emm.exercises.kinds.random_trees import small_tree
from emm.exercises.marking import hints, value_part
from emm.exercises.numerals import number_or
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.explanations.working import working
from emm.figures.annotations import Annotations
from emm.seeded import Seeded

TITLE = "missing probability"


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

    missing = Part(
        "probability",
        Type.PROBABILITY,
        "Missing probability",
        p,
        ("probability", hidden.state),
        cue="?",
    )
    value = value_part(tree, node, values)

    def diagnose(fits: diagnosis.Fits) -> diagnosis.Diagnosis:
        said = f"You gave it one share in {len(outcomes)}, but outcomes need not be equally likely."
        equal_shares = diagnosis.Finding(said, tuple(tree.children(node)))
        return ({"unweighted": equal_shares} if fits(share) else {}) | diagnosis.complement(p, fits)

    def judge(answers: Answers) -> Feedback:
        own = number_or(answers["probability"], p)
        carried = values[node] + (own - p) * values[hidden.state]
        if own in (0, number_or(answers["B"], None)):  # neither shows a probability at work
            carried = None
        remarks = [
            judge_number(missing, answers["probability"], diagnose),
            judge_number(value, answers["B"], partial(diagnosis.below, tree, node), carried),
        ]
        sums = "What must a chance node's probabilities add up to?", f"Work out 1 − {others}."
        return Feedback(remarks, {"probability": sums, "B": hints(tree, node, values)})

    return Question(
        "One probability under B is missing. Find it, and then the value of B.",
        tree,
        Annotations(probabilities={hidden.state: "?"}),
        [missing, value],
        [
            f"The sum must be 1, so the missing one is 1 − {others} = {show(p, fraction=True)}.",
            *(working(tree, below, values) for below in bottom_up(tree, node)),
        ],
        judge,
    )
