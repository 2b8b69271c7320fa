"""Find the probability at which the best move changes."""

from fractions import Fraction

from emm.algorithms.backing_up import all_values
from emm.exact import show
from emm.exercises.kinds.break_even import LEFT, RIGHT, tie
from emm.exercises.kinds.random_trees import is_fair, small_tree
from emm.exercises.parts import Part, Type
from emm.exercises.question import Question
from emm.prose import factor, weighted_sum
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "tipping point of a probability"


def make(luck: Seeded, level: int) -> Question:
    def vary(p: Fraction) -> Tree:
        return tree.edit({}, {"B1": p, tree.name(last.state): "rest"})

    while True:
        tree = small_tree(luck, level)
        values, (first, *middle, last) = all_values(tree), tree.branches(LEFT)
        shared = first.probability + last.probability
        slope = values[first.state] - values[last.state]
        p = first.probability + (values[RIGHT] - values[LEFT]) / slope
        if 0 < p < shared and p.denominator <= 20 and is_fair(vary(p)):
            break
    terms = [f"p × {factor(values[first.state])}"]
    terms += [weighted_sum([b.probability], [values[b.state]]) for b in middle]
    terms.append(f"({show(shared, fraction=True)} − p) × {factor(values[last.state])}")
    prompt = (
        f"Suppose that the probability of B1 changes, and that of {tree.name(last.state)} makes up "
        "the difference. At what probability of B1 are the two moves equally good?"
    )
    # With no middle outcome, this is the mistake of giving 1 − p.
    said = f"That would be the probability of {tree.name(last.state)}."
    other = [(shared - p, said)] if middle else []
    now, place = f"now {show(first.probability, fraction=True)}", first.state
    part = Part(
        "probability", Type.PROBABILITY, "New probability of B1", p, ("probability", place), cue=now
    )
    return tie(prompt, tree, part, " + ".join(terms), vary, other)
