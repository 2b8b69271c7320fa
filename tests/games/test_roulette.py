from fractions import Fraction

import pytest

import emm
from emm.games.roulette import bets


def test_every_bet_on_a_wheel_with_one_zero_loses_a_37th():
    assert set(map(emm.expectiminimax, bets(1).values())) == {Fraction(-1, 37)}


def test_with_two_zeros_five_numbers_loses_more_than_the_other_bets_19th():
    edges = {name: emm.expectiminimax(bet) for name, bet in bets(2).items()}
    assert edges == dict.fromkeys(edges, Fraction(-1, 19)) | {"five numbers": Fraction(-3, 38)}


def test_a_wheel_with_three_zeros_is_refused():
    with pytest.raises(emm.TreeError, match="zeros=1 or zeros=2"):
        bets(3)
