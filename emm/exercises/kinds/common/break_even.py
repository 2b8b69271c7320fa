"""What the two break-even kinds of question share: working down from a tie at the root."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from emm.algorithms.backing_up import all_values, bottom_up
from emm.errors import TreeError
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Feedback
from emm.exercises.judging import judge_number
from emm.exercises.parts import Part, Type
from emm.exercises.question import Answers, Question
from emm.exercises.reading.numerals import number_or
from emm.explanations.working import working
from emm.figures.annotations import Annotations
from emm.game import Kind, Value
from emm.prose import factor
from emm.trees.tree import Tree


class Tie(NamedTuple):
    """What some node must be worth for the move above it to tie with the best other move."""

    move: int  # the root's child on the way to that node
    rival: Fraction  # the value of the best other move
    needed: Fraction
    equation: str  # the last one solved on the way down
    steps: list[str]


def tie_at(tree: Tree, node: int, letter: str) -> Tie:
    """Work down from the root to `node`, whose value is called `letter`."""
    if tree.kind(0) is Kind.CHANCE or len(tree.children(0)) < 2:
        raise TreeError("no player has a choice at the root, so there is no best move to change")
    values = all_values(tree)
    path = [node, *tree.ancestors(node)][::-1]  # from the root
    move = path[1]
    rival = needed = _best_sibling(tree, move, values)
    called = {above: tree.name(above) for above in path} | {node: letter}
    steps = [working(tree, other, values) for other in bottom_up(tree) if other not in path]
    others = "The other move" if len(tree.children(0)) == 2 else "The best other move"
    steps.append(f"{others} is worth {show(rival)}, so a tie needs {called[move]} = {show(rival)}.")
    equation = f"{called[move]} = {show(rival)}"
    for parent, child in pairwise(path[1:]):
        unknown, p = called[child], tree.probability(child)
        if p is None:
            steps.append(_chosen(tree, child, unknown, needed, values))
            equation = f"{unknown} = {show(needed)}"
        elif p == 0:
            raise TreeError(f"chance never goes from {tree.name(parent)} to {tree.name(child)}")
        else:
            equation = f"{_sum_with(tree, child, unknown, values)} = {show(needed)}"
            algebra, needed = solve(unknown, p, values[parent] - p * values[child], needed)
            steps.append(f"At {tree.name(parent)}, {equation}. {algebra}")
    return Tie(move, rival, needed, equation, steps)


def _sum_with(tree: Tree, outcome: int, unknown: str, values: Mapping[int, Value]) -> str:
    """The sum at a chance node, with `unknown` for the value of one outcome."""
    terms = []
    for _, child, p in tree.branches(tree.parent(outcome)):
        value = unknown if child == outcome else factor(values[child])
        terms.append(f"{show(p, fraction=True)} × {value}")
    return " + ".join(terms)


def solve(letter: str, slope: Value, offset: Value, target: Value) -> tuple[str, Fraction]:
    """Solve slope × letter + offset = target, and say how."""
    root = Fraction(target - offset) / slope
    left = f"{show(slope, fraction=True)} × {letter}"
    said = (
        f"That is {left} + {factor(offset)} = {show(target)}, "
        f"so {left} = {show(target - offset)}, and {letter} = {show(root, fraction=letter == 'p')}."
    )
    return said, root


def _best_sibling(tree: Tree, child: int, values: Mapping[int, Value]) -> Value:
    parent = tree.parent(child)
    others = [values[other] for other in tree.children(parent) if other != child]
    best = max if tree.kind(parent) is Kind.MAX else min
    return best(others, default=None)


def _chosen(
    tree: Tree, child: int, unknown: str, needed: Value, values: Mapping[int, Value]
) -> str:
    """A player's node takes the needed value only if the player then prefers this child."""
    parent, other = tree.parent(child), _best_sibling(tree, child, values)
    name, player = tree.name(parent), tree.kind(parent)
    if other is None:
        return f"{name} has one move, so {unknown} = {show(needed)}."
    if needed == other:
        raise TreeError(f"the moves would tie over a whole range, as {name} can get {show(other)}")
    prefers_other = other > needed if player is Kind.MAX else other < needed
    if prefers_other:
        raise TreeError(
            f"the best move never changes: {name} would have to be worth {show(needed)}, "
            f"but {player.name} can get {show(other)} there"
        )
    equation = f"{player}({unknown}, {show(other)}) = {show(needed)}"
    return f"At {name}, {equation}, so {unknown} = {show(needed)}."


def equally_good(tree: Tree, tie: Tie) -> str:
    """The end of the prompt."""
    if len(tree.children(0)) == 2:
        return "are the two moves equally good?"
    return f"is {tree.label(tie.move) or tree.name(tie.move)} just as good as the best other move?"


def question(
    prompt: str,
    tree: Tree,
    part: Part,
    tie: Tie,
    vary: Callable[[Fraction], Tree],
    mix_ups: Sequence[tuple[Fraction, str]] = (),
) -> Question:
    """A question on the number at which the moves tie. `vary` puts a number into the tree."""
    is_probability = part.type is Type.PROBABILITY
    letter = "p" if is_probability else "x"

    def judge(answers: Answers) -> Feedback:
        def diagnose(fits: diagnosis.Fits) -> diagnosis.Diagnosis:
            """The mistakes under which the student's answer does make the moves tie."""
            direct = diagnosis.complement(part.answer, fits) if is_probability else {}
            own = number_or(answers[part.name], None)
            try:
                found = diagnosis.below(vary(own), tie.move, lambda value: value == tie.rival)
            except TreeError:  # their probability is not one
                return direct
            given = f"Put your {letter} = {show(own)} into the tree."
            told = {name: one._replace(said=f"{given} {one.said}") for name, one in found.items()}
            return told | direct

        first = (
            f"Call it {letter}, write {tree.name(tie.move)} in terms of {letter}, "
            "and equate that with the best other move."
        )
        remark = judge_number(part, answers[part.name], diagnose, mix_ups=mix_ups)
        return Feedback([remark], {part.name: (first, f"Solve {tie.equation}.")})

    return Question(prompt, tree, Annotations(name_leaves=True), [part], tie.steps, judge)
