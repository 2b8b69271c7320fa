"""Find the leaf value at which the best move changes."""

from emm.algorithms.backing_up import all_values
from emm.exact import show
from emm.exercises.kinds.break_even import LEFT, RIGHT, tie
from emm.exercises.kinds.random_trees import by_hand, is_fair, small_tree
from emm.exercises.parts import Part, Type
from emm.exercises.question import Question
from emm.prose import weighted_sum
from emm.seeded import Seeded

TITLE = "tipping point of a leaf"


def make(luck: Seeded, level: int) -> Question:
    while True:
        tree = small_tree(luck, level)
        values, (first, *others) = all_values(tree), tree.branches(LEFT)
        x = values[first.state] + (values[RIGHT] - values[LEFT]) / first.probability
        if by_hand(x) and abs(x) <= 50 and is_fair(tree.edit({"B1": x})):
            break
    rest = weighted_sum([b.probability for b in others], [values[b.state] for b in others])
    prompt = "Suppose that the leaf B1 changes. At what value of B1 are the two moves equally good?"
    formula = f"{show(first.probability, fraction=True)} × x + {rest}"
    now = f"now {show(values[first.state])}"
    part = Part("B1", Type.NUMBER, "New value of B1", x, ("value", first.state), cue=now)
    return tie(prompt, tree, part, formula, lambda x: tree.edit({"B1": x}))
