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


def over(hosted):
    playing = hosted.session.activity
    return playing.game.kind(playing.moment.state) is Kind.LEAF


def test_the_mouse_spins(host):
    hosted = host(emm.play(GAMES["chutes"], seed=2))
    hosted["Spin"].click()
    hosted.says("You spin")


def test_a_touch_moves_a_pawn(host):
    hosted = host(emm.play(games.Race(), seed=2), width=390)
    hosted["Roll"].tap()
    pawn = hosted.page.get_by_label("Move from 0")
    assert min(pawn.bounding_box()[side] for side in ("width", "height")) >= 24
    pawn.tap()
    hosted.says("You move from the start")


@pytest.mark.parametrize("name", ["life", "race"])
def test_the_keyboard_plays_a_whole_game(host, name):
    hosted = host(emm.play(GAMES[name], seed=2))
    for _ in range(3):
        hosted.page.keyboard.press("Tab")
        if hosted.page.evaluate("document.activeElement.matches('.emm-primary')"):
            break
    for _ in range(20):
        if not over(hosted):
            hosted.page.keyboard.press("Enter")
            hosted.page.wait_for_timeout(50)
            hosted.settle()
    assert over(hosted)


@pytest.mark.parametrize("name", GAMES)
def test_no_axe_violation(host, violations, name):
    hosted = host(emm.play(GAMES[name]), width=390, dark=name in ("candy", "race", "cards"))
    assert violations(hosted.page, "main") == []
