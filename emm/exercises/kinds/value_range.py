"""Find the range of a chance node while a leaf below it is hidden."""

from functools import partial

from emm.algorithms.backing_up import all_values, bottom_up
from emm.exact import show
from emm.exercises import diagnosis, marking
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_number
from emm.exercises.kinds.random_trees import by_hand, is_fair, small_tree
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.explanations.working import working
from emm.figures.annotations import Annotations, Place
from emm.seeded import Seeded

TITLE = "range of a node"


def make(luck: Seeded, level: int) -> Question:
    low, high = (1, 21) if level == 1 else (-10, 20)
    while True:
        tree = small_tree(luck, level)
        node = tree.find("B")
        hidden = tree.find(["B2", "B3", "D2"][level - 1])
        ends = {
            part: tree.edit({tree.name(hidden): end})
            for part, end in (("lowest", low), ("highest", high))
        }
        values = {part: all_values(end) for part, end in ends.items()}
        spread = values["lowest"][node] < values["highest"][node]
        if spread and all(by_hand(values[part][node]) and is_fair(ends[part]) for part in ends):
            break

    places: list[Place] = [("lowest", node), ("highest", node)]
    parts = {
        end: Part(end, Type.NUMBER, f"{end.title()} value of B", values[end][node], place, cue=end)
        for end, place in zip(ends, places)
    }

    def judge(answers: Answers) -> Feedback:
        remarks = []
        for part, other, bound in zip(ends, reversed(ends), (low, high)):
            mix_ups = [
                (values[other][node], "You have the two ends the wrong way round."),
                (bound, f"You gave the hidden leaf's own {part} value. Back it up to B."),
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
        "What are the lowest and the highest values that B could have?",
        tree,
        Annotations(payoffs={hidden: "?"}),
        list(parts.values()),
        solution,
        judge,
    )
