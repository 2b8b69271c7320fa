"""The track games, the duel and the card game, played in a browser."""

import pytest

import emm
from emm import Kind, games

GAMES = {
    "chutes": games.ChutesAndLadders(6),
    "candy": games.CandyLand(6),
    "life": games.Life(),
    "race": games.Race(home=5),
    "duel": games.Duel(8),
    "cards": games.FaceUp(),
}


def test_the_mouse_spins(host):
    hosted = host(emm.play(GAMES["chutes"], seed=2))
    hosted.click("Spin")
    hosted.says("You spin")


def test_a_touch_moves_a_pawn(host):
    hosted = host(emm.play(games.Race(), seed=2), width=390)
    hosted.tap("Roll")
    hosted.page.get_by_label("Move from 0").tap()
    hosted.says("You move from the start")


def test_on_a_phone_a_pawn_is_24_pixels(host):
    hosted = host(emm.play(games.Race(), seed=2), width=390)
    hosted.tap("Roll")
    assert hosted.smallest_target >= 24


def is_over(hosted):
    playing = hosted.session.activity
    return playing.game.kind(playing.moment.state) is Kind.LEAF


@pytest.mark.parametrize("name", ["life", "race"])
def test_the_keyboard_plays_a_whole_game(host, name):
    hosted = host(emm.play(GAMES[name], seed=2))
    for _ in range(3):
        hosted.press("Tab")
        if hosted.page.evaluate("document.activeElement.matches('.emm-primary')"):
            break
    for _ in range(20):
        if not is_over(hosted):
            hosted.press("Enter")
    assert is_over(hosted)


@pytest.mark.parametrize("name", GAMES)
def test_a_board_is_accessible(host, violations, name, dark):
    hosted = host(emm.play(GAMES[name]), width=390, dark=dark)
    assert violations(hosted.page, "main") == []
