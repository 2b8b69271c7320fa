"""A question as multiple choice. Likely answers are proposed, and the marker says which to keep."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from emm.algorithms.backing_up import all_values
from emm.exact import show
from emm.exercises import diagnosis
from emm.exercises.feedback import Remark, Verdict
from emm.exercises.judging import SEVERAL
from emm.exercises.kinds.common.random_trees import simple_probabilities
from emm.exercises.mistakes import MISTAKES, Step
from emm.exercises.parts import Part, Type
from emm.exercises.pruning_mistakes import mistaken_skips
from emm.exercises.question import Question
from emm.game import Value
from emm.seeded import Seeded
from emm.trees.tree import Tree

LETTERS = "ABCDE"  # as on a clicker


def polled_part(question: Question) -> Part:
    """The last number that is worked out on the tree or, with none, the first part."""
    on_the_tree = [part for part in question.parts if part.target]
    return on_the_tree[-1] if on_the_tree else question.parts[0]


def mark_alone(question: Question, part: Part, answer: str) -> Remark:
    """Mark one part. With no working to go by, a mistake may lie at its node or below it."""
    remarks = question.mark({part.name: answer}).remarks
    return next(remark for remark in remarks if remark.part == part.name)


def explanation(remark: Remark) -> str:
    """Why an answer is wrong, without the verdict."""
    why = remark.message.removeprefix(f"{remark.given} is not right. ")
    return why.split(f"{SEVERAL} ")[-1]


def lettered(question: Question, part: Part) -> dict[str, str]:
    """The options, by letter. Nodes and moves that are called by a letter keep their own."""
    own = {option.upper(): option for option in part.options}
    if part.type is Type.CHOICE and all(len(name) == 1 and name.isalpha() for name in own):
        return own
    luck = Seeded(f"poll {question.title} {question.prompt} {question.tree}")
    wrong = _wrong_options(question, part, luck)[: len(LETTERS) - 1]
    return dict(zip(LETTERS, luck.shuffled([_written(part, part.answer), *wrong])))


def _written(part: Part, answer: Value) -> str:
    if isinstance(answer, str):
        return answer or "none"
    return show(answer, fraction=part.type is Type.PROBABILITY)


def _wrong_options(question: Question, part: Part, luck: Seeded) -> list[str]:
    if part.type is Type.CHOICE:
        return _marked_wrong(question, part, luck.shuffled(list(part.options)))
    if part.type is Type.LEAVES:
        skips = mistaken_skips(question.tree, part.bounds).values()
        named = _one_for_each_mistake(question, part, [", ".join(leaves) for leaves in skips])
        near = _marked_wrong(question, part, _near_misses(question.tree, part, luck))
        return named if len(named) > 1 else list(dict.fromkeys(named + near))
    simplest_first = sorted(_numbers(question.tree, part), key=lambda x: (x.denominator, x))
    return _one_for_each_mistake(question, part, simplest_first)


def _marked_wrong(question: Question, part: Part, answers: Iterable[str]) -> list[str]:
    return [one for one in answers if mark_alone(question, part, one).verdict is Verdict.WRONG]


def _one_for_each_mistake(question: Question, part: Part, proposed: Iterable[Value]) -> list[str]:
    """Those that only one mistake gives come first, in the order of `MISTAKES`."""
    named: dict[tuple[str, ...], str] = {}
    for value in proposed:
        answer = _written(part, value)
        mistakes = mark_alone(question, part, answer).mistakes
        if mistakes:
            named.setdefault(mistakes, answer)
    best = sorted(named, key=lambda names: (len(names), list(MISTAKES).index(names[0])))
    return [named[names] for names in best]


def _near_misses(tree: Tree, part: Part, luck: Seeded) -> Iterator[str]:
    """The right list with one leaf changed, another, and both, so that none of four stands out."""
    right = set(part.chosen(str(part.answer)))
    later = [tree.name(leaf) for leaf in tree.leaves if leaf != tree.children(tree.parent(leaf))[0]]
    two = luck.shuffled(later)[:2]
    for changed in [*combinations(two, 1), *combinations(two, 2)]:
        named = right.symmetric_difference(changed)
        yield ", ".join(leaf for leaf in part.options if leaf in named) or "none"


def _numbers(tree: Tree, part: Part) -> set[Value]:
    """The numbers that a mistake might lead to."""
    if part.target is None:
        return set()
    _, node = part.target
    if part.type is Type.PROBABILITY:
        return {1 - Fraction(part.answer), *simple_probabilities(range(2, 13))}
    if tree.children(node):
        return diagnosis.mistaken_values(part.worked_on or tree, node)
    return set(_mistaken_ties(tree.edit({tree.name(node): part.answer}), node))


def _mistaken_ties(tied: Tree, leaf: int) -> Iterator[Value]:
    """What a leaf would have to be for a mistake just above it to keep the moves tied."""
    values, parent = all_values(tied), tied.parent(leaf)
    here = Step.at(tied, parent, values)
    raised = Step.at(tied, parent, values | {leaf: values[leaf] + 1})
    yield here.right  # the value that the parent needs, given for the leaf's
    for mistake in MISTAKES.values():
        for before, after in zip(mistake.ways(here), mistake.ways(raised)):
            slope = after.value - before.value
            if slope:
                yield values[leaf] + (here.right - before.value) / slope
