"""Find a missing probability, and use it."""

from fractions import Fraction
from functools import partial

from emm.algorithms.backing_up import all_values, bottom_up
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_number
from emm.exercises.kinds.common.places import outcomes, probability_into
from emm.exercises.kinds.common.random_trees import small_tree
from emm.exercises.marking import value_hints, value_part
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.exercises.reading.numerals import number_or
from emm.explanations.working import working
from emm.figures.annotations import Annotations, Place
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "missing probability"
candidates = outcomes


def make(luck: Seeded, level: int) -> Question:
    while True:
        tree = small_tree(luck, level)
        branches = tree.branches(tree.find("B"))
        hidden = luck.pick(branches)
        if hidden.probability != Fraction(1, len(branches)):
            return ask(tree, hidden.state)


def ask(tree: Tree, at: int) -> Question:
    p = probability_into(tree, at)
    node, values = tree.parent(at), all_values(tree)
    branches, name = tree.branches(node), tree.name(node)
    others = " − ".join(show(b.probability, fraction=True) for b in branches if b.state != at)
    place: Place = "probability", at
    missing = Part("probability", Type.PROBABILITY, "Missing probability", p, place, cue="?")
    value = value_part(tree, node, values)

    def diagnose(fits: diagnosis.Fits) -> diagnosis.Diagnosis:
        found = {}
        if fits(Fraction(1, len(branches))):
            said = (
                f"You gave it one share in {len(branches)}, "
                "but outcomes need not be equally likely."
            )
            found["unweighted"] = diagnosis.Finding(said, tuple(tree.children(node)))
        return found | diagnosis.complement(p, fits)

    def judge(answers: Answers) -> Feedback:
        own = number_or(answers["probability"], p)
        carried = values[node] + (own - p) * values[at]
        if own in (0, number_or(answers[name], None)):  # neither shows a probability at work
            carried = None
        remarks = [
            judge_number(missing, answers["probability"], diagnose),
            judge_number(value, answers[name], partial(diagnosis.below, tree, node), carried),
        ]
        sums = "What must a chance node's probabilities add up to?", f"Work out 1 − {others}."
        return Feedback(remarks, {"probability": sums, name: value_hints(tree, node, values)})

    return Question(
        f"One probability under {name} is missing. Find it, and then the value of {name}.",
        tree,
        Annotations(probabilities={at: "?"}),
        [missing, value],
        [
            f"The sum must be 1, so the missing one is 1 − {others} = {show(p, fraction=True)}.",
            *(working(tree, below, values) for below in bottom_up(tree, node)),
        ],
        judge,
    )
