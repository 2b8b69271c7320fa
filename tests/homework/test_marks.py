from html import escape
from pathlib import Path

import emm
from emm.exercises.mistakes import MISTAKES
from emm.homework.record import Assignment, Paper
from emm.homework.setting import Setting


def test_the_columns_of_the_marks(week):
    week.mark("hw/key.csv")
    assert ",".join(week.rows("out/marks.csv")[0]) == "id,name,score,out_of,Q1,Q2,late"


def test_a_student_who_handed_in_nothing_is_listed(week):
    week.hand_in({"a.ipynb": week.paper("1")})
    assert [(r["id"], r["reason"][:7]) for r in week.rows("out/problems.csv")] == [("2", "missing")]


def test_a_name_cannot_run_as_a_formula(unset):
    unset.assign("id,name\n1,=SUM(A1)\n")
    unset.mark("hw/key.csv")
    assert unset.rows("out/marks.csv")[0]["name"] == "'=SUM(A1)"


def test_a_name_stays_text_in_feedback(unset):
    unset.assign("id,name\n1,<b>\n")
    unset.mark("hw/key.csv")
    assert "<b>" not in Path("out/feedback/homework-1.html").read_text("utf-8")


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
