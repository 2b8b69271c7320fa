import pytest

import emm
from emm.games.presenter import WinOrLose, told_apart


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (0.5, "a 50.0%"),
        (0.8, "an 80.0%"),
        (0.11, "an 11.0%"),
        (0.18, "an 18.0%"),
        (0.011, "a 1.1%"),
    ],
)
def test_a_chance_of_winning_takes_the_article_that_is_spoken(value, words):
    assert WinOrLose(None).worth(value) == f"{words} chance of winning"


def test_a_blank_or_repeated_label_is_given_its_place():
    moves = [emm.Branch(label, None) for label in ("go", "stop", " ", "go")]
    assert told_apart(moves) == ["go (move 1)", "stop", "(move 3)", "go (move 4)"]
