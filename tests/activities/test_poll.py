from collections import Counter

import pytest
from samples import LECTURE, reply, restored, use

import emm
from emm.exercises.kinds import KINDS
from emm.exercises.multiple_choice import lettered, polled_part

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
    lines = [line.rsplit(": ", 1) for line in view.session.screen.figure.description.split("\n")]
    counts = Counter()
    for title, count in lines:
        counts[title.split(" · ")[-1]] += int(count.split()[0])
    return dict(+counts)


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("kind", KINDS)
def test_exactly_one_option_is_right(kind, level):
    asked = emm.question(4, kind, level)
    part = polled_part(asked)
    scores = [asked.mark({part.name: one}).points for one in lettered(asked, part).values()]
    assert sorted(scores) == [0] * (len(scores) - 1) + [1]


@pytest.mark.parametrize("kind", ["values", "range", "missing-probability", "break-even-leaf"])
def test_each_wrong_number_comes_from_a_named_mistake(kind):
    asked = emm.question(2, kind)
    part = polled_part(asked)
    marked = [asked.mark({part.name: one}) for one in lettered(asked, part).values()]
    assert sum(bool(feedback.mistakes) for feedback in marked) == 4


def test_a_pruning_poll_offers_what_plain_alpha_beta_skips():
    asked = emm.ask(emm.parse("max(7, uniform(1, 2, 9))"), "pruning", bounds=(0, 10))
    assert "none" in lettered(asked, asked.parts[0]).values()


def test_the_right_answer_favours_no_letter():
    letters = Counter()
    for seed in range(100):
        asked = emm.question(seed, "missing-probability")
        options = lettered(asked, polled_part(asked))
        letters.update(one for one in options if asked.mark({"B": options[one]}).points)
    assert all(10 <= letters[letter] <= 30 for letter in "ABCDE")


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


@pytest.mark.parametrize(
    ("answer", "title"),
    [
        ("21", "Could have more than one cause"),  # the likeliest outcome, and the largest
        ("77", "No known mistake gives these"),
        ("dunno", "Could not be read"),
        ("A) 77", "Could not be read"),
    ],
)
def test_an_answer_with_no_one_cause_is_counted_as_such(answer, title):
    assert bars(lecture(), answer) == {title: 1}


def test_a_root_that_a_lower_mistake_also_gives_is_not_blamed_on_the_root():
    tree = emm.parse("max(5, chance(3/4: 10, 1/4: 0))")  # 5 is the worse move, and (10 + 0)/2
    assert bars(emm.poll(tree), "5") == {"Could have more than one cause": 1}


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
