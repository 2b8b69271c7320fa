"""Find the chance node whose probabilities do not sum to 1."""

from fractions import Fraction

from emm.errors import TreeError
from emm.exact import show
from emm.exercises.feedback import Feedback, Verdict
from emm.exercises.judging import judge_choice, judge_number
from emm.exercises.kinds.common.places import outcomes, probability_into
from emm.exercises.kinds.common.random_trees import (
    THREE_OUTCOMES,
    TWO_OUTCOMES,
    Shape,
    grow,
    simple_probabilities,
)
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.figures.annotations import Annotations, Place
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "find the broken node"


def make(luck: Seeded, level: int) -> Question:
    moves = {1: [TWO_OUTCOMES] * 3, 2: [THREE_OUTCOMES] * 3, 3: [THREE_OUTCOMES] * 4}
    tree = grow(luck, Shape(Kind.MAX, *moves[level]), level)
    broken = luck.pick(tree.children(0))
    return _broken(tree, luck.pick(tree.children(broken)), luck)


def ask(tree: Tree, at: int | None = None) -> Question:
    """The figure shows a wrong probability into `at`. The tree itself stays sound."""
    if len({tree.parent(outcome) for outcome in outcomes(tree)}) < 2:
        raise TreeError("with only one chance node, there is none to pick out")
    luck = Seeded(str(tree))
    return _broken(tree, luck.pick(outcomes(tree)) if at is None else at, luck)


def _near(p: Fraction, luck: Seeded) -> Fraction:
    """A probability that could pass for `p`, and leaves a sum that is easy to work out."""
    simple = simple_probabilities([2, 3, 4, 5, 6, 8, 10])
    near = sorted(q for q in simple if 0 < abs(q - p) <= 0.25 and (q - p).denominator <= 12)
    return luck.pick(near or [p / 2])


def _broken(tree: Tree, changed: int, luck: Seeded) -> Question:
    p = probability_into(tree, changed)
    wrong = _near(p, luck)
    broken = tree.name(tree.parent(changed))
    nodes = {tree.name(n): tree.branches(n) for n in tree.inner if tree.kind(n) is Kind.CHANCE}
    annotations = Annotations(probabilities={changed: show(wrong, fraction=True)})
    totals = {name: 1 + wrong - p if name == broken else Fraction(1) for name in nodes}

    squares: dict[str, Place] = {name: ("node", tree.find(name)) for name in nodes}
    which = Part("node", Type.CHOICE, "The broken node", broken, options=squares)
    total = Part("sum", Type.NUMBER, "Sum of its probabilities", totals[broken])

    def judge(answers: Answers) -> Feedback:
        chosen = judge_choice(which, answers["node"], [broken])
        if chosen.verdict is Verdict.WRONG:
            legal = addition(chosen.given)
            chosen = chosen._replace(message=f"{chosen.message} {legal} So that node is legal.")
        one = [(1, "That is the sum at a legal node; the broken one has another.")]
        remarks = [chosen, judge_number(total, answers["sum"], mix_ups=one)]
        add = "Add the probabilities under each square, over a common denominator."
        each = " ".join(f"Under {name}, work out {terms(name)}." for name in nodes)
        return Feedback(remarks, {"node": (add, each), "sum": (add, each)})

    def terms(name: str) -> str:
        return " + ".join(annotations.probability(tree, branch.state) for branch in nodes[name])

    def addition(name: str) -> str:
        return f"Under {name}: {terms(name)} = {show(totals[name], fraction=True)}."

    return Question(
        "One chance node breaks the rules. Which is it, and what is the sum of its probabilities?",
        tree,
        annotations,
        [which, total],
        [*map(addition, nodes), f"The sum must be 1, so {broken} is the broken node."],
        judge,
    )
