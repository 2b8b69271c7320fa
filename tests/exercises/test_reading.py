from fractions import Fraction
from math import nextafter

import pytest
from samples import LECTURE, random_tree

import emm
from emm.exercises.reading.names import read_choice, read_names


def marked(value, typed):
    return emm.mark(emm.maximum(value, -999), typed)


@pytest.mark.parametrize(
    ("value", "typed"),
    [
        ("1/3", "0.3333333333333333"), ("3/10", "0.30000000000000004"), (0, "4.4e-16"),
        (7, "6.999999999999999"), (7, 6.999999999999999), ("5/2", "np.float64(2.5)"),
        ("5/2", "Fraction(5, 2)"), ("-5/2", "fractions.Fraction(-5, 2)"),
        ("5/2", "Fraction('5/2')"), ("-5/2", "(-5/2)"), ("-5/2", "−(5/2)"), ("-5/2", "(-5)/2"),
        ("5/2", "[2.5]"), ("5/2", "((2.5))"), ("5/2", "**2.5**"), ("5/2", "`2.5`"),
        ("5/2", "‘2.5’"), ("5/2", r"$\boxed{2.5}$"), ("5/2", r"\(\frac{5}{2}\)"), ("5/2", "2,5"),
        ("5/2", "2.5 pts."), ("-5/2", "-$2.50"), ("5/2", "2.5 points for MAX"), (3, "3,"),
        ("1/4", "25 percent"), (-3, "minus 3"), ("1/3", "about 0.33"), ("1/3", "~0.33"),
        ("1/6", "0.166…"), ("-1/6", "-0.1666..."), ("2/3", "0.67 (2 d.p.)"), (7, "7 (go right)"),
        ("5/2", "2 1/2"), ("5/2", "5/2 (2.5)"), ("5/2", "5/2 or 2.5"), ("2/3", "2/3 ≈ 0.7"),
        ("2/3", "2/3 = 0.66"), ("5/2", "E[B] = 1/2 × 2 + 1/2 × 3 = 1 + 1.5 = 2.5"),
        (7, "max(3, 7) = 7"), (7, "max(3,7)=7"), (7, "The value of A is 7."), (7, "A: 7"),
        (-6, "x/6 + 2 = 1, so x = -6"), ("7/10", "10p = 7 => p = 0.7"), (7, "3 + 4 -> 7"),
        (1500, "1,500.0"), (-1, "1/2 (2) + 1/2 (-4) = -1"),
    ],
)  # fmt: skip
def test_a_right_number_in_any_dress(value, typed):
    assert marked(value, typed).score == 1


@pytest.mark.parametrize(
    "typed",
    ["7 or 9", "9 or 7", "x = 9 or x = 7", "9, 7", "9; 7", "9 = 7", "7 = 9", "7 (9)", "7 (or 9)",
     "B = 9, B = 7", "9 and 7", "7 ± 1", "not 7", "7 (not sure, 9?)", ">= 7", "x != 7", "≤ 7",
     "at least 7", "it is not 7", "7 thousand", "9 -> 7", "7 or 7.04", "7 (about 9)",
     "7 (maybe 9)", "7/9", "-(7)", "7.001", "6.9999"],
)  # fmt: skip
def test_a_hedge_or_another_number_earns_nothing(typed):
    assert marked(7, typed).score == 0


@pytest.mark.parametrize("typed", ["(2+12)/2", "3 + 4", "1/2*14", "max(3, 7)", "B = 3 + 4", "3+4="])
def test_a_bare_sum_is_told_to_finish(typed):
    feedback = marked(7, typed)
    assert feedback.score == 0
    assert "finish it" in str(feedback)


@pytest.mark.parametrize("seed", range(20))
def test_a_value_computed_in_floats_is_right(seed):
    tree = random_tree(seed)
    assert emm.mark(tree, repr(nextafter(float(emm.expectiminimax(tree)), 99))).score == 1


def test_a_value_of_a_thousand_digits_can_be_given():
    assert marked(Fraction(10**900), str(10**900)).score == 1


def move_verdict(typed):
    return emm.mark(LECTURE, {"move": typed}).remarks[-1].verdict


@pytest.mark.parametrize(
    "typed",
    ["Right (C)", "C (right)", "node C", "go right!", "**right**", "MAX plays right", "right → C",
     "the right one", "right (12)", "right, because left is only 8.5", "“Right”."],
)  # fmt: skip
def test_a_right_move_in_any_dress(typed):
    assert move_verdict(typed) == "right"


@pytest.mark.parametrize(
    "typed", ["left or right", "right/left", "Right (B)", "not right", "right (D)", "bright"]
)
def test_an_unclear_move_is_not_guessed(typed):
    assert move_verdict(typed) == "unreadable"


def test_a_move_whose_label_holds_another():
    assert read_choice("Take 1 more", ["take 1", "take 1 more"]) == "take 1 more"


def test_a_number_beside_a_numbered_move_is_not_ignored():
    with pytest.raises(emm.TreeError):
        read_choice("take 1/2", ["take 1", "take 2"])


def test_a_node_may_be_called_one():
    asked = emm.question(1, "broken-node")
    assert asked.mark({"node": f"node {asked.answers['node']}"}).score == 0.5


@pytest.mark.parametrize(
    "typed", ["leaves E1 & E2", "e2,e1", "E1 and E2 are skipped.", "{E1; E 2}", ["E1", "E2"]]
)
def test_a_list_of_leaves_in_any_dress(typed):
    assert read_names(typed) == ["E1", "E2"]


@pytest.mark.parametrize("typed", ["E1 or E2", "E1-E3", "E1 to E3", "all but E1", "E1, none", "E"])
def test_an_unclear_list_of_leaves_is_not_guessed(typed):
    with pytest.raises(emm.TreeError):
        read_names(typed)
