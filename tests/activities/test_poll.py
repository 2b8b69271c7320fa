import re
from collections import Counter

import pytest
from samples import LECTURE, reply, restored, use

import emm

PASTE = "Or paste a column of answers"
PLAIN = "Took an unweighted average, ignoring the probabilities"


def lecture():
    """C is 1/6 × (−18) + 2/3 × 21 + 1/6 × 6 = 12, and its plain average is 3."""
    return emm.poll(emm.ask(LECTURE, at="C"))


def label(view, answer):
    return next(c.label for c in view.session.screen.controls if c.label.endswith(f") {answer}"))


def bars(view, pasted=""):
    """The count of each bar that has one, by its title."""
    use(view, PASTE, pasted)
    use(view, "Reveal")
    counts = Counter()
    for line in view.session.screen.figure.description.split("\n"):
        title, count = re.fullmatch(r"(?:.* · )?(.*): (\d+).*", line).groups()
        counts[title] += int(count)
    return {title: count for title, count in counts.items() if count}


def test_nothing_is_given_away_before_reveal():
    view = lecture()
    use(view, PASTE, "12\n3")
    sent = str(view.session.json)
    assert [word for word in ["Right", "average", "= 12"] if word in sent] == []


def test_hands_and_pasted_letters_add_up():
    view = lecture()
    three = label(view, 3)
    use(view, three, "10")
    assert bars(view, f"{three}\n{three[0].lower()}\n({three[0]})") == {PLAIN: 13}


@pytest.mark.parametrize(
    "pasted",
    [
        "12\n24/2\n3",
        "What is C worth?\r\n\r\n12.0\r\n C = 12 \r\n3 points\r\n",
        '\ufeff"Response"\n"12"\n"12"\n"3"',
        "Name,Answer\nOne,12\nTwo,12\nBlank,\nThree,3",
        'id,name,C\n1001,"One, S",12\n1007,"Two, S",12\n1004,"Three, S",3',
        "2026-01-05 10:00\t12\n2026-01-05 10:01\t12\n2026-01-05 10:02\t3",
        "Response ID;Response;Score\n3;12;1\n4;12;1\n9;3;0",
        "One,12\nTwo,12\nThree,3",
        "3\t12\n4\t12\n5\t3",
    ],
)
def test_a_column_as_tools_export_it(pasted):
    assert bars(lecture(), pasted) == {"Right": 2, PLAIN: 1}


def test_the_commas_in_a_list_of_leaves_do_not_make_a_table():
    asked = emm.question(1, "alpha-beta")
    assert bars(emm.poll(asked), f"{asked.answers['skipped']}\n" * 3) == {"Right": 3}


def test_a_count_that_is_no_number_stops_the_reveal():
    view = lecture()
    use(view, label(view, 3), "-2")
    use(view, "Reveal")
    assert "give one such as 12" in reply(view)


def test_too_few_wrong_options_are_owned_up_to():
    assert "Few named mistakes" in repr(emm.poll(emm.ask(emm.maximum(3, 5), at="A")))


def test_a_question_of_several_parts_says_which_is_polled():
    assert "Vote on one part only. Value of A?" in repr(emm.poll(LECTURE))


def test_counts_survive_a_rerun():
    view = lecture()
    use(view, label(view, 12), "7")
    assert bars(restored(view, lecture())) == {"Right": 7}


def test_the_count_so_far_is_shown_with_the_column_that_was_read():
    view = lecture()
    use(view, label(view, 3), "2")
    use(view, PASTE, "Name,Answer\nOne,12")
    assert reply(view) == "3 answers so far. Read the column headed 'Answer'."
