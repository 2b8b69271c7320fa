"""Where a sketch departs from a game's rules."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from emm.algorithms.checked import Checked
from emm.errors import quote
from emm.exact import number, show
from emm.exercises.mistakes import THIRDS, TWO_COINS
from emm.exercises.sketches.outcomes import means_the_rest, outcome
from emm.game import Branch, Game, Kind, State
from emm.prose import TITLES, counted, listed
from emm.trees.tree import Tree

FEW = 6  # a node with this many branches or fewer must be drawn whole at least once
MAX_NAMES = 12  # to list in a message
ROUNDING = Fraction(1, 100)  # 0.33, 0.33 and 0.34 are meant to be equal
UNKNOWN = "unknown-label"  # not a mistake: the sketch may be right, but cannot be marked
MERGE = "Outcomes that look alike, as HT and TH do, share a branch: add their probabilities."

WHO_ACTS = "Who acts here: MAX, MIN or chance?"
MORE_BRANCHES = "More can happen here. Add a branch."


class Fault(NamedTuple):
    node: int  # of the sketch
    name: str
    message: str
    to_do: str = ""  # if drawing more would mend it: what to do, without giving the answer away


class Match(NamedTuple):
    """How a part of the sketch compares with the rules."""

    faults: tuple[Fault, ...] = ()
    whole: frozenset[int] = frozenset()  # the levels at which a node has all of its branches
    partial: frozenset[int] = frozenset()  # the nodes that have few branches, but not all drawn
    deep: bool = False  # whether some path goes as far as was asked

    def __or__(self, other: "Match") -> "Match":
        return Match(
            self.faults + other.faults,
            self.whole | other.whole,
            self.partial | other.partial,
            self.deep or other.deep,
        )


def faults(sketch: Tree, game: Game, depth: int = 2) -> list[Fault]:
    """Every fault of a sketch, each with the node that it concerns. A right sketch has none."""
    rules = getattr(game, "in_full", game)
    aliases = getattr(rules, "aliases", getattr(game, "aliases", {}))
    match = _Comparison(sketch, Checked(rules), aliases).match(sketch.start, rules.start, depth)
    if match.faults:
        return list(match.faults)
    if not match.deep:
        said = f"Follow at least one path through {counted(depth, 'move')}."
        return [Fault(sketch.start, "unfinished", said, said)]
    said = (
        "On each level, give one node all its branches, with any probabilities. "
        "Dots can stand for what lies below them."
    )
    short = [node for node in sorted(match.partial) if _level(sketch, node) not in match.whole]
    return [Fault(node, "unfinished", said, said) for node in short]


def _level(sketch: Tree, node: int) -> int:
    return len(list(sketch.ancestors(node)))


def _faulty(node: int, name: str, message: str, to_do: str = "") -> Match:
    return Match((Fault(node, name, message, to_do),))


class _Comparison:
    def __init__(self, sketch: Tree, game: Checked, aliases: dict[object, str]) -> None:
        self.sketch, self.game = sketch, game
        self.aliases = {str(name): pattern for name, pattern in aliases.items()}
        self.match = cache(self._match)

    def _match(self, node: int, state: State, depth: int) -> Match:
        sketch, kind = self.sketch, self.game.kind(state)
        drawn, name = sketch.kind(node), sketch.name(node)
        if drawn is Kind.LEAF:
            done = depth <= 0 or kind is Kind.LEAF
            if done or sketch.payoff(node) == "...":
                return Match(deep=done)
            said = f"The game is not over at the leaf {name}: a {TITLES[kind]} node comes next."
            return _faulty(node, "unfinished", said, WHO_ACTS)
        if drawn is not kind:
            return _faulty(node, *_wrong_kind(name, drawn, kind))

        branches, children = self.game.branches(state), list(sketch.children(node))
        dots = [c for c in children if sketch.payoff(c) == "..." and not sketch.label(c)]
        if dots and len(children) < len(branches):
            children.remove(dots[-1])  # these dots stand for all the other branches
            result = Match(partial=frozenset([node] if len(branches) <= FEW else []))
        elif len(children) == len(branches):
            result = Match(whole=frozenset([_level(sketch, node)]))
        else:
            to_do = MORE_BRANCHES if len(children) < len(branches) else ""
            return _faulty(node, *_wrong_count(name, kind, len(children), branches), to_do)

        named: dict[int, str] = {}
        if kind is Kind.CHANCE:
            known = [str(branch.label) for branch in branches]
            named = self.named(children, known)
            if unsound := self.unknown(children, named, known) or self.repeated(named, known):
                return Match(unsound)
        below = depth if kind is Kind.CHANCE else depth - 1
        pairs = self.pair(children, branches, named, below)
        if not all(self.same_probability(child, branch) for child, branch in pairs):
            result |= _faulty(node, *_wrong_probability(sketch, node, branches))
        for child, branch in pairs:
            result |= self.match(child, branch.state, below)
        return result

    def named(self, children: list[int], known: list[str]) -> dict[int, str]:
        """The outcome that each child names, by its label or else by the name it was given."""
        labels = {c: self.sketch.label(c) or self.sketch.given_name(c) for c in children}
        found = {c: outcome(label, known, self.aliases) for c, label in labels.items() if label}
        return {child: name for child, name in found.items() if name is not None}

    def unknown(
        self, children: list[int], named: dict[int, str], known: list[str]
    ) -> tuple[Fault, ...]:
        unnamed = [child for child in children if child not in named]
        if len(unnamed) == 1 and means_the_rest(self.sketch.label(unnamed[0])):
            return ()
        names = known if len(known) <= MAX_NAMES else [*known[:MAX_NAMES], "so on"]
        labelled = [child for child in unnamed if self.sketch.label(child)]
        labels = listed([quote(self.sketch.label(child)) for child in labelled[:MAX_NAMES]])
        subject = f"label {labels} was" if len(labelled) == 1 else f"labels {labels} were"
        said = f"The {subject} not understood. The known names there are {listed(names)}."
        return tuple(Fault(child, UNKNOWN, said) for child in labelled)

    def repeated(self, named: dict[int, str], known: list[str]) -> tuple[Fault, ...]:
        found = []
        for name in Counter(named.values()) - Counter(known):
            twins = [child for child in named if named[child] == name]
            labels = listed([quote(self.sketch.label(c) or self.sketch.name(c)) for c in twins])
            parent = self.sketch.name(self.sketch.parent(twins[0]))
            said = f"At {parent}, {labels} are the same outcome. {MERGE}"
            found.append(Fault(twins[-1], "unmerged-outcomes", said))
        return tuple(found)

    def pair(
        self, children: list[int], branches: list[Branch], named: dict[int, str], depth: int
    ) -> list[tuple[int, Branch]]:
        """Give each child the outcome that it names; give the others the branches that fit best."""

        def faultless(child: int, branch: Branch) -> bool:
            return plausible(child, branch) and not self.match(child, branch.state, depth).faults

        def plausible(child: int, branch: Branch) -> bool:
            if not self.same_probability(child, branch):
                return False
            return all(f.name == UNKNOWN for f in self.match(child, branch.state, depth).faults)

        def on_its_way(child: int, branch: Branch) -> bool:
            if not self.same_probability(child, branch):
                return False
            found = self.match(child, branch.state, depth).faults
            return all(fault.to_do or fault.name == UNKNOWN for fault in found)

        def same_kind(child: int, branch: Branch) -> bool:
            alike = self.sketch.kind(child) == self.game.kind(branch.state)
            return alike and self.same_probability(child, branch)

        sound = [faultless, plausible, on_its_way]
        tests = [*sound, same_kind, self.same_probability, lambda child, branch: True]
        free = dict(enumerate(branches))
        pairs: dict[int, Branch] = {}
        for group in list(named), [child for child in children if child not in named]:
            # Dots fit anywhere, and must not take the one branch that a sibling needs.
            matchings = (_matching(group, free, named, fits) for fits in sound)
            for child, place in next((m for m in matchings if len(m) == len(group)), []):
                pairs[child] = free.pop(place)
            for fits in tests:
                waiting = [child for child in group if child not in pairs]
                for child, place in _matching(waiting, free, named, fits):
                    pairs[child] = free.pop(place)
        return [(child, pairs[child]) for child in children]

    def same_probability(self, child: int, branch: Branch) -> bool:
        drawn = self.sketch.probability(child)
        return drawn is None or drawn == number(branch.probability)


def _matching(
    children: list[int],
    branches: dict[int, Branch],
    named: dict[int, str],
    fits: Callable[[int, Branch], bool],
) -> list[tuple[int, int]]:
    """As many children as can be, each with the place of a branch that it fits and may name."""
    if not children:
        return []
    import networkx as nx

    graph: nx.Graph[tuple[str, int]] = nx.Graph()
    for child in children:
        for place, branch in branches.items():
            if named.get(child) in (None, str(branch.label)) and fits(child, branch):
                graph.add_edge(("child", child), ("place", place))
    ends = [dict(edge) for edge in nx.max_weight_matching(graph)]
    return [(end["child"], end["place"]) for end in ends]


def _wrong_kind(name: str, drawn: Kind, kind: Kind) -> tuple[str, str]:
    if kind is Kind.LEAF:
        return "past-the-end", f"The game is over at {name}, so it should be a leaf."
    if kind is Kind.CHANCE:
        said = f"At {name} nobody chooses: chance acts first. A layer of chance nodes is missing."
        return "missing-chance", said
    if drawn is Kind.CHANCE:
        return "extra-chance", f"{name} is a chance node, but here {kind.name} chooses a move."
    said = f"{name} is a {drawn.name} node, but it is {kind.name}'s turn. Chance is nobody's turn."
    return "wrong-player", said


def _wrong_count(name: str, kind: Kind, count: int, branches: list[Branch]) -> tuple[str, str]:
    if kind is not Kind.CHANCE:
        said = f"but the rules give {kind.name} {len(branches)}."
        return "wrong-move-count", f"{name} has {counted(count, 'move')}, {said}"
    said = (
        f"{name} has {counted(count, 'outcome')}, but the players can tell {len(branches)} apart."
    )
    if count < len(branches):
        return "dropped-outcome", said
    return "unmerged-outcomes", f"{said} {MERGE}"


def _wrong_probability(sketch: Tree, node: int, branches: list[Branch]) -> tuple[str, str]:
    drawn = [branch.probability for branch in sketch.branches(node)]
    shown = listed([show(p, fraction=True) for p in drawn])
    said = f"{sketch.name(node)} has the probabilities {shown}."
    advice = "Count the ways in which each outcome can happen."
    if max(drawn) - min(drawn) <= ROUNDING or set(drawn[:-1]) == {Fraction(1, len(branches))}:
        coins = sorted(branch.probability for branch in branches) == TWO_COINS
        return "unweighted", f"{said} {THIRDS if coins else advice}"
    return "wrong-probability", f"{said} They do not all match their outcomes. {advice}"
