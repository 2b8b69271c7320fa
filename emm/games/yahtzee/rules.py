"""Solitaire Yahtzee, with the upper bonus, the extra-Yahtzee bonus and the forced joker."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from emm.devices import rolls
from emm.errors import TreeError, quote
from emm.game import Branch, Kind

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = ("three of a kind", "four of a kind", "full house", "small straight", "large straight")
BOXES = (*UPPER, *LOWER, "yahtzee", "chance")
TARGET, UPPER_BONUS, EXTRA_YAHTZEE = 63, 35, 100
Dice = tuple[int, ...]
throws = cache(lambda count: rolls(f"{count}d6"))


class Card(NamedTuple):
    """All that matters about a scorecard for the turns to come."""

    open: tuple[str, ...] = BOXES
    upper: int = 0  # the upper section's total, up to 63
    fifty: bool = False  # whether the Yahtzee box holds 50


def scorecard(open: Iterable[str] = BOXES, upper: int = 0, fifty: bool = False) -> Card:
    """A card with these boxes still open, this upper total, and perhaps 50 in the Yahtzee box.

    >>> scorecard(["Chance", "sixes"], upper=45)
    Card(open=('sixes', 'chance'), upper=45, fifty=False)
    """
    names = {str(name).strip().lower() for name in ([open] if isinstance(open, str) else open)}
    if unknown := sorted(names - set(BOXES)):
        raise TreeError(f"there is no box {quote(unknown[0])}; choose from {', '.join(BOXES)}")
    card = Card(tuple(box for box in BOXES if box in names), min(upper, TARGET), bool(fifty))
    if card.upper not in upper_totals(card.open):
        raise TreeError(f"the upper boxes that are filled cannot total {upper}; check them")
    if fifty and "yahtzee" in names:
        raise TreeError("the Yahtzee box cannot be open and hold 50")
    return card


def upper_totals(open: Sequence[str]) -> set[int]:
    """The totals that the filled upper boxes could have."""
    totals = {0}
    for face, box in enumerate(UPPER, 1):
        if box not in open:
            totals = {min(total + face * n, TARGET) for total in totals for n in range(6)}
    return totals


@cache
def points(box: str, dice: Dice, joker: bool = False) -> int:
    """What the dice score in a box."""
    if box in UPPER:
        return sum(die for die in dice if die == UPPER.index(box) + 1)
    counts, faces = sorted(map(dice.count, set(dice))), "".join(map(str, sorted(set(dice))))
    return {
        "three of a kind": sum(dice) * (counts[-1] >= 3),
        "four of a kind": sum(dice) * (counts[-1] >= 4),
        "full house": 25 * (joker or counts == [2, 3]),
        "small straight": 30 * (joker or any(run in faces for run in ("1234", "2345", "3456"))),
        "large straight": 40 * (joker or faces in ("12345", "23456")),
        "yahtzee": 50 * (counts == [5]),
        "chance": sum(dice),
    }[box]


def choices(open: Sequence[str], dice: Dice) -> dict[str, int]:
    """The boxes that the dice may go in, with their points. A second Yahtzee is a joker."""
    joker = dice[0] == dice[-1] and "yahtzee" not in open
    if joker:
        own = [box for box in open if box == UPPER[dice[0] - 1]]
        open = own or [box for box in open if box not in UPPER] or open
    return {box: points(box, dice, joker) for box in open}


def fill(card: Card, box: str, dice: Dice, scored: int) -> tuple[Card, int]:
    """The card with `scored` put in one more box, and all the points that this earns."""
    upper = min(card.upper + scored * (box in UPPER), TARGET)
    bonus = UPPER_BONUS * (card.upper < TARGET <= upper)
    bonus += EXTRA_YAHTZEE * (card.fifty and dice[0] == dice[-1])
    fifty = card.fifty or (box == "yahtzee" and scored > 0)
    return Card(tuple(name for name in card.open if name != box), upper, fifty), scored + bonus


class Hand(NamedTuple):
    """A state. With fewer than five dice, the others are about to be rolled."""

    card: Card
    score: int = 0
    dice: Dice = ()
    rolls_left: int = 3


class Rules:
    """The rest of a solitaire game from `card`. The utility is the points scored from here on."""

    def __init__(self, card: Card | None = None) -> None:
        self.start = Hand(card or Card())

    def kind(self, state: Hand) -> Kind:
        return (
            Kind.LEAF if not state.card.open else Kind.MAX if len(state.dice) == 5 else Kind.CHANCE
        )

    def branches(self, state: Hand) -> list[Branch]:
        card, score, dice, rolls_left = state
        if len(dice) < 5:
            return [
                Branch(spell(new), Hand(card, score, tuple(sorted(dice + new)), rolls_left - 1), p)
                for new, p in throws(5 - len(dice)).items()
            ]
        filled = {box: fill(card, box, dice, n) for box, n in choices(card.open, dice).items()}
        moves = [Branch(f"score {box}", Hand(to, score + won)) for box, (to, won) in filled.items()]
        keeps = {kept: None for n in range(5) for kept in combinations(dice, n) if rolls_left}
        return moves + [Branch(f"keep {spell(k)}", Hand(card, score, k, rolls_left)) for k in keeps]

    def utility(self, state: Hand) -> int:
        return state.score


def spell(dice: Dice) -> str:
    return " ".join(map(str, dice)) or "none"
