"""Each game's words and picture, checked against its rules over whole games."""

import random
import re

import pytest

from emm import Kind, games
from emm.figures.scene import Text
from emm.games.candy_land import COLOURS
from emm.games.chutes import CHUTES, LADDERS
from emm.games.life import ROADS
from emm.games.presenter import Moment
from emm.games.race import CARDS, Pawns

GAMES = {
    "chutes": games.ChutesAndLadders(45),
    "candy": games.CandyLand(8),
    "life": games.Life(),
    "race": games.Race(),
    "sorry": games.Race(CARDS),
    "duel": games.Duel(),
    "cards": games.FaceUp(),
}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def played(game, seed):
    """Each state of a random game, with the branch taken from it."""
    rng, state, past = random.Random(seed), game.start, []
    while game.kind(state) is not Kind.LEAF:
        past.append((state, rng.choice(game.branches(state))))
        state = past[-1][1].state
    return past


def narrated(game, seeds=30):
    for seed in range(seeds):
        for state, branch in played(game, seed):
            yield state, branch, game.presenter().narrate(state, branch)


def moments(game, seed):
    past = played(game, seed)
    yield Moment(game.start)
    for i, (_, branch) in enumerate(past, 1):
        yield Moment(branch.state, past[:i])


def texts(game, moment):
    items = game.presenter().picture(moment).scene.items
    return [item for item in items if isinstance(item, Text)]


@every_game
def test_no_words_show_a_raw_state(game):
    presenter = game.presenter()
    words = [said for *_, said in narrated(game, 5)]
    words += [presenter.position(moment) for seed in range(5) for moment in moments(game, seed)]
    assert [said for said in words if re.search(r"[()\[\]]|None|Kind", said)] == []


@every_game
def test_the_last_words_name_the_winner(game):
    for seed in range(30):
        state, branch = played(game, seed)[-1]
        said = game.presenter().narrate(state, branch)
        assert ("You win" in said) == (game.utility(branch.state) == 1)
        assert re.search("You win|MIN wins|a tie|out of turns", said)


@every_game
def test_all_writing_stays_inside_the_picture(game):
    for moment in moments(game, 0):
        scene = game.presenter().picture(moment).scene
        assert all(0 < t.x < scene.width and 0 < t.y < scene.height for t in texts(game, moment))


def test_chutes_ladders_and_overshoots_are_told():
    game = GAMES["chutes"]
    for square in {*range(100)} - {*LADDERS, *CHUTES}:
        state = game.start._replace(square=square)
        for spin, branch in enumerate(game.branches(state), 1):
            said = game.presenter().narrate(state, branch)
            assert ("ladder" in said) == (square + spin in LADDERS)
            assert ("chute" in said) == (square + spin in CHUTES)
            assert ("overshoot" in said) == (square + spin > 100)
            assert f" {branch.state.square}." in said


def test_a_shortcut_is_told_when_the_card_alone_would_lead_elsewhere():
    for state, branch, said in narrated(GAMES["candy"]):
        colour = branch.label.split()[-1]
        ahead = [n for n in range(state.square + 1, 61) if COLOURS[(n - 1) % 6] == colour]
        assert ("shortcut" in said) == (ahead["double" in branch.label] in (5, 20))


def test_a_setback_is_told_when_a_spin_ends_at_the_start_of_the_same_road():
    for state, branch, said in narrated(GAMES["life"]):
        back = branch.state.spin is None and branch.state.square == (state.square[0], 0)
        assert ("setback" in said) == back


def test_every_setback_is_marked():
    marks = [text for text in texts(GAMES["life"], Moment(games.Life().start)) if text.text == "↺"]
    assert len(marks) == sum(len(road.setbacks) for road in ROADS.values())


@pytest.mark.parametrize("name", ["race", "sorry"])
def test_a_capture_is_told_when_a_rival_loses_ground(name):
    for state, branch, said in narrated(GAMES[name]):
        if state.steps is not None:
            assert ("capturing" in said) == (sum(branch.state.mine) < sum(state.theirs))


def test_a_pawn_is_clicked_on_the_square_that_it_leaves():
    game, state = GAMES["race"], Pawns((2, 5), (0, 0), steps=1)
    moves = game.branches(state)
    picks = game.presenter().picks(Moment(state), moves)
    assert {pick.spot: moves[pick.move].state.theirs for pick in picks} == {2: (3, 5), 5: (2, 6)}


def test_attacks_say_their_odds():
    game = GAMES["duel"]
    picks = game.presenter().picks(Moment(game.start), game.branches(game.start))
    assert picks[-1].label == "dagger: 80% to hit, 1d4+1 damage"


def test_the_damage_told_accounts_for_the_hit_points_shown():
    game = GAMES["duel"]
    presenter = game.presenter()
    for seed in range(10):
        *_, end = moments(game, seed)
        story = " ".join(presenter.narrate(*step) for step in end.past)
        taken = sum(map(int, re.findall(r"MIN's \w+ hits for (\d+)", story)))
        assert presenter.position(end).startswith(f"You have {max(15 - taken, 0)} hit point")


def test_the_picture_counts_the_cards_left():
    game = GAMES["cards"]
    for moment in moments(game, 0):
        counts = [text.text for text in texts(game, moment) if text.text.startswith("×")]
        assert counts == [f"× {moment.state.deck.count(card)}" for card in range(1, 7)]
