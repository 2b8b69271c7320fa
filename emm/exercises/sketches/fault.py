"""The ways in which a sketch can depart from a game's rules, and what to say of each."""

from fractions import Fraction
from typing import NamedTuple

from emm.errors import quote
from emm.exact import show
from emm.exercises.mistakes import THIRDS, TWO_COINS
from emm.game import Branch, Kind
from emm.prose import TITLES, counted, listed
from emm.trees.tree import Tree

MAX_NAMES = 12  # to list in a message
ROUNDING = Fraction(1, 100)  # 0.33, 0.33 and 0.34 are meant to be equal
UNKNOWN = "unknown-label"  # not a mistake: the sketch may be right, but cannot be marked
MERGE = "Outcomes that look alike, as HT and TH do, share a branch: add their probabilities."


class Fault(NamedTuple):
    node: int  # of the sketch
    name: str
    message: str
    to_do: str = ""  # if drawing more would mend it: what to do, without giving the answer away


def too_shallow(sketch: Tree, depth: int) -> Fault:
    said = f"Follow at least one path through {counted(depth, 'move')}."
    return Fault(sketch.start, "unfinished", said, to_do=said)


def too_narrow(node: int) -> Fault:
    said = (
        "On each level, give one node all its branches, with any probabilities. "
        "Dots can stand for what lies below them."
    )
    return Fault(node, "unfinished", said, to_do=said)


def ends_early(sketch: Tree, node: int, kind: Kind) -> Fault:
    name = sketch.name(node)
    said = f"The game is not over at the leaf {name}: a {TITLES[kind]} node comes next."
    return Fault(node, "unfinished", said, to_do="Who acts here: MAX, MIN or chance?")


def wrong_kind(sketch: Tree, node: int, kind: Kind) -> Fault:
    name, drawn = sketch.name(node), sketch.kind(node)
    if kind is Kind.LEAF:
        return Fault(node, "past-the-end", f"The game is over at {name}, so it should be a leaf.")
    if kind is Kind.CHANCE:
        said = f"At {name} nobody chooses: chance acts first. A layer of chance nodes is missing."
        return Fault(node, "missing-chance", said)
    if drawn is Kind.CHANCE:
        said = f"{name} is a chance node, but here {kind.name} chooses a move."
        return Fault(node, "extra-chance", said)
    said = f"{name} is a {drawn.name} node, but it is {kind.name}'s turn. Chance is nobody's turn."
    return Fault(node, "wrong-player", said)


def wrong_count(sketch: Tree, node: int, needed: int) -> Fault:
    name, kind = sketch.name(node), sketch.kind(node)
    drawn = len(sketch.children(node))
    to_do = "More can happen here. Add a branch." if drawn < needed else ""
    if kind is not Kind.CHANCE:
        said = f"{name} has {counted(drawn, 'move')}, but the rules give {kind.name} {needed}."
        return Fault(node, "wrong-move-count", said, to_do)
    said = f"{name} has {counted(drawn, 'outcome')}, but the players can tell {needed} apart."
    if drawn < needed:
        return Fault(node, "dropped-outcome", said, to_do)
    return Fault(node, "unmerged-outcomes", f"{said} {MERGE}")


def wrong_probability(sketch: Tree, node: int, branches: list[Branch]) -> Fault:
    drawn = [branch.probability for branch in sketch.branches(node)]
    shown = listed([show(p, fraction=True) for p in drawn])
    said = f"{sketch.name(node)} has the probabilities {shown}."
    advice = "Count the ways in which each outcome can happen."
    all_equal = max(drawn) - min(drawn) <= ROUNDING
    equal_before_dots = set(drawn[:-1]) == {Fraction(1, len(branches))}
    if all_equal or equal_before_dots:
        coins = sorted(branch.probability for branch in branches) == TWO_COINS
        return Fault(node, "unweighted", f"{said} {THIRDS if coins else advice}")
    said += f" They do not all match their outcomes. {advice}"
    return Fault(node, "wrong-probability", said)


def unknown_labels(sketch: Tree, children: list[int], known: list[str]) -> list[Fault]:
    names = known if len(known) <= MAX_NAMES else [*known[:MAX_NAMES], "so on"]
    labels = listed([quote(sketch.label(child)) for child in children[:MAX_NAMES]])
    subject = f"label {labels} was" if len(children) == 1 else f"labels {labels} were"
    said = f"The {subject} not understood. The known names there are {listed(names)}."
    return [Fault(child, UNKNOWN, said) for child in children]


def same_outcome(sketch: Tree, twins: list[int]) -> Fault:
    labels = listed([quote(sketch.label(twin) or sketch.name(twin)) for twin in twins])
    said = f"At {sketch.name(sketch.parent(twins[0]))}, {labels} are the same outcome. {MERGE}"
    return Fault(twins[-1], "unmerged-outcomes", said)
