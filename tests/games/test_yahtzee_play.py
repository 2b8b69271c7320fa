import random
import re

import pytest
from samples import control, reply, use

import emm
from emm.games.yahtzee import scorecard
from emm.games.yahtzee.rules import Hand


def holding(dice, card, rolls_left=2):
    game = emm.games.Yahtzee(card)
    game.start = Hand(card, 0, dice, rolls_left)
    return emm.play(game, seed=0)


def labels(view, part):
    return [one.label for one in view.session.screen.controls if part in one.label and one.enabled]


def sheet(view):
    return view.session.screen.figure.description.splitlines()


def score(view, box):
    use(view, box)
    use(view, *labels(view, "Score "))


def play_at_random(view, rng):
    if labels(view, "Reroll") and rng.random() < 0.7:
        for die in rng.sample(labels(view, "Keep"), 2):
            use(view, die)
    elif not labels(view, "Score "):
        return score(view, rng.choice(labels(view, ", for ")))
    for reroll in labels(view, "Reroll"):
        use(view, reroll)


@pytest.fixture(scope="module")
def ending():
    game = emm.games.Yahtzee(scorecard(["sixes", "large straight"], upper=45))
    return game, emm.value_iteration(game)


@pytest.mark.parametrize("seed", range(5))
def test_advice_agrees_with_value_iteration_over_a_whole_game(ending, seed):
    game, solution = ending
    view, rng = emm.play(game, seed=seed), random.Random(seed)
    use(view, "Roll the dice")
    while moves := view.session.activity.moves:
        values = {move.label: solution.value(move.state) for move in moves}
        use(view, "Why?")
        said = re.findall(
            r"is ([\w ]+), which gives an expected final score of (\d+\.\d+)", reply(view)
        )
        assert values[said[-1][0]] == pytest.approx(max(values.values()))
        for move, value in said:
            assert float(value) == pytest.approx(values[move], abs=0.0051)
        use(view, "Back to the game")
        play_at_random(view, rng)


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_sheet_adds_up_to_the_score(seed):
    view, rng = emm.play(emm.games.Yahtzee(), seed=seed), random.Random(seed)
    use(view, "Roll the dice")
    while view.session.activity.moves:
        play_at_random(view, rng)
    numbers = dict(line.rstrip(".").split(": ") for line in sheet(view)[1:])
    del numbers["Upper total"]
    total = int(numbers.pop("Score"))
    assert sum(map(int, numbers.values())) == total
    assert f"Your final score is {total}." in view.session.screen.prompt.text


def test_choosing_a_box_spends_nothing_until_it_is_confirmed():
    view = holding((2, 2, 3, 3, 3), scorecard(["full house", "chance"]), rolls_left=0)
    assert labels(view, "Score") == []
    use(view, "Full house, for 25")
    assert "Full house: open, and would score 25." in sheet(view)
    use(view, "Score 25 in full house")
    assert "Full house: 25." in sheet(view)


def test_ticking_a_die_withdraws_the_chosen_box():
    view = holding((2, 2, 3, 3, 3), scorecard(["chance"]))
    use(view, "Chance, for 13")
    use(view, "Keep die 1, a 2")
    assert labels(view, "Score") == []


def test_kept_dice_stay_ticked():
    view = holding((2, 2, 3, 6, 6), scorecard(["chance"]))
    for label in "Keep die 2, a 2", "Keep die 4, a 6", "Keep die 5, a 6", "Reroll 2 dice":
        use(view, label)
    assert [one.label[-1] for one in view.session.screen.controls if one.checked] == list("266")


def test_five_kept_dice_cannot_be_rerolled():
    view = holding((1, 2, 3, 4, 5), scorecard(["chance"]))
    for die in labels(view, "Keep"):
        use(view, die)
    assert not control(view, "All five kept").enabled


@pytest.mark.parametrize(
    "open, offered, cue",
    [
        (["ones", "fours", "chance"], ["Fours, for 20"], "it must go in fours."),
        (["ones", "large straight"], ["Large straight, for 40"], "it must go in a lower box."),
        (["ones", "twos"], ["Ones, for 0", "Twos, for 0"], "earns 100 more."),
    ],
)
def test_the_joker_is_forced(open, offered, cue):
    view = holding((4,) * 5, scorecard(open, fifty=True))
    assert labels(view, ", for ") == offered
    assert view.session.screen.prompt.text.strip().endswith(cue)


def test_both_bonuses_are_written_and_told():
    view = holding((4,) * 5, scorecard(["fours"], upper=50, fifty=True))
    score(view, "Fours, for 20")
    totals = ["Upper total: 70.", "Bonus of 35 at 63: 35.", "Extra Yahtzees: 100.", "Score: 155."]
    assert sheet(view)[-4:] == totals
    assert "upper bonus of 35. The extra Yahtzee earns 100." in reply(view)


def test_a_joker_after_a_zero_earns_no_bonus():
    view = holding((4,) * 5, scorecard(["full house"]))
    score(view, "Full house, for 25")
    assert sheet(view)[-2:] == ["Extra Yahtzees: 0.", "Score: 25."]
