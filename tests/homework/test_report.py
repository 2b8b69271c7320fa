import re
from html import escape
from pathlib import Path

import emm
from emm.exercises.mistakes import MISTAKES
from emm.homework.record import Assignment, Paper
from emm.homework.setting import Setting


def mark_question_1(week, kind, answers):
    """Mark one student's answers to the question with seed 1, and give the class report."""
    paper = Paper("1", "One", "", "code", "one", ["1"])
    Assignment("secret", "", [Setting(kind, 1)], [paper]).save(Path("hw"))
    rows = "".join(f"1,1,{part},{answer}\n" for part, answer in answers.items())
    Path("typed.csv").write_text(f"id,question,part,answer\n{rows}")
    week.mark("typed.csv")
    return Path("out/report.html").read_text("utf-8")


def test_the_report_names_a_certain_mistake_in_plain_words(unset):
    tree = emm.question(1, "values").tree
    total = sum(map(tree.utility, tree.children(tree.find("C"))))
    assert escape(MISTAKES["summed"].title) in mark_question_1(unset, "values", {"C": total})


def test_the_report_counts_no_answer_that_fits_several_mistakes(unset):
    assert "What to reteach" not in mark_question_1(unset, "range", {"lowest": 1, "highest": 21})


def test_the_report_names_a_kind_of_question_in_plain_words(unset):
    assert "tipping point of a leaf" in mark_question_1(unset, "break-even-leaf", {"leaf": 1})


def test_the_report_shows_a_mistake_on_a_real_answer(mixed):
    mixed.hand_in({"a.json": mixed.saved("1", {"Q1 B": 24})})
    assert "you added the children, 12 + 9 + 3" in mixed.read("report.html")


def test_the_report_names_nobody(mixed):
    mixed.hand_in({"Student One.json": mixed.saved("1", {"Q1 B": 24})})
    assert not re.search("Student (One|Two)", mixed.read("report.html"))


def test_the_report_gives_the_spread(week):
    week.hand_in({"a.ipynb": week.paper("1"), "b.ipynb": week.worse("2")})
    assert "Out of 6, the average is 5.5, the median 5.5, the lowest 5" in week.read("report.html")
