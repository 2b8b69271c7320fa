"""Find the leaf value at which the best move changes."""

from emm.errors import TreeError
from emm.exact import show
from emm.exercises.kinds.common import break_even
from emm.exercises.kinds.common.places import leaves_under_chance_first
from emm.exercises.kinds.common.random_trees import by_hand, is_fair, small_tree
from emm.exercises.parts import Part, Type
from emm.exercises.question import Question
from emm.seeded import Seeded
from emm.trees.tree import Tree

TITLE = "tipping point of a leaf"
candidates = leaves_under_chance_first


def make(luck: Seeded, level: int) -> Question:
    while True:
        tree = small_tree(luck, level)
        x = break_even.tie_at(tree, tree.find("B1"), "x").needed
        if by_hand(x) and abs(x) <= 50 and is_fair(tree.edit({"B1": x})):
            return ask(tree, tree.find("B1"))


def ask(tree: Tree, at: int) -> Question:
    name = tree.name(at)
    if tree.children(at):
        raise TreeError(f"{name} is not a leaf; name one such as {tree.name(candidates(tree)[0])}")
    tie = break_even.tie_at(tree, at, "x")
    now = f"now {show(tree.utility(at))}"
    prompt = f"Suppose that the leaf {name} changes. At what value of {name} "
    prompt += break_even.equally_good(tree, tie)
    part = Part(name, Type.NUMBER, f"New value of {name}", tie.needed, ("value", at), cue=now)
    return break_even.question(prompt, tree, part, tie, lambda x: tree.edit({name: x}))
