import pytest

import emm
from emm.games.yahtzee.rules import choices, points, scorecard


@pytest.mark.parametrize(
    ("box", "dice", "scored"),
    [
        ("threes", (1, 3, 3, 4, 6), 6),
        ("three of a kind", (2, 2, 2, 4, 6), 16),
        ("three of a kind", (2, 2, 4, 4, 6), 0),
        ("four of a kind", (2, 2, 2, 2, 6), 14),
        ("four of a kind", (2, 2, 2, 6, 6), 0),
        ("full house", (2, 2, 2, 6, 6), 25),
        ("full house", (2, 2, 2, 2, 2), 0),
        ("small straight", (1, 3, 4, 5, 6), 30),
        ("small straight", (1, 2, 3, 5, 6), 0),
        ("large straight", (2, 3, 4, 5, 6), 40),
        ("large straight", (1, 3, 4, 5, 6), 0),
        ("yahtzee", (2, 2, 2, 2, 2), 50),
        ("yahtzee", (2, 2, 2, 2, 6), 0),
        ("chance", (1, 2, 3, 5, 6), 17),
    ],
)
def test_a_box_scores_only_the_dice_that_fit_it(box, dice, scored):
    assert points(box, dice) == scored


@pytest.mark.parametrize(
    ("open", "offers"),
    [
        (("fours", "large straight"), {"fours": 20}),
        (("ones", "large straight"), {"large straight": 40}),
        (("ones",), {"ones": 0}),
    ],
)
def test_a_joker_goes_in_its_own_box_or_else_a_lower_one_or_else_any(open, offers):
    assert choices(open, (4,) * 5) == offers


def test_a_first_yahtzee_is_no_joker():
    assert choices(("full house", "yahtzee"), (4,) * 5) == {"full house": 0, "yahtzee": 50}


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"open": ["sevens"]}, "no box 'sevens'"),
        ({"upper": 10}, "cannot total 10"),
        ({"fifty": True}, "cannot be open and hold 50"),
    ],
)
def test_an_impossible_card_is_refused(card, cause):
    with pytest.raises(emm.TreeError, match=cause):
        scorecard(**card)
