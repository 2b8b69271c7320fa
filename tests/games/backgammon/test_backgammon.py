import subprocess
import sys
from fractions import Fraction

import pytest
from games.backgammon.positions import position

import emm
from emm.games.backgammon import Backgammon, pip_lead


@pytest.mark.parametrize(("depth", "lead"), [(1, 7), (2, Fraction(-7, 6))])
def test_a_search_by_pips_counts_the_roll_and_then_the_average_reply(depth, lead):
    assert emm.search(Backgammon(roll=(3, 4)), depth, pip_lead).value == lead


def test_27_rolls_of_the_36_win_from_the_six_point():
    race = Backgammon(position=position({6: 1}, {24: 1}))
    assert emm.search(race).value == Fraction(400 * (27 - 9), 36)


def test_an_impossible_roll_is_refused():
    with pytest.raises(emm.TreeError, match="two numbers from 1 to 6"):
        Backgammon((0, 7))


def test_making_a_game_does_not_load_numpy():
    code = "import emm, sys; emm.games.Backgammon(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
