import pytest
from games.backgammon.positions import checkers, position, rolls, scattered
from hypothesis import given, settings
from hypothesis import strategies as st

import emm
from emm.games.backgammon import OPENING, Position, plays
from emm.games.backgammon.rules import OFF


def endings(own, other, dice):
    """The rules once more, with no short cuts: the pips used, and where the checkers end."""
    if not dice:
        return [(0, (own, other))]
    die, *rest = dice
    found = []
    for at in {25} if 25 in own else set(own):
        to = at - die
        moved = list(own)
        moved.remove(at)
        if to > 0 and other.count(25 - to) < 2:
            hit = sorted(25 if point == 25 - to else point for point in other)
            found += endings(tuple(sorted([*moved, to])), tuple(hit), rest)
        elif to <= 0 and max(own) <= 6 and (to == 0 or at == max(own)):
            found += endings(tuple(moved), other, rest)
    return [(pips + die, end) for pips, end in found] or [(0, (own, other))]


def check_against_brute_force(start, roll):
    orders = [roll * 2] if len(set(roll)) == 1 else [roll, roll[::-1]]
    every = [end for dice in orders for end in endings(*map(checkers, start), dice)]
    most = max(pips for pips, _ in every)
    found = plays(start, roll)
    ends = [tuple(map(checkers, play.position)) for play in found]
    assert sorted(ends) == sorted({end for pips, end in every if pips == most})
    assert len({play.label for play in found}) == len(found)


@settings(max_examples=6)
@given(st.data())
def test_each_legal_play_is_found_once_throughout_a_game(data):
    now = OPENING
    for _ in range(120):
        roll = data.draw(rolls)
        check_against_brute_force(now, roll)
        moved, other = data.draw(st.sampled_from(plays(now, roll))).position
        if moved[OFF] == 15:
            break
        now = Position(other, moved)


@settings(max_examples=200)
@given(scattered(most=10), rolls)
def test_each_legal_play_is_found_once_among_blocks_and_blots(start, roll):
    check_against_brute_force(start, roll)


@pytest.mark.parametrize(("roll", "count"), [((3, 4), 17), ((5, 6), 7)])
def test_an_opening_roll_has_its_known_number_of_plays(roll, count):
    assert len(plays(OPENING, roll)) == count


def test_the_opening_doubles_have_their_known_numbers_of_plays():
    assert [len(plays(OPENING, (n, n))) for n in range(1, 7)] == [42, 75, 73, 52, 4, 11]


def test_the_21_opening_rolls_have_447_plays():
    assert sum(len(plays(OPENING, roll)) for roll in emm.devices.rolls("2d6")) == 447


@pytest.mark.parametrize(
    ("start", "roll", "labels"),
    [
        (position({24: 1}, {13: 2}), (5, 6), ["24/18"]),
        (position({}, {19: 2, 22: 2}, (1, 0)), (3, 6), ["pass"]),
        (position({}, {22: 1}, (1, 0)), (3, 4), ["bar/18", "bar/22*/18"]),
        (position({2: 4}, {24: 1}), (6, 6), ["2/off(4)"]),
    ],
    ids=["only the larger die", "shut out", "a hit on the way", "four alike"],
)
def test_a_play_is_written_as_players_write_it(start, roll, labels):
    assert [play.label for play in plays(start, roll)] == labels


@pytest.mark.parametrize(
    ("mover", "opponent", "cause"),
    [({1: 16}, {}, "at most 15 checkers"), ({3: 1}, {3: 1}, "both sides are on point 3")],
)
def test_an_impossible_position_is_refused(mover, opponent, cause):
    with pytest.raises(emm.TreeError, match=cause):
        position(mover, opponent)
