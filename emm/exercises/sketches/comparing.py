"""Walking a sketch and a game's rules side by side, to find where they differ."""

from collections import Counter
from typing import NamedTuple

from emm.algorithms.checked import Checked, unhashable
from emm.exact import number
from emm.exercises.sketches import fault
from emm.exercises.sketches.fault import UNKNOWN, Fault
from emm.exercises.sketches.outcomes import means_the_rest, outcome
from emm.exercises.sketches.pairing import pair
from emm.game import Branch, Game, Kind, State
from emm.trees.tree import Tree

FEW = 6  # a node with this many branches or fewer must be drawn whole at least once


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


def in_full(game: Game) -> Game:
    """The rules that a sketch follows, which may go on past where the game is cut short."""
    return getattr(game, "in_full", game)


def faults(sketch: Tree, game: Game, depth: int = 2) -> list[Fault]:
    """Every fault of a sketch, each with the node that it concerns. A right sketch has none."""
    rules = in_full(game)
    aliases = getattr(rules, "aliases", getattr(game, "aliases", {}))
    match = _Comparison(sketch, Checked(rules), aliases).match(sketch.start, rules.start, depth)
    if match.faults:
        return list(match.faults)
    if not match.deep:
        return [fault.too_shallow(sketch, depth)]
    narrow = [node for node in match.partial if _level(sketch, node) not in match.whole]
    return [fault.too_narrow(node) for node in sorted(narrow)]


def _level(sketch: Tree, node: int) -> int:
    return len(list(sketch.ancestors(node)))


def _faulty(*found: Fault) -> Match:
    return Match(found)


class _Comparison:
    def __init__(self, sketch: Tree, game: Checked, aliases: dict[object, str]) -> None:
        self.sketch, self.game = sketch, game
        self.aliases = {str(name): pattern for name, pattern in aliases.items()}
        self.matches: dict[tuple[int, State, int], Match] = {}  # pairing asks for each many times

    def match(self, node: int, state: State, depth: int) -> Match:
        """How the sketch from `node` down compares with the rules from `state` on."""
        key = node, state, depth
        try:
            is_new = key not in self.matches
        except TypeError:
            raise unhashable(state) from None
        if is_new:
            self.matches[key] = self.match_node(node, state, depth)
        return self.matches[key]

    def match_node(self, node: int, state: State, depth: int) -> Match:
        sketch, kind = self.sketch, self.game.kind(state)
        if sketch.kind(node) is Kind.LEAF:
            done = depth <= 0 or kind is Kind.LEAF
            if done or sketch.payoff(node) == "...":
                return Match(deep=done)
            return _faulty(fault.ends_early(sketch, node, kind))
        if sketch.kind(node) is not kind:
            return _faulty(fault.wrong_kind(sketch, node, kind))

        branches = self.game.branches(state)
        children = list(sketch.children(node))
        dots = [c for c in children if sketch.payoff(c) == "..." and not sketch.label(c)]
        if dots and len(children) < len(branches):
            children.remove(dots[-1])  # these dots stand for all the other branches
            result = Match(partial=frozenset([node] if len(branches) <= FEW else []))
        elif len(children) == len(branches):
            result = Match(whole=frozenset([_level(sketch, node)]))
        else:
            return _faulty(fault.wrong_count(sketch, node, len(branches)))

        named: dict[int, str] = {}
        if kind is Kind.CHANCE:
            known = [str(branch.label) for branch in branches]
            named = self.named(children, known)
            mislabelled = self.unknown(children, named, known) or self.repeated(named, known)
            if mislabelled:
                return _faulty(*mislabelled)
        below = depth if kind is Kind.CHANCE else depth - 1
        pairs = self.pairs(children, branches, named, below)
        if not all(self.same_probability(child, branch) for child, branch in pairs):
            result |= _faulty(fault.wrong_probability(sketch, node, branches))
        for child, branch in pairs:
            result |= self.match(child, branch.state, below)
        return result

    def named(self, children: list[int], known: list[str]) -> dict[int, str]:
        """The outcome that each child names, by its label or else by the name it was given."""
        named = {}
        for child in children:
            label = self.sketch.label(child) or self.sketch.given_name(child)
            name = outcome(label, known, self.aliases) if label else None
            if name is not None:
                named[child] = name
        return named

    def unknown(self, children: list[int], named: dict[int, str], known: list[str]) -> list[Fault]:
        """A fault for each label that names no outcome."""
        unnamed = [child for child in children if child not in named]
        if len(unnamed) == 1 and means_the_rest(self.sketch.label(unnamed[0])):
            return []
        labelled = [child for child in unnamed if self.sketch.label(child)]
        return fault.unknown_labels(self.sketch, labelled, known)

    def repeated(self, named: dict[int, str], known: list[str]) -> list[Fault]:
        """A fault for each outcome that is named more often than the rules have it."""
        found = []
        for name in Counter(named.values()) - Counter(known):
            twins = [child for child in named if named[child] == name]
            found.append(fault.same_outcome(self.sketch, twins))
        return found

    def pairs(
        self, children: list[int], branches: list[Branch], named: dict[int, str], depth: int
    ) -> list[tuple[int, Branch]]:
        """Each child, with the branch that is kindest to it."""

        def below(child: int, branch: Branch) -> tuple[Fault, ...]:
            return self.match(child, branch.state, depth).faults

        def faultless(child: int, branch: Branch) -> bool:
            return self.same_probability(child, branch) and not below(child, branch)

        def plausible(child: int, branch: Branch) -> bool:
            if not self.same_probability(child, branch):
                return False
            return all(found.name == UNKNOWN for found in below(child, branch))

        def on_its_way(child: int, branch: Branch) -> bool:
            if not self.same_probability(child, branch):
                return False
            return all(found.to_do or found.name == UNKNOWN for found in below(child, branch))

        def same_kind(child: int, branch: Branch) -> bool:
            alike = self.sketch.kind(child) == self.game.kind(branch.state)
            return alike and self.same_probability(child, branch)

        sound = [faultless, plausible, on_its_way]
        return pair(children, branches, named, sound, unsound=[same_kind, self.same_probability])

    def same_probability(self, child: int, branch: Branch) -> bool:
        drawn = self.sketch.probability(child)
        return drawn is None or drawn == number(branch.probability)
