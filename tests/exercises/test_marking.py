from fractions import Fraction as F

import pytest
from samples import LECTURE, LEFT, RIGHT, random_tree

import emm

DEEP = emm.parse("max(chance(1/4: min(17, 11), 3/4: min(-5, 7)), chance(1/5: min(3, 9), 4/5: -2))")


@pytest.mark.parametrize(
    ("tree", "answer", "name"),
    [
        (RIGHT, 3, "unweighted"),
        (LECTURE, 4, "divided-again"),
        (RIGHT, "9", "summed"),
        (LEFT, 9, "most-likely"),
        (LECTURE, 3, "chance-as-min"),
        (DEEP, 11, "chance-as-max"),
        (DEEP, "6.5", "dropped-sign"),
        (emm.minimum(-9, 4), 4, "dropped-sign"),
        (RIGHT, -2, "dropped-outcome"),
        (DEEP, "1/5", "players-swapped"),
        (DEEP, "9.5", "turn-flipped"),
        (
            emm.parse("chance(1/2: chance(1/2: min(0, 8), 1/2: 0), 1/2: min(0, 2))"),
            1,
            "turn-flipped",
        ),
        (emm.parse("max(min(1, 5), min(2, 9))"), 9, "players-swapped"),
    ],
)
def test_each_mistake_is_named(tree, answer, name):
    feedback = emm.mark(tree, answer)
    assert feedback.score == 0 and name in feedback.mistakes


def test_every_mistake_that_fits_is_listed_and_no_other():
    assert emm.mark(RIGHT, 21).mistakes == ["most-likely", "chance-as-max"]
    feedback = emm.mark(LECTURE, 1234)
    assert feedback.mistakes == [] and "None of the usual" in str(feedback)


def test_explanations_use_the_students_numbers():
    assert "(12 + 9 + 3) / 3" in str(emm.mark(LEFT, 8))
    coins = emm.parse("chance(HH 1/4: 0, HT 1/2: 12, TT 1/4: 0)")
    assert "two ways" in str(emm.mark(coins, 4)) and "two ways" not in str(emm.mark(LEFT, 8))


def test_follow_through():
    feedback = emm.mark(LECTURE, {"b": 8.5, "C": "3", "A": "8 1/2", "move": "Left"})
    assert [r.verdict for r in feedback.remarks] == ["right", "wrong", "carried", "carried"]
    assert feedback.score == 0.75 and feedback.mistakes == ["unweighted"]


def test_a_second_mistake_is_found_from_the_students_own_children():
    feedback = emm.mark(LECTURE, {"B": 24, "C": 3, "A": 3})
    assert feedback.score == 0 and feedback.mistakes == ["summed", "unweighted", "players-swapped"]


def test_a_wrong_move_earns_nothing():
    assert emm.mark(LECTURE, {"B": 8.5, "C": 12, "A": 12, "move": "left"}).score == 0.75


def test_skipped_nodes_earn_nothing_but_the_root_is_still_diagnosed():
    assert emm.mark(LECTURE, {"A": 12}).score == 1 / 3
    assert "unweighted" in emm.mark(LECTURE, {"A": 8}).mistakes


@pytest.mark.parametrize(
    ("answer", "score"),
    [("0.67", 1), ("0,667", 1), (0.67, 1), (2 / 3, 1), ("≈ 0.67", 1), ("66.7%", 1), ("⅔", 1),
     ("0.7", 0), ("0.66", 0), ("0.670", 0), ("1", 0), (F(67, 100), 0)],
)  # fmt: skip
def test_rounding(answer, score):
    assert emm.mark(emm.chance(("2/3", 1), ("1/3", 0)), answer).score == score


@pytest.mark.parametrize("answer", ["", None, ..., "abc", "1/0", [1], {}, {"Z": 1}, {"A": "<b>"}])
def test_blank_and_unreadable_answers_get_a_message(answer):
    feedback = emm.mark(LECTURE, answer)
    assert feedback.score == 0 and str(feedback) and "<b>" not in feedback._repr_html_()


def test_neither_the_hint_nor_the_explanation_holds_the_answer():
    for wrong in 8, 24, 9, 3, 6.5, 2.83, 100:
        feedback = emm.mark(LEFT, wrong)
        assert "chance node" in feedback.hint and "8.5" not in f"{feedback} {feedback.hint}"


@pytest.mark.parametrize("seed", range(30))
def test_right_answers_are_never_blamed(seed):
    tree = random_tree(seed)
    feedback = emm.mark(tree, {tree.name(n): emm.expectiminimax(tree, n) for n in tree.inner})
    assert feedback.score == 1 and feedback.mistakes == []


def test_a_half_may_be_rounded_either_way():
    tree = emm.chance(("1/8", 1), ("7/8", 0))
    assert emm.mark(tree, "0.12").score == emm.mark(tree, "0.13").score == 1


def test_follow_through_passes_a_node_left_blank():
    tree = emm.parse("max(min(chance(1/4: 8, 3/4: 0), 9), 1)")
    assert emm.mark(tree, {"C": 4, "A": 4}).remarks[-1].verdict == "carried"


def test_a_move_follows_from_the_children_even_with_no_root_value():
    feedback = emm.mark(LECTURE, {"B": 8.5, "C": 3, "A": 99, "move": "left"})
    assert feedback.remarks[-1].verdict == "carried"


def test_a_move_may_be_named_by_its_node_and_a_stray_key_costs_nothing():
    feedback = emm.mark(LECTURE, {"B": 8.5, "C": 12, "A": 12, "move": "c", "Z": 1})
    assert feedback.score == 1 and "no node 'Z'" in str(feedback)
    assert "no part 'p'" in str(emm.question(1).mark({"p": 1}))


def test_a_single_slip_is_listed_beside_a_misconception():
    tree = emm.parse("chance(1/2: chance(1/4: -12, 3/4: 4), 1/2: chance(1/4: -4, 3/4: 4))")
    assert {"dropped-sign", "chance-as-max"} <= set(emm.mark(tree, 4).mistakes)  # the −12 alone


def test_two_flips_of_the_turn_may_cancel():
    deep = "chance(1/2: min(0, 16), 1/2: 0)"
    tree = emm.parse(f"chance(1/2: {deep}, 1/4: min(0, 4), 1/4: min(0, 8))")
    assert "turn-flipped" in emm.mark(tree, 3).mistakes


def test_two_mistakes_with_one_symptom_say_it_once():
    feedback = emm.mark(emm.parse("chance(1/4: min(20, 16), 3/4: 0)"), {"B": 20, "A": 5})
    assert feedback.mistakes == ["players-swapped", "turn-flipped"]
    assert str(feedback).count("largest child") == 1 and "nobody's turn" in str(feedback)


def test_a_probability_past_1_is_told_so():
    assert "between 0 and 1" in str(emm.question(6, "break-even-probability").mark("70"))


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("number", [0, 1, 77, -77])
def test_one_number_in_every_box_carries_no_credit(level, number):
    for seed in range(5):
        asked = emm.question(seed, level=level)
        for move in "left", "right":
            feedback = asked.mark(dict.fromkeys(asked.answers, number) | {"move": move})
            assert "carried" not in [remark.verdict for remark in feedback.remarks]


def test_children_that_are_alike_show_no_rule():
    feedback = emm.mark(DEEP, {"D": 1, "E": 1, "B": 1, "F": 3, "C": -1, "A": 1})
    assert [remark.part for remark in feedback.remarks if remark.verdict == "carried"] == ["A"]


def test_a_mistake_that_alone_fits_is_certain():
    assert emm.mark(LEFT, 24).certain_mistakes == ["summed"]


def test_no_mistake_is_certain_when_several_fit():
    feedback = emm.question(1, "range").mark({"lowest": 1, "highest": 21})
    assert feedback.mistakes
    assert feedback.certain_mistakes == []
    assert str(feedback).count("More than one mistake") == 2


@pytest.mark.parametrize("answer", ["8.58", "8.508", "8.51", "8.34"])
def test_probabilities_rounded_too_early(answer):
    assert emm.mark(LEFT, answer).mistakes == ["rounded-early"]


def test_probabilities_the_wrong_way_round():
    assert emm.mark(emm.chance(("1/4", 20), ("3/4", 8)), 17).mistakes == ["complement"]


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("kind", ["missing-probability", "break-even-probability"])
def test_one_minus_p_given_for_p(kind, level):
    asked = emm.question(6, kind, level)
    feedback = asked.mark({"probability": 1 - asked.answers["probability"]})
    assert "complement" in feedback.mistakes


def test_with_no_working_a_mistake_below_is_as_likely_as_one_at_the_root():
    feedback = emm.mark(LECTURE, {"A": 8.5})
    assert {"players-swapped", "dropped-outcome"} <= set(feedback.mistakes)
    assert feedback.certain_mistakes == []
