from samples import LECTURE

import emm


def test_what_a_student_typed_is_escaped():
    assert "<b>" not in emm.mark(LECTURE, {"A": "<b>"})._repr_html_()


def test_the_score_comes_first():
    assert emm.mark(LECTURE, {"B": 8.5}).lines[0] == "Score: 1 of 3."


def test_an_answer_with_every_part_blank_is_not_scored():
    assert str(emm.mark(LECTURE, {})).startswith("Not attempted yet.")


def test_the_hint_is_on_the_first_part_that_earned_no_credit():
    assert emm.mark(LECTURE, {"B": 8.5, "C": 3, "A": 99}).hint.startswith("Look at C.")


def test_a_right_answer_has_no_hint():
    assert emm.mark(LECTURE, 12).hint == ""


def test_a_mistake_made_twice_is_listed_once():
    assert emm.mark(LECTURE, {"B": 24, "C": 9}).mistakes == ["summed"]


def test_the_page_lists_what_needs_mending_before_what_is_right():
    page = emm.mark(LECTURE, {"B": 8.5, "C": 12, "A": 99}).words.html
    assert page.index("99 is not right") < page.index("B and C")
