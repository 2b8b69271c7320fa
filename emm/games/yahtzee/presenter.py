"""Yahtzee as the student plays it: tick dice to keep, or choose a box and then confirm it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from emm.figures.figure import Figure
from emm.game import Branch, Kind, Value
from emm.games.presenter import TOSS, Moment, Pick, Presenter
from emm.games.yahtzee import rules
from emm.games.yahtzee.rules import EXTRA_YAHTZEE, TARGET, UPPER, UPPER_BONUS, Dice, Hand, spell
from emm.games.yahtzee.sheet import Sheet, picture, title
from emm.prose import counted


class Draft(NamedTuple):
    kept: frozenset[int] = frozenset()  # the places of the ticked dice
    box: str | None = None  # chosen, but not yet confirmed


class YahtzeePresenter(Presenter):
    toss = "Roll the dice"

    def picture(self, moment: Moment) -> Figure:
        hand, kept = moment.state, _draft(moment).kept
        if hand.card.open:
            roll = _reroll_label(hand, kept) if hand.dice else self.toss
        else:  # the game is over, and its last dice stay on the table
            roll = ""
            hand = hand._replace(dice=_dice_before(moment))
        return picture(hand, self.sheet(moment), _offers(moment.state), kept, roll)

    def sheet(self, moment: Moment) -> Sheet:
        scored = [(hand, _box(move)) for hand, move in moment.past if _box(move)]
        written = {name: _offers(hand)[name] for hand, name in scored}
        before = self.game.start.card.upper
        upper = before + sum(written.get(name, 0) for name in UPPER)
        bonus = UPPER_BONUS if upper >= TARGET else 0
        extra = sum(EXTRA_YAHTZEE for hand, _ in scored if _is_extra(hand))
        return Sheet(written, upper, bonus if before < TARGET else None, extra)

    def position(self, moment: Moment) -> str:
        hand = moment.state
        if not hand.card.open:
            return "The card is full."
        boxes = counted(len(hand.card.open), "box", "boxes")
        score = f"Your score is {hand.score}, with {boxes} open."
        if len(hand.dice) < 5:
            return score
        left = counted(hand.rolls_left, "roll") if hand.rolls_left else "no rolls"
        return f"{score} The dice show {spell(hand.dice)}, with {left} left."

    def cue(self, moment: Moment) -> str:
        hand = moment.state
        if len(hand.dice) < 5:
            return "Roll to begin."
        cue = "Tick dice to keep, or choose a box." if hand.rolls_left else "Choose a box."
        if _is_extra(hand):
            cue += f" An extra Yahtzee earns {EXTRA_YAHTZEE} more."
        if len(_offers(hand)) < len(hand.card.open):
            forced = list(_offers(hand))[0]
            cue += f" As a joker, it must go in {forced if forced in UPPER else 'a lower box'}."
        return cue

    def result(self, state: Hand) -> str:
        return f"Your final score is {state.score}."

    def picks(self, moment: Moment, moves: Sequence[Branch]) -> list[Pick]:
        hand, draft = moment.state, _draft(moment)
        places = {move.label: place for place, move in enumerate(moves)}
        picks = list(_keeping(hand, draft, places)) if hand.rolls_left else []
        return [*picks, *_scoring(hand, draft, places)]

    def narrate(self, state: Hand, branch: Branch) -> str:
        if self.game.kind(state) is Kind.CHANCE:
            verb = "open a turn with" if state.rolls_left == 3 else "roll"
            return f"You {verb} {branch.label}."
        name = _box(branch)
        if not name:
            return f"You {branch.label}."
        said = [f"You score {_offers(state)[name]} in {title(name)}."]
        if state.card.upper < TARGET <= branch.state.card.upper:
            said.append(f"That wins the upper bonus of {UPPER_BONUS}.")
        if _is_extra(state):
            said.append(f"The extra Yahtzee earns {EXTRA_YAHTZEE}.")
        return " ".join(said)

    def brief(self, value: Value) -> str:
        return f"{float(value):.2f}"

    def worth(self, value: Value) -> str:
        return f"an expected final score of {self.brief(value)}"


def _keeping(hand: Hand, draft: Draft, places: dict[str, int]) -> Iterator[Pick]:
    """A checkbox on each die, and the button that rerolls the others."""
    for place, face in enumerate(hand.dice):
        label = f"Keep die {place + 1}, a {face}"
        yield Pick(label, place, draft=Draft(draft.kept ^ {place}), ticked=place in draft.kept)
    kept = tuple(hand.dice[place] for place in sorted(draft.kept))
    move = places.get(f"keep {spell(kept)}")
    primary = bool(kept) and not draft.box
    label = _reroll_label(hand, draft.kept)
    yield Pick(label, TOSS, move, enabled=move is not None, primary=primary)


def _scoring(hand: Hand, draft: Draft, places: dict[str, int]) -> Iterator[Pick]:
    """A checkbox on each box, which spends nothing, and the one button that does."""
    offers = _offers(hand)
    for name, points in offers.items():
        chosen = name == draft.box
        label = f"{name.capitalize()}, for {points}"
        yield Pick(label, name, draft=draft._replace(box=None if chosen else name), ticked=chosen)
    if draft.box:
        label = f"Score {offers[draft.box]} in {title(draft.box)}"
        yield Pick(label, move=places[f"score {draft.box}"], primary=True)
    else:
        yield Pick("Choose a box to score", enabled=False)


def _draft(moment: Moment) -> Draft:
    """Until the student changes it, the dice kept from the last roll stay ticked."""
    if isinstance(moment.draft, Draft):
        return moment.draft
    if moment.state.rolls_left not in (1, 2):
        return Draft()
    held = list(_dice_before(moment))
    kept = set()
    for place, face in enumerate(moment.state.dice):
        if face in held:
            held.remove(face)
            kept.add(place)
    return Draft(frozenset(kept))


def _dice_before(moment: Moment) -> Dice:
    """The dice as they were one step ago."""
    if not moment.past:
        return ()
    before, _ = moment.past[-1]
    return tuple(before.dice)


def _reroll_label(hand: Hand, kept: frozenset[int]) -> str:
    if not hand.rolls_left:
        return "No rolls left"
    return f"Reroll {counted(5 - len(kept), 'die', 'dice')}" if len(kept) < 5 else "All five kept"


def _offers(hand: Hand) -> dict[str, int]:
    """What the dice would score in each box that may take them."""
    return rules.choices(hand.card.open, hand.dice) if len(hand.dice) == 5 else {}


def _box(move: Branch) -> str:
    """The box that a move fills; empty if it fills none."""
    return move.label.removeprefix("score ") if move.label.startswith("score ") else ""


def _is_extra(hand: Hand) -> bool:
    return hand.card.fifty and rules.is_yahtzee(hand.dice)
