import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

import emm
from emm.games import Backgammon
from emm.games.backgammon import OPENING, Position, engine, network, pip_lead
from emm.output.wheel import wheel


def position(mover, opponent):
    """From {point: checkers} for each side, on its own points."""
    return Position.from_counts(
        [mover.get(point, 0) for point in range(1, 25)],
        [opponent.get(point, 0) for point in range(24, 0, -1)],
    )


def best(game):
    return list(game.branches(game.start))[game.advise(game.start).best(game, game.start)]


@pytest.mark.parametrize(
    ("roll", "play"),
    [((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 1), "13/7 8/7"), ((6, 5), "24/13")],
)
def test_it_learned_the_opening_plays_that_the_books_agree_on(roll, play):
    assert best(Backgammon(roll)).label == play


def test_the_opening_is_about_even():
    game = Backgammon()
    assert abs(game.evaluate(game.start)) < 40


def test_min_on_roll_is_worth_the_opposite_of_max_on_roll():
    game = Backgammon(position=position({6: 8, 5: 7}, {13: 5, 6: 10}))
    assert game.evaluate(game.start._replace(player=emm.Kind.MIN)) == -game.evaluate(game.start)


def test_a_long_lead_in_a_race_is_almost_a_win():
    game = Backgammon(position=position({3: 3, 2: 3, 1: 3}, {6: 5, 5: 5, 4: 5}))
    assert 380 < game.evaluate(game.start) <= 400


def test_a_state_with_a_roll_is_judged_by_its_checkers():
    rolled, unrolled = Backgammon((3, 4)), Backgammon()
    assert rolled.evaluate(rolled.start) == unrolled.evaluate(unrolled.start)


def test_a_position_scores_the_same_alone_as_among_others():
    options = engine.after(OPENING, (2, 2))
    assert engine.estimates(options) == [engine.estimates([sides])[0] for sides in options]


def test_the_learned_evaluation_beats_the_pip_lead():
    game = Backgammon()

    def policy(state):
        evaluate = game.evaluate if state.player is emm.Kind.MIN else pip_lead
        return emm.search(game, 1, evaluate, state=state).best

    assert sum(result < 0 for result in emm.simulate(game, 10, seed=0, policy=policy)) >= 8


def test_depth_two_agrees_with_a_full_search():
    game = Backgammon((6, 5))
    chances, _ = engine.Engine().rate(OPENING, (5, 6), 2)
    assert 800 * max(chances) - 400 == pytest.approx(emm.search(game, 2, game.evaluate).value)


def test_a_bear_off_gets_its_counted_chance():
    # MAX needs two turns, and MIN's two checkers on its 2 point come off with 26 rolls of the 36.
    game = Backgammon((1, 2), position({1: 3}, {2: 2}))
    chances, _ = engine.Engine().rate(game.start[:2], (1, 2), 2)
    assert chances == pytest.approx([10 / 36], abs=0.02)


def test_it_wins_now_rather_than_surely_later():
    game = Backgammon((1, 6), position({5: 1, 1: 1}, {6: 15}))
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
    opponent = {24: 1, 23: 1, 22: 1, 13: 2, 10: 2, 8: 2, 6: 2, 4: 2, 2: 2}
    game = Backgammon((1, 1), position(mover, opponent))
    assert game.advise(game.start).turns >= 2


def test_making_a_game_does_not_load_numpy():
    code = "import emm, sys; emm.games.Backgammon(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_students_wheel_carries_the_weights():
    packed = ZipFile(BytesIO(wheel()[1])).read("emm/games/backgammon/assets/weights.npz")
    assert packed == network.WEIGHTS.read_bytes()
