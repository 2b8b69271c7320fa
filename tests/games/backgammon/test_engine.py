import pytest
from games.backgammon.positions import position

import emm
from emm.games.backgammon import OPENING, Backgammon, engine


def best(game):
    return list(game.branches(game.start))[game.advise(game.start).best(game, game.start)]


@pytest.mark.parametrize(
    ("roll", "play"),
    [((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 1), "13/7 8/7"), ((6, 5), "24/13")],
)
def test_it_learned_the_opening_plays_that_the_books_agree_on(roll, play):
    assert best(Backgammon(roll)).label == play


def test_depth_two_agrees_with_a_full_search():
    game = Backgammon((6, 5))
    chances, _ = engine.Engine().rate(OPENING, (5, 6), 2)
    assert 800 * max(chances) - 400 == pytest.approx(emm.search(game, 2, game.evaluate).value)


def test_a_bear_off_gets_its_counted_chance():
    # MAX needs two turns, and MIN's two checkers on its 2 point come off with 26 rolls of the 36.
    game = Backgammon((1, 2), position({1: 3}, {23: 2}))
    chances, _ = engine.Engine().rate(game.start.position, (1, 2), 2)
    assert chances == pytest.approx([10 / 36], abs=0.02)


def test_it_wins_now_rather_than_surely_later():
    game = Backgammon((1, 6), position({5: 1, 1: 1}, {19: 15}))
    assert game.kind(best(game).state) is emm.Kind.LEAF


@pytest.mark.parametrize("player", [emm.Kind.MAX, emm.Kind.MIN])
@pytest.mark.parametrize("roll", [(3, 1), (3, 4)])
def test_the_best_plays_outcomes_average_to_its_value(roll, player):
    game = Backgammon(roll)
    state = game.start._replace(player=player)
    advice = game.advise(state)
    place = advice.best(game, state)
    outcomes = game.branches(list(game.branches(state))[place].state)
    average = sum(roll.probability * advice.value_of(roll.state) for roll in outcomes)
    assert average == pytest.approx(advice.values[place])


def test_a_dropped_play_stays_below_one_that_proves_worse_than_it_looked(monkeypatch):
    monkeypatch.setitem(engine.FILTERS, 2, (1, 0))
    monkeypatch.setattr(engine.Engine, "before_roll", lambda *_: 0.9)
    shallow, _ = engine.Engine().rate(OPENING, (3, 4), 1)
    deep, _ = engine.Engine().rate(OPENING, (3, 4), 2)
    assert deep.index(max(deep)) == shallow.index(max(shallow))


def test_a_search_that_outruns_its_budget_gives_the_depth_before():
    assert engine.Engine(6_000).rate(OPENING, (3, 4), 3) == engine.Engine().rate(OPENING, (3, 4), 2)


def test_the_budget_allows_scattered_checkers_at_least_two_turns():
    mover = dict.fromkeys([24, 22, 20, 18, 16, 14, 13, 11, 10, 9, 8, 7, 6, 5, 4], 1)
    opponent = {1: 1, 2: 1, 3: 1, 12: 2, 15: 2, 17: 2, 19: 2, 21: 2, 23: 2}
    game = Backgammon((1, 1), position(mover, opponent))
    assert game.advise(game.start).turns >= 2
