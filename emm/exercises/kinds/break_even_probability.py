"""Find the probability at which the best move changes."""

from fractions import Fraction

from emm.algorithms.backing_up import all_values
from emm.errors import TreeError
from emm.exact import show
from emm.exercises.kinds.common import break_even
from emm.exercises.kinds.common.places import outcomes, probability_into
from emm.exercises.kinds.common.random_trees import is_fair, small_tree
from emm.exercises.parts import Part, Type
from emm.exercises.question import Question
from emm.prose import factor
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "tipping point of a probability"
candidates = outcomes


def make(luck: Seeded, level: int) -> Question:
    while True:
        tree = small_tree(luck, level)
        try:
            asked = ask(tree, tree.find("B1"))
        except TreeError:
            continue
        p = Fraction(asked.parts[0].answer)
        if p.denominator <= 20 and is_fair(_varied(tree, tree.find("B1"), p)):
            return asked


def _partner(tree: Tree, outcome: int) -> int:
    """The outcome that makes up the difference: the last of the others."""
    return max(set(tree.children(tree.parent(outcome))) - {outcome})


def _varied(tree: Tree, outcome: int, p: Fraction) -> Tree:
    return tree.edit({}, {tree.name(outcome): p, tree.name(_partner(tree, outcome)): "rest"})


def ask(tree: Tree, at: int) -> Question:
    now = probability_into(tree, at)
    node, partner = tree.parent(at), _partner(tree, at)
    name, other = tree.name(at), tree.name(partner)
    values = all_values(tree)
    tie = break_even.tie_at(tree, node, tree.name(node))
    shared = now + probability_into(tree, partner)
    slope = values[at] - values[partner]  # of the node's value, as p rises
    if slope == 0:
        raise TreeError(
            f"{name} and {other} are worth the same, so their probabilities do not matter"
        )
    algebra, p = break_even.solve("p", slope, values[node] - now * slope, tie.needed)
    if not 0 < p < shared:
        raise TreeError(f"the best move is the same whatever the probability of {name}")
    weights = {b.state: show(b.probability, fraction=True) for b in tree.branches(node)}
    weights |= {at: "p", partner: f"({show(shared, fraction=True)} − p)"}
    terms = " + ".join(f"{weight} × {factor(values[child])}" for child, weight in weights.items())
    equation = f"{terms} = {show(tie.needed)}"
    steps = [*tie.steps, f"At {tree.name(node)}, {equation}. {algebra}"]
    prompt = (
        f"Suppose that the probability of {name} changes, and that of {other} makes up the "
        f"difference. At what probability of {name} {break_even.equally_good(tree, tie)}"
    )
    title = f"New probability of {name}"
    cue = f"now {show(now, fraction=True)}"
    part = Part("probability", Type.PROBABILITY, title, p, ("probability", at), cue=cue)
    # If the two share all the probability, this is the mistake of giving 1 − p.
    mix_ups = [(shared - p, f"That would be the probability of {other}.")] if shared < 1 else []
    tie = tie._replace(equation=equation, steps=steps)
    return break_even.question(prompt, tree, part, tie, lambda p: _varied(tree, at, p), mix_ups)
