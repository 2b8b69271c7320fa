import random

import pytest
from samples import LECTURE, Graph, control, reply, use

import emm
from emm import Branch, Kind, games
from emm.games import yahtzee
from emm.games.race import CARDS

GAMES = [
    games.Pig(12), games.ChutesAndLadders(), games.CandyLand(8), games.Life(), games.Race(home=5),
    games.Race(CARDS, home=5), games.Duel(8), games.FaceUp(limit=8), games.TwoCoins(),
    games.Yahtzee(yahtzee.scorecard(["fours"])), games.Backgammon(),
]  # fmt: skip
TREE = emm.parse("max(a: min(bad: 9, good: 2), b: chance(1/4: 8, 3/4: -4))")


@pytest.fixture(autouse=True)
def no_thinking(monkeypatch):
    monkeypatch.setattr("emm.activities.play.THINKING", 0)


def prompt(view):
    return view.session.screen.prompt.text


def onward(view):
    return [one for one in view.session.screen.controls if one.name.startswith("turn")]


class Namesakes(Graph):
    def __init__(self):
        super().__init__({0: ("max", (1,), (2,)), 1: 0, 2: ("min", (3,), (4,)), 3: 9, 4: 5})

    def branches(self, state):
        return [move._replace(label="go") for move in super().branches(state)]


class Counting:
    start = 0

    def kind(self, state):
        return Kind.MAX

    def branches(self, state):
        return [Branch("up", state + 1)]

    def utility(self, state):
        return 0


class Guessed(Counting):
    bounds = (0, 1)

    def evaluate(self, state):
        return 0.5


@pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)
def test_every_game_can_be_played_to_its_end(game):
    view, rng = emm.play(game, seed=2), random.Random(0)
    if control(view, "Why?").enabled:
        use(view, "Why?")
        assert "best move is" in reply(view)
    for _ in range(400):
        if onward(view):
            use(view, rng.choice(onward(view)).label)
    assert "The game is over" in prompt(view)
    if isinstance(game, games.Pig | games.Race | games.Duel | games.Backgammon):
        winner = "MAX" if game.utility(view.session.activity.state) > 0 else "MIN"
        assert f"{winner} has won" in repr(view)


def test_the_engine_plays_its_best():
    view = emm.play(TREE)
    use(view, "a")
    assert prompt(view) == "You play a. MIN plays good. The path ends here, worth 2 to MAX."


def test_why_gives_every_value_and_the_outcomes():
    view = emm.play(TREE)
    use(view, "Why?")
    assert "a | 2\nb | −1" in repr(view)
    assert "leaf worth −4" in view.session.screen.more.text


def test_a_move_clears_the_advice():
    view = emm.play(games.Pig(12))
    use(view, "Why?")
    use(view, "roll")
    assert "best move" not in repr(view)


def test_moves_with_one_label_are_told_apart_by_both_players():
    view = emm.play(Namesakes())
    use(view, "Why?")
    assert "your best move is go (move 2), worth 5" in reply(view)
    use(view, "go (move 2)")
    assert "It is worth 5 to you" in prompt(view)


def test_a_late_click_plays_nothing():
    view = emm.play(Guessed())
    up = control(view, "up")
    for _ in range(2):
        view.session.receive({"id": "x", "name": up.name, "value": up.value})
    assert "The state is 1." in prompt(view)


def test_an_endless_game_with_no_evaluation_is_refused_at_once():
    with pytest.raises(emm.TreeError, match="never to end"):
        emm.play(Counting())


def test_an_engine_that_keeps_the_turn_pauses():
    game = Guessed()
    game.kind = lambda state: Kind.MIN
    assert [one.label for one in onward(emm.play(game))] == ["Carry on"]


def test_a_fault_in_the_game_leaves_the_position_as_it_was():
    game = Guessed()
    game.describe = lambda state: f"{1 / (1 - state)} to go"
    view = emm.play(game)
    for _ in range(2):
        use(view, "up")
        assert "ZeroDivisionError" in reply(view)


def test_a_games_own_picture_and_words_are_shown():
    game = Guessed()
    game.draw = lambda state: emm.draw(emm.maximum(state, 7))
    game.describe = lambda state: f"<b>{state}</b> so far"
    view = emm.play(game)
    use(view, "up")
    assert "&lt;b&gt;1&lt;/b&gt; so far" in view.session.json["prompt"]
    assert "leaf worth 1" in view.session.screen.figure.description
    assert control(view, "up").spot is None


def test_following_a_path():
    view = emm.follow(LECTURE, seed=1)
    use(view, "right")
    use(view, "Toss")
    assert prompt(view) == (
        "Chance gives C1, which had probability 1/6. The path ends here, worth −18 to MAX."
    )
    assert view.session.screen.figure.description.count("path taken") == 2


def test_starting_again():
    view = emm.follow(LECTURE)
    first = repr(view)
    use(view, "left")
    use(view, "Start again")
    assert repr(view) == first


def test_the_follower_chooses_for_min_too():
    view = emm.follow(TREE)
    use(view, "a")
    use(view, "bad")
    assert prompt(view) == "MIN plays bad. The path ends here, worth 9 to MAX."


def test_leaves_show_the_names_that_the_text_uses():
    assert ">A2</text>" in emm.follow(emm.maximum(3, 5)).session.json["figure"]["svg"]


def test_a_sketch_can_be_followed():
    view = emm.follow(emm.parse("max(a: ?, b: ...)"))
    use(view, "b")
    assert prompt(view) == "MAX plays b. The path ends here."
