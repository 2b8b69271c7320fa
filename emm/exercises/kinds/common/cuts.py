"""Which leaves are never looked at? The question that the three kinds on pruning share."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import isinf

from emm.algorithms.backing_up import all_values, best_moves
from emm.algorithms.expectation import Interval
from emm.algorithms.search import trace
from emm.errors import TreeError, quote
from emm.exact import show
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_skipped
from emm.exercises.kinds.common.random_trees import PLAYER_NODES, WEIGHTS, Shape, by_hand, value_of
from emm.exercises.parts import Part, Type
from emm.exercises.pruning_mistakes import diagnose_skips
from emm.exercises.question import Answers, Question
from emm.exercises.reading import is_blank
from emm.explanations.replay import OWN_BOUNDS, replay
from emm.figures.annotations import Annotations, Place
from emm.game import Kind
from emm.seeded import Seeded
from emm.trees.build import chance
from emm.trees.tree import Tree

PART = "skipped"
METHODS = {"alphabeta": "Alpha-beta", "star1": "Star1"}
HINTS = {
    "alphabeta": (
        "Start with α = −∞ and β = ∞, and pass them down. MAX raises α, and MIN lowers β.",
        "After each child of a player's node, compare that node's α and β. If α ≥ β, skip its "
        "other children, and every leaf below them.",
    ),
    "star1": (
        "The first move has nothing to beat yet. Its value is the one for the others to beat.",
        "After each leaf, suppose that all the unseen leaves favour the player at the root. "
        "Could this move still do better?",
    ),
}


def ask_skipped(tree: Tree, prune: str, bounds: Interval | None = None) -> Question:
    """The leaves that `prune`, "alphabeta" or "star1", never looks at."""
    options: dict[str, Place] = {tree.name(leaf): ("node", leaf) for leaf in tree.leaves}
    for name in options:
        if name.casefold() == "none" or ", " in name or is_blank(name):
            raise TreeError(f"a list of leaves could not name {quote(name)} clearly; rename it")
    assumed = trace(tree, prune, bounds)[0].window if prune == "star1" else None
    if assumed and any(map(isinf, assumed)):
        raise TreeError("Star1 needs finite bounds; with none, ask an alpha-beta question")
    names = [tree.name(leaf) for leaf in skipped(tree, prune, bounds)]
    answer = ", ".join(names) or "none"
    part = Part(PART, Type.LEAVES, "Skip", answer, options=options, bounds=assumed)

    def judge(answers: Answers) -> Feedback:
        diagnose = partial(diagnose_skips, tree, assumed)
        remark = judge_skipped(part, answers[PART], METHODS[prune], diagnose)
        return Feedback([remark], {PART: HINTS[prune]})

    rules = _star1_rules(tree, assumed, bounds is None) if assumed else _alpha_beta_rules(tree)
    if any(tree.probability(node) == 0 for node in tree.nodes):
        rules.append("An outcome with probability 0 is skipped.")
    prompt = " ".join([*rules, "Which leaves are never looked at?"])
    solution = [frame.sentence for frame in replay(tree, prune, bounds)[1:]]
    solution.append(f"Leaves never looked at: {part.answer}.")
    return Question(prompt, tree, Annotations(name_leaves=True), [part], solution, judge)


def _alpha_beta_rules(tree: Tree) -> list[str]:
    rules = [
        "Search from left to right with alpha-beta, assuming no bounds on the leaves.",
        "Ties are cut: skip a player's other moves as soon as α ≥ β.",
    ]
    if any(tree.kind(node) is Kind.CHANCE for node in tree.inner):
        rules.append("A chance node needs the exact value of each outcome.")
    return rules


def _star1_rules(tree: Tree, bounds: Interval, are_its_own: bool) -> list[str]:
    rules = [f"Every leaf is known to be between {show(bounds[0])} and {show(bounds[1])}."]
    if are_its_own:
        rules.append(OWN_BOUNDS)
    rules.append(
        "Search from left to right with Star1. Ties are cut: give up a move as soon as it cannot "
        "be strictly better than an earlier one."
    )
    if any(tree.utility(leaf) in bounds for leaf in tree.leaves):
        rules.append("A player who finds the best value that the bounds allow looks no further.")
    return rules


def skipped(tree: Tree, prune: str, bounds: Interval | None = None) -> list[int]:
    """The leaves that the search engine never visits."""
    seen = {visit.state for visit in trace(tree, prune, bounds)}
    return [leaf for leaf in tree.leaves if leaf not in seen]


def grow_with_cuts(
    luck: Seeded, shape: Shape, values: Sequence[int], prune: str, bounds: Interval | None = None
) -> Tree:
    """A tree with one best move, of which two leaves or more are skipped. Its leaves may tie.

    The moves after the first come in any order, so that answers vary.
    Stored assignments depend on every draw made here. A test pins them.
    """
    first, *others = shape.children
    moves = [first, *luck.shuffled(others)]
    while True:
        tree = PLAYER_NODES[shape.kind](*[_subtree(luck, move, values) for move in moves])
        best, *tied = best_moves(tree, 0, all_values(tree))
        if best.state == tree.children(0)[0] and luck.random() < 3 / 4:
            continue  # a strong first move cuts all that can be cut, which is too easy to guess
        if not tied and len(skipped(tree, prune, bounds)) >= 2:
            return tree


def _subtree(luck: Seeded, shape: Shape, values: Sequence[int]) -> Tree | int:
    if shape.kind is Kind.LEAF:
        return luck.pick(values)
    while True:
        children = [_subtree(luck, child, values) for child in shape.children]
        if shape.kind is not Kind.CHANCE:
            return PLAYER_NODES[shape.kind](*children)
        worth = [value_of(child) for child in children]
        for weights in luck.shuffled(WEIGHTS[len(children)]):
            ps = [Fraction(weight, sum(weights)) for weight in sorted(weights, reverse=True)]
            if len(set(worth)) > 1 and by_hand(sum(p * v for p, v in zip(ps, worth))):
                return chance(*zip(ps, children))  # the likeliest first, which makes for cuts
