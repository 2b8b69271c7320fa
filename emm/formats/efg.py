"""Gambit's extensive-game format. Player 1 is MAX."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from emm.errors import TreeError, check_size, quote
from emm.exact import number, show, spell
from emm.formats.rows import Row, assemble, check_length, tokens
from emm.game import Kind
from emm.gc_pause import gc_paused
from emm.trees.tree import Tree

TITLE = "Gambit .efg"
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]|[^\s{},"]+', re.DOTALL)
# Other programs tell actions apart by name, so a blank or repeated one is given its position.
_POSITION = "[#{}]"
Actions = list[tuple[str, str | None]]  # each label, with its probability
Payoffs = tuple[Fraction, ...]


def recognises(text: str) -> bool:
    return bool(re.match(r"\s*EFG\s+\d", text, re.IGNORECASE))


@gc_paused()
def loads(text: str) -> Tree:
    """Read a game of perfect information for one player, or for two with a constant sum."""
    check_length(text, r'(?<!\S)[cpt]\s*"')
    reader = _Reader(text)
    try:
        rows = list(reader.rows())
    except TreeError as error:
        raise TreeError(f"{reader.place}: {error}") from None
    uses = Counter(row.name for row in rows)
    for row in rows:
        row.name = row.name if uses[row.name] == 1 else ""  # Gambit's names need not be unique
    return assemble(rows)


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = tokens(_TOKEN, text)
        self.place, self.ahead = "line 1", next(self.tokens, ("line 1", ""))
        self.declared: dict[tuple[str, int], Any] = {}  # information sets and outcomes
        self.players = 0

    def take(self, what: str, pattern: str) -> str:
        place, token = self.ahead
        self.place = place or self.place
        if not re.fullmatch(pattern, token, re.DOTALL | re.IGNORECASE):
            found = quote(token) if token else "the end of the file"
            raise TreeError(f"expected {what}, but found {found}")
        self.ahead = next(self.tokens, ("", ""))
        return token

    def text(self) -> str:
        inside = self.take("text in quotes", '".*"')[1:-1]
        return re.sub(r'\\(["\\])|&#(\d\d);', lambda m: m[1] or chr(int(m[2])), inside)

    def integer(self) -> int:
        return int(self.take("a whole number", "[0-9]{1,18}"))

    def numeral(self) -> str:
        number(token := self.take("a number", r'[^"{}]+'))
        return token

    def braces(self) -> Iterator[int]:
        self.take("'{'", "{")
        count = 0
        while self.ahead[1] != "}":
            yield (count := count + 1)
        self.take("'}'", "}")

    def described(self) -> bool:
        """Skip the name of an information set or outcome, and say if its details follow."""
        if self.ahead[1].startswith('"'):
            self.text()
        return self.ahead[1] == "{"

    def recall(self, what: str, key: int, given: Any) -> Any:
        known = self.declared.setdefault((what, key), given)
        if known is None:
            raise TreeError(f"{what} {key} is used before it is described; give its details here")
        if given is not None and given != known:
            raise TreeError(f"{what} {key} differs from its first description; make them agree")
        return known

    def actions(self, chance: bool) -> Actions | None:
        if not self.described():
            return None
        return [
            (self.text().removesuffix(_POSITION.format(i)), self.numeral() if chance else None)
            for i in self.braces()
        ]

    def payoffs(self) -> Payoffs:
        outcome = self.integer()
        given = tuple(number(self.numeral()) for _ in self.braces()) if self.described() else None
        if given is not None and len(given) != self.players:
            raise TreeError(f"this outcome has {len(given)} payoffs; give one to each player")
        nothing = (Fraction(0),) * self.players
        found: Payoffs = self.recall("outcome", outcome, given) if outcome else nothing
        return found

    def node(self) -> tuple[str, str, Actions]:
        letter = self.take("a node: c, p or t", "[cpt]").lower()
        name = self.text()
        if letter == "t":
            return "leaf", name, []
        if letter == "c":
            return "chance", name, self.recall("chance set", self.integer(), self.actions(True))
        if not 1 <= (player := self.integer()) <= self.players:
            raise TreeError(f"there is no player {player}; check the list of players")
        what, key = f"player {player}'s information set", self.integer()
        if (what, key) in self.declared:
            raise TreeError(
                f"{what} {key} has more than one node, so the game has hidden information; "
                "expectiminimax needs players who can see the whole state"
            )
        return "max" if player == 1 else "min", name, self.recall(what, key, self.actions(False))

    def rows(self) -> Iterator[Row]:
        for word in "EFG", "2", "[RD]":
            self.take("a file that begins EFG 2 R", word)
        self.text()
        self.players = len([self.text() for _ in self.braces()])
        if self.players not in (1, 2):
            raise TreeError(f"the game has {self.players} players; expectiminimax needs one or two")
        self.described()  # the comment

        # The branches still to be read: parent, label, probability, payoffs so far, and level.
        waiting: list[tuple[int | None, str, str | None, Payoffs, int]]
        waiting, key, sums = (
            [(None, "", None, (Fraction(0),) * self.players, 0)],
            0,
            set[Fraction | int](),
        )
        while waiting:
            parent, label, probability, before, level = waiting.pop()
            check_size(levels=level)
            place, (kind, name, actions) = self.ahead[0], self.node()
            total = tuple(a + b for a, b in zip(before, self.payoffs()))
            if kind == "chance" and len(actions) == 1 and number(actions[0][1]) == 1:
                waiting.append(
                    (parent, label, probability, total, level)
                )  # nothing is left to chance
                continue
            key += 1
            yield Row(place, key, parent, kind, total[0], label, probability, name)
            waiting += [(key, action, p, total, level + 1) for action, p in reversed(actions)]
            if kind == "leaf" and self.players == 2 and len(sums := sums | {sum(total)}) > 1:
                raise TreeError(
                    f"the payoffs sum to {' and to '.join(map(show, sorted(sums)))} at different "
                    "leaves; expectiminimax needs a constant sum, as in a zero-sum game"
                )
        self.take("the end of the file, since the tree is complete", "")


def dumps(tree: Tree) -> str:
    """Write a zero-sum game for two players, in which each node is its own information set."""
    lines = ['EFG 2 R "" { "MAX" "MIN" }', '""', ""]
    counts = Counter[Kind]()
    for node in tree.walk():
        kind, name = tree.kind(node), _text(tree.given_name(node))
        counts[kind] += 1
        if kind is Kind.LEAF:
            value = tree.utility(node)
            lines.append(f't {name} {counts[kind]} "" {{ {spell(value)} {spell(-value)} }}')
            continue
        uses, actions = Counter(map(tree.label, tree.children(node))), []
        for position, child in enumerate(tree.children(node), 1):
            label, p = tree.label(child), tree.probability(child)
            plain = label and uses[label] == 1 and not label.endswith("]")
            actions.append(_text(label if plain else label + _POSITION.format(position)))
            actions += [] if p is None else [spell(p)]
        start = f"c {name}" if kind is Kind.CHANCE else f"p {name} {1 if kind is Kind.MAX else 2}"
        lines.append(f'{start} {counts[kind]} "{kind} {counts[kind]}" {{ {" ".join(actions)} }} 0')
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    """Quote a text. OpenSpiel cannot read Gambit's backslashes, so use character numbers."""
    return '"' + re.sub(r'["\\\n\r\0-\10]|&(?=#)', lambda m: f"&#{ord(m[0]):02};", text) + '"'


WRITERS = {".efg": dumps}
