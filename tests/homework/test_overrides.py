import json
import re
from pathlib import Path

import pytest

from emm.cli import main
from emm.homework.gradescope import results

SKETCH = "max\n  chance\n    HH 1/4: min(?, ?)\n    HT 1/2: ...\n    TT 1/4: ...\n  ..."


def read(name):
    return Path("out", name).read_text("utf-8")


def test_saved_answers_are_marked(week):
    assert week.hand_in({"a.json": week.saved("1", {"Q2 lowest": 987})}) == ["5", ""]


def test_saved_answers_are_read_when_named_alone(week):
    Path("a.json").write_text(week.saved("1"))
    assert week.mark("a.json") == ["6", ""]


@pytest.mark.parametrize("answers", [3, [3], [{"question": "x"}], [{"question": 1e999}]])
def test_damaged_saved_answers_are_reported(week, answers):
    damaged = json.dumps(json.loads(week.saved("1")) | {"answers": answers})
    assert week.hand_in({"a.json": damaged}) == ["", ""]
    assert week.problem().startswith("1: corrupt")


def test_handing_in_the_page_itself_is_explained(week):
    assert week.hand_in({"a.html": Path("hw/students/homework-1.html").read_bytes()}) == ["", ""]
    assert "Save button" in week.problem()


def test_a_total_waits_for_a_written_answer(mixed):
    assert mixed.hand_in({"a.json": mixed.saved("1")}) == ["", ""]
    assert mixed.problem() == "1: waiting: the total is blank until overrides.csv has Q3"


def test_a_blank_written_answer_waits_too(mixed):
    assert mixed.hand_in({"a.json": mixed.saved("1", {"Q3 written": ""})}) == ["", ""]


def test_points_are_shared_among_the_parts(mixed):
    mixed.override("1,3,2.5,")
    assert mixed.hand_in({"a.json": mixed.saved("1", {"Q1 move": "b"})}) == ["8.67", ""]


def test_written_answers_are_gathered_as_text(mixed):
    mixed.hand_in({"a.json": mixed.saved("1", {"Q3 written": "<b>No</b> opponent.\nQ1 B: 3"})})
    assert "&lt;b&gt;No&lt;/b&gt; opponent.\nQ1 B: 3" in read("written.html")


def test_long_answers_are_read_from_a_notebook_and_kept_out_of_the_others(mixed):
    notebook = json.loads(Path("hw/students/homework-1.ipynb").read_text())
    typed = iter([SKETCH, 'As in Q1 B: 99, it is "luck"'])
    for cell in notebook["cells"]:
        cell["source"] = re.sub(r'(?<=r""")\n\n', lambda _: f"\n{next(typed)}\n", cell["source"])
    mixed.hand_in({"a.ipynb": json.dumps(notebook)})
    row = mixed.rows("out/marks.csv")[0]
    assert (row["Q1"], row["Q2"]) == ("0", "3.5")
    assert "As in Q1 B: 99, it is &#34;luck&#34;" in read("written.html")


def test_a_wrong_sketch_earns_nothing(mixed):
    mixed.hand_in({"a.json": mixed.saved("1", {"Q2 sketch": "max(min(?, ?), ...)"})})
    assert mixed.rows("out/marks.csv")[0]["Q2"] == "0"


def test_a_regrade_survives_assigning_and_marking_again(week):
    week.override("1,Q2,2,Misread <i>")
    week.assign()
    for _ in range(2):
        assert week.hand_in({"a.ipynb": week.worse("1")}) == ["6", ""]
    assert "Misread &lt;i&gt;" in read("feedback/homework-1.html")


def test_a_paper_marked_wholly_by_hand_has_a_total(week):
    week.override("2,1,3,", "2,2,1.5,")
    assert week.hand_in({"a.ipynb": week.paper("1")}) == ["6", "4.5"]


def test_one_override_gives_no_total_to_an_absent_student(week):
    week.override("2,1,3,")
    assert week.hand_in({"a.ipynb": week.paper("1")}) == ["6", ""]
    assert week.problem().startswith("2: waiting")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("9,1,1,", "not on the class list"),
        ("1,3,1,", "no question '3'"),
        ("1,2,2.5,", "from 0 to 2"),
        ("1,2,-1,", "from 0 to 2"),
        ("1,2,1/2,", "not clear"),
        ("1,2,,Good", "not clear"),
        ("1,2,1,Good, but brief", "more cells"),
        ("1,2,1,\n1,2,2,", "two rows"),
    ],
)
def test_an_unsound_override_is_refused(week, row, cause, capsys):
    week.override(row)
    assert main(["mark", "hw", "hw/key.csv", "-o", "out"]) == 2
    assert re.search(f"overrides.csv: line .*{cause}", capsys.readouterr().err)
    assert not Path("out").exists()


def test_the_autograder_reads_saved_answers_and_gives_a_written_one_no_score(mixed):
    Path("submission").mkdir()
    Path("submission/a.json").write_text(mixed.saved("1"))
    Path("hw").rename("source")
    assert [test.get("score") for test in results(Path())["tests"]] == [4, 3.5, None]


def test_the_report_shows_a_mistake_on_a_real_answer_and_names_nobody(mixed):
    mixed.hand_in({"Student One.json": mixed.saved("1", {"Q1 B": 24})})
    assert "you added the children, 12 + 9 + 3" in read("report.html")
    assert not re.search("Student (One|Two)", read("report.html"))


def test_problems_are_grouped_by_what_to_do(mixed):
    mixed.hand_in({"a.json": mixed.saved("1", {"Q1 B": "dunno"})})
    headings = re.findall(r"<h2>(\w+)", read("problems.html"))
    assert headings == ["Mark", "Ask", "Read"]


def test_the_report_gives_the_spread(week):
    week.hand_in({"a.ipynb": week.paper("1"), "b.ipynb": week.worse("2")})
    assert "Out of 6, the average is 5.5, the median 5.5, the lowest 5" in read("report.html")
