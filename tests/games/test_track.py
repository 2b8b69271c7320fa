import pytest

import emm
from emm.games import CandyLand, ChutesAndLadders, Life
from emm.games.track import Track


class Fork(Track):
    """The long way takes two more turns. The short way, at one spin in four, takes four."""

    last = "home"
    spins = emm.devices.spinner(range(4))

    def routes(self, square, spin):
        short = "home" if spin == 0 else "short"
        leads = {0: ["short", "long"], "long": ["near"], "near": ["home"], "short": [short]}
        return {to: to for to in leads[square]}


@pytest.mark.parametrize("track", [ChutesAndLadders, CandyLand, Life])
def test_expected_turns_is_the_mean_length(track):
    average = sum(turns * p for turns, p in track().lengths(1000).items())
    assert track().expected_turns() == pytest.approx(average, abs=1e-8)


def test_expected_turns_takes_the_quicker_fork():
    assert Fork().expected_turns() == pytest.approx(3)


def test_the_value_is_the_chance_of_a_game_that_is_short_enough():
    game = ChutesAndLadders(turns=30)
    assert emm.search(game).value == pytest.approx(sum(game.lengths(30).values()))
