"""Find the range of a chance node while a leaf below it is hidden."""

from fractions import Fraction
from functools import partial

from emm.algorithms.backing_up import all_values, bottom_up
from emm.errors import TreeError, quote
from emm.exact import number, show
from emm.exercises import diagnosis, marking
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_number
from emm.exercises.kinds.common.places import leaves_under_chance_first
from emm.exercises.kinds.common.random_trees import by_hand, is_fair, small_tree
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.explanations.working import working
from emm.figures.annotations import Annotations, Place
from emm.game import Kind, Value
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "range of a node"
candidates = leaves_under_chance_first


def make(luck: Seeded, level: int) -> Question:
    bounds = (1, 21) if level == 1 else (-10, 20)
    while True:
        tree = small_tree(luck, level)
        hidden = ["B2", "B3", "D2"][level - 1]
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
    ends = {"lowest": tree.edit({tree.name(at): low}), "highest": tree.edit({tree.name(at): high})}
    values = {part: all_values(end) for part, end in ends.items()}
    if values["lowest"][node] == values["highest"][node]:
        raise TreeError(f"within those bounds, the leaf {tree.name(at)} cannot change {name}")
    places: list[Place] = [("lowest", node), ("highest", node)]
    parts = {
        end: Part(
            end, Type.NUMBER, f"{end.title()} value of {name}", values[end][node], place, cue=end
        )._replace(worked_on=ends[end])
        for end, place in zip(ends, places)
    }

    def judge(answers: Answers) -> Feedback:
        remarks = []
        for part, other, bound in zip(ends, reversed(ends), (low, high)):
            mix_ups = [
                (values[other][node], "You have the two ends the wrong way round."),
                (bound, f"You gave the hidden leaf's own {part} value. Back it up to {name}."),
            ]
            diagnose = partial(diagnosis.below, ends[part], node)
            remarks.append(judge_number(parts[part], answers[part], diagnose, mix_ups=mix_ups))
        hints: dict[str, tuple[str, ...]] = {
            part: (
                f"Give the hidden leaf the {part} value allowed, then back up as usual.",
                marking.hints(ends[part], node, values[part])[-1],
            )
            for part in ends
        }
        return Feedback(remarks, hints)

    solution = ["A node never falls when a leaf below it rises, so try the two extremes."]
    for (part, end), bound in zip(ends.items(), (low, high)):
        steps = " ".join(working(end, below, values[part]) for below in bottom_up(end, node))
        solution.append(f"For the {part}, put {show(bound)} at the hidden leaf. {steps}")
    return Question(
        f"The hidden leaf is between {show(low)} and {show(high)}. "
        f"What are the lowest and the highest values that {name} could have?",
        tree,
        Annotations(payoffs={at: "?"}),
        list(parts.values()),
        solution,
        judge,
    )


def _read(bounds: tuple[Value, Value]) -> list[Fraction]:
    ends = [number(end) for end in bounds] if isinstance(bounds, tuple | list) else []
    if len(ends) != 2 or ends[0] > ends[1]:
        raise TreeError(f"bounds must be two numbers, the lower first, not {quote(bounds)}")
    return ends
