from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product

import pytest

from emm import TreeError, devices


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: F(n, counts.total()) for outcome, n in counts.items()}


def test_totals_of_dice_agree_with_counting():
    faces = product(range(1, 7), range(1, 7), range(1, 5))
    assert devices.dice(" 2D6 - d4 + 3") == shares(a + b - c + 3 for a, b, c in faces)


def test_two_dice_have_21_rolls():
    assert Counter(devices.rolls("2d6").values()) == {F(1, 18): 15, F(1, 36): 6}


def test_hands_from_a_deck_agree_with_counting():
    assert devices.deck("AAAKKQ", 3) == shares(combinations("AAAKKQ", 3))


@pytest.mark.parametrize("spec", ["", "d", "0d6", "2d0", "2d6+", "7", "999999d999999", "2d 6 6"])
def test_bad_dice_are_refused(spec):
    with pytest.raises(TreeError):
        devices.dice(spec)


@pytest.mark.parametrize(
    ("device", "arguments", "cause"),
    [
        (devices.coins, [10**9], "too many ways"),
        (devices.spinner, [[]], "empty"),
        (devices.spinner, [{"a": -1, "b": 2}], "count of 'a'"),
        (devices.deck, ["AK", 3], "cannot draw 3"),
        (devices.rolls, ["2d6+3"], "one kind of die"),
        (devices.rolls, ["d6+d4"], "one kind of die"),
    ],
)
def test_an_impossible_device_is_refused(device, arguments, cause):
    with pytest.raises(TreeError, match=cause):
        device(*arguments)
