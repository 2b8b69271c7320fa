"""Find the range of a chance node while a leaf below it is hidden."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from emm.algorithms.backing_up import all_values, bottom_up
from emm.errors import TreeError, quote
from emm.exact import number, show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_number
from emm.exercises.kinds.common.places import leaves_under_chance_first
from emm.exercises.kinds.common.random_trees import by_hand, is_fair, small_tree
from emm.exercises.marking import value_hints
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.explanations.working import working
from emm.figures.annotations import Annotations, Place
from emm.game import Kind, Value
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "range of a node"
candidates = leaves_under_chance_first


class End(NamedTuple):
    """The tree with its hidden leaf at one of the two bounds."""

    part: Part
    bound: Fraction
    tree: Tree
    values: dict[int, Value]


def make(luck: Seeded, level: int) -> Question:
    bounds = (1, 21) if level == 1 else (-10, 20)
    hidden = {1: "B2", 2: "B3", 3: "D2"}[level]
    while True:
        tree = small_tree(luck, level)
        ends = [tree.edit({hidden: end}) for end in bounds]
        lowest, highest = (all_values(end)[tree.find("B")] for end in ends)
        if lowest < highest and by_hand(lowest) and by_hand(highest) and all(map(is_fair, ends)):
            return ask(tree, tree.find(hidden), bounds)


def ask(tree: Tree, at: int, bounds: tuple[Value, Value] | None = None) -> Question:
    """The range of the nearest chance node above the leaf `at` or, with none, of the root."""
    if tree.children(at):
        raise TreeError(f"{tree.name(at)} is not a leaf; name the leaf to hide")
    low, high = _read(tree.bounds if bounds is None else bounds)
    node = next((above for above in tree.ancestors(at) if tree.kind(above) is Kind.CHANCE), 0)
    name = tree.name(node)

    def end_at(place: Place, bound: Fraction) -> End:
        word, _ = place
        edited = tree.edit({tree.name(at): bound})
        values = all_values(edited)
        title = f"{word.title()} value of {name}"
        part = Part(word, Type.NUMBER, title, values[node], place, cue=word, worked_on=edited)
        return End(part, bound, edited, values)

    lowest, highest = end_at(("lowest", node), low), end_at(("highest", node), high)
    if lowest.part.answer == highest.part.answer:
        raise TreeError(f"within those bounds, the leaf {tree.name(at)} cannot change {name}")

    def judge(answers: Answers) -> Feedback:
        remarks = []
        hints: dict[str, tuple[str, ...]] = {}
        for end, other in (lowest, highest), (highest, lowest):
            word = end.part.name
            mix_ups = [
                (other.part.answer, "You have the two ends the wrong way round."),
                (end.bound, f"You gave the hidden leaf's own {word} value. Back it up to {name}."),
            ]
            diagnose = partial(diagnosis.below, end.tree, node)
            remarks.append(judge_number(end.part, answers[word], diagnose, mix_ups=mix_ups))
            start = f"Give the hidden leaf the {word} value allowed, then back up as usual."
            _, with_numbers = value_hints(end.tree, node, end.values)
            hints[word] = start, with_numbers
        return Feedback(remarks, hints)

    solution = ["A node never falls when a leaf below it rises, so try the two extremes."]
    for end in lowest, highest:
        steps = [working(end.tree, below, end.values) for below in bottom_up(end.tree, node)]
        start = f"For the {end.part.name}, put {show(end.bound)} at the hidden leaf."
        solution.append(" ".join([start, *steps]))
    return Question(
        f"The hidden leaf is between {show(low)} and {show(high)}. "
        f"What are the lowest and the highest values that {name} could have?",
        tree,
        Annotations(payoffs={at: "?"}),
        [lowest.part, highest.part],
        solution,
        judge,
    )


def _read(bounds: tuple[Value, Value]) -> list[Fraction]:
    ends = [number(end) for end in bounds] if isinstance(bounds, tuple | list) else []
    if len(ends) != 2 or ends[0] > ends[1]:
        given = f"[{', '.join(map(show, ends))}]" if ends else quote(bounds)
        raise TreeError(f"bounds must be two numbers, the lower first, not {given}")
    return ends
