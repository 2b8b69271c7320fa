from fractions import Fraction as F
from statistics import mean, stdev

import pytest
from samples import Graph

import emm
from emm import games
from emm.games import yahtzee
from emm.games.chutes import CHUTES, LADDERS
from emm.games.duel import Fight
from emm.games.race import CARDS, Pawns
from emm.games.track import Place, Track
from emm.games.yahtzee.rules import choices

SMALL = [
    games.Pig(12), games.ChutesAndLadders(), games.CandyLand(8), games.Life(), games.Race(home=5),
    games.Race(CARDS, home=5), games.Duel(8), games.FaceUp(limit=8),
    games.Yahtzee(yahtzee.scorecard(["fours"])),
]  # fmt: skip


def name(game):
    return type(game).__name__


@pytest.mark.parametrize("game", SMALL, ids=name)
def test_solving_agrees_with_playing_and_searching(game):
    solution = emm.value_iteration(game)
    results = emm.simulate(game, 400, policy=solution.best)
    assert abs(mean(results) - solution.value()) < 3.5 * stdev(results) / 20
    assert emm.search(game, 2, solution.value).value == pytest.approx(solution.value())
    assert len(emm.expand(game, depth=2, width=1).nodes) > 3


@pytest.mark.parametrize("goal", [1, 2, 7, 15])
def test_pigs_own_solver_against_value_iteration(goal):
    game, strategy = games.Pig(goal), games.pig.optimal(goal)
    solution = emm.value_iteration(game)
    for state in solution.states:
        if game.kind(state) is emm.Kind.MAX:
            assert strategy.wins[state[:3]] == pytest.approx(solution.value(state))
            assert strategy.best(state) == solution.best(state)


def test_pig_to_100():
    strategy = games.pig.optimal()
    assert strategy.win_probability == pytest.approx(0.530592725, abs=1e-9)
    assert strategy.hold_at(0, 0) == 21


def test_the_chance_of_a_yahtzee():
    assert yahtzee.chance_of_yahtzee() == F(347897, 7558272)


@pytest.mark.parametrize(
    "card",
    [(["twos", "large straight"], 57, True), (["yahtzee", "sixes"], 45), (["ones", "twos"], 60)],
)
def test_yahtzees_own_solver_against_value_iteration(card):
    game = games.Yahtzee(yahtzee.scorecard(*card))
    solution = emm.value_iteration(game)
    for state in list(solution.states)[::37]:
        assert game.evaluate(state) == pytest.approx(solution.value(state))


def test_the_forced_joker():
    fours = (4,) * 5
    assert choices(("fours", "large straight"), fours) == {"fours": 20}
    assert choices(("ones", "large straight"), fours) == {"large straight": 40}
    assert choices(("ones",), fours) == {"ones": 0}
    assert choices(("full house", "yahtzee"), fours) == {"full house": 0, "yahtzee": 50}


def test_chutes_and_ladders_published_lengths():
    game = games.ChutesAndLadders()
    assert game.expected_turns() == pytest.approx(39.598366, abs=1e-6)
    lengths = game.lengths(1000)
    assert min(n for n, p in lengths.items() if p) == 7
    assert sum(n * p for n, p in lengths.items()) == pytest.approx(39.598366)
    assert sum(lengths[n] for n in range(1, 31)) == pytest.approx(emm.search(game).value)
    other = games.ChutesAndLadders()
    other.jumps = LADDERS | {47 if top == 48 else top: end for top, end in CHUTES.items()}
    assert other.expected_turns() == pytest.approx(39.225122, abs=1e-6)


@pytest.mark.parametrize("game", [games.CandyLand(), games.Life()], ids=name)
def test_expected_turns_is_the_mean_length(game):
    average = sum(turns * p for turns, p in game.lengths(300).items())
    assert game.expected_turns() == pytest.approx(average, abs=1e-8)


def test_expected_turns_takes_the_quicker_fork():
    class Fork(Track):  # the long way takes two more turns; the short way, one in four, takes four
        last, spins = "home", emm.devices.spinner(range(4))

        def routes(self, square, spin):
            short = "home" if spin == 0 else "short"
            leads = {0: ["short", "long"], "long": ["near"], "near": ["home"], "short": [short]}
            return {to: to for to in leads[square]}

    assert Fork().expected_turns() == pytest.approx(3)


def test_candy_land_against_walking_the_track():
    colours = [None, *["red", "purple", "yellow", "blue", "orange", "green"] * 10]
    game = games.CandyLand()
    for square in range(48):
        for card in game.spins:
            ahead = [n for n in range(square + 1, 61) if colours[n] == card.split()[-1]]
            end = min(ahead["double" in card], 48)
            assert game.routes(square, card) == {"move": {5: 27, 20: 34}.get(end, end)}


def test_the_fork_in_life_matters():
    solution = emm.value_iteration(games.Life(9))
    assert [solution.best(Place(("job", 0), n, 10)) for n in (2, 5)] == ["mountain pass", "highway"]
    assert solution.value(Place(("mountain pass", 0), 2)) == pytest.approx(
        (1 + 7) / 100
    )  # by way of square 3 or 9


def test_race_moves():
    game = games.Race(CARDS)
    assert game.branches(Pawns((0, 7), (3, 9), steps=-4))[0].state == Pawns((0, 9), (0, 3), "min")
    assert [move.label for move in game.branches(Pawns((0, 3), (0, 0), steps=-4))] == ["pass"]
    assert [move.label for move in game.branches(Pawns((4, 7), (0, 0), steps=3))] == ["7 to home"]


def test_the_best_average_is_not_always_the_best_attack():
    solution = emm.value_iteration(games.Duel())
    assert [solution.best(Fight(3, n)) for n in (2, 6, 11)] == ["dagger", "greatsword", "greataxe"]
    assert emm.value_iteration(games.Duel(1)).value() == pytest.approx(0.8 / (1 - 0.2**2))


def test_a_tiny_deck_by_hand():
    # Drawing the 2 wins, since MIN can reach only 1. Drawing the 1 loses to MIN's 2.
    # Standing on 0 loses to any card.
    assert emm.expectiminimax(games.FaceUp([1, 2], limit=2)) == 0
    assert emm.expectiminimax(games.FaceUp([1, 2, 2], limit=2)) == F(1, 3) * -1 + F(2, 3) * F(1, 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: games.pig.optimal(20).hold_at(-1, 0), "0 to 19"),
        (lambda: games.Duel().average_damage("axe"), "no attack 'axe'"),
        (lambda: emm.play(games.Pig), "is a class"),
        (lambda: emm.check_sketch("max(1, 2)", games.TwoCoins), "is a class"),
        (lambda: emm.simulate(Graph({0: (emm.Kind.CHANCE, (1, 0.4)), 1: 7}), 1), "sum to 0.4"),
    ],
)
def test_bad_arguments_are_refused(call, cause):
    with pytest.raises(emm.TreeError, match=cause):
        call()
