import pytest
from games.yahtzee.clicking import labels, make_any_move, score
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import control, reply, use

import emm
from emm.games.yahtzee import scorecard
from emm.games.yahtzee.rules import Hand


def holding(dice, card, rolls_left=2):
    game = emm.games.Yahtzee(card)
    game.start = Hand(card, 0, dice, rolls_left)
    return emm.play(game, seed=0)


def sheet(view):
    return view.session.screen.figure.description.splitlines()


@pytest.fixture
def full_house():
    return holding((2, 2, 3, 3, 3), scorecard(["full house", "chance"]), rolls_left=0)


@pytest.fixture
def both_bonuses():
    view = holding((4,) * 5, scorecard(["fours"], upper=50, fifty=True))
    score(view, "Fours, for 20")
    return view


@settings(max_examples=5)
@given(seed=st.integers(0, 999), data=st.data())
def test_a_whole_sheet_adds_up_to_the_final_score(seed, data):
    view = emm.play(emm.games.Yahtzee(), seed=seed)
    use(view, "Roll the dice")
    while view.session.activity.moves:
        make_any_move(view, data)
    numbers = dict(line.rstrip(".").split(": ") for line in sheet(view)[1:])
    del numbers["Upper total"]
    total = int(numbers.pop("Score"))
    assert sum(map(int, numbers.values())) == total
    assert f"Your final score is {total}." in view.session.screen.prompt.text


def test_nothing_can_be_scored_until_a_box_is_chosen(full_house):
    assert labels(full_house, "Score") == []


def test_choosing_a_box_spends_nothing(full_house):
    use(full_house, "Full house, for 25")
    assert "Full house: open, and would score 25." in sheet(full_house)


def test_confirming_a_box_fills_it(full_house):
    use(full_house, "Full house, for 25")
    use(full_house, "Score 25 in full house")
    assert "Full house: 25." in sheet(full_house)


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
    ("open", "offered", "cue"),
    [
        (["ones", "fours", "chance"], ["Fours, for 20"], "it must go in fours."),
        (["ones", "large straight"], ["Large straight, for 40"], "it must go in a lower box."),
        (["ones", "twos"], ["Ones, for 0", "Twos, for 0"], "earns 100 more."),
    ],
)
def test_only_the_boxes_that_a_joker_may_go_in_are_offered(open, offered, cue):
    view = holding((4,) * 5, scorecard(open, fifty=True))
    assert labels(view, ", for ") == offered
    assert view.session.screen.prompt.text.strip().endswith(cue)


def test_both_bonuses_are_written(both_bonuses):
    totals = ["Upper total: 70.", "Bonus of 35 at 63: 35.", "Extra Yahtzees: 100.", "Score: 155."]
    assert sheet(both_bonuses)[-4:] == totals


def test_both_bonuses_are_told(both_bonuses):
    assert "upper bonus of 35. The extra Yahtzee earns 100." in reply(both_bonuses)


def test_a_joker_after_a_zero_earns_no_bonus():
    view = holding((4,) * 5, scorecard(["full house"]))
    score(view, "Full house, for 25")
    assert sheet(view)[-2:] == ["Extra Yahtzees: 0.", "Score: 25."]
