import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import emm
from emm.cli import main
from emm.exercises.kinds import KINDS
from emm.homework import enrolment
from emm.homework.record import Assignment
from emm.homework.roster import Student
from emm.homework.setting import Setting, make

LATE = "id,name\n1,Student One\nlaté,Late\n"


def test_a_paper_is_a_valid_notebook(week):
    nbformat.validate(nbformat.read("hw/students/homework-1.ipynb", 4))


def test_a_paper_holds_no_secret_answer_or_markup_from_the_roster(unset):
    unset.assign("id,name\n1,<b>\n", f"--kinds {' '.join(KINDS)}")
    text = "".join(path.read_text("utf-8") for path in Path("hw/students").iterdir())
    seeds = unset.record.papers[0].seeds
    secrets = [unset.record.secret, *seeds, *(str(int(seed, 16)) for seed in seeds)]
    assert [s for s in [*secrets, "<b>", "Its value is"] if s in text] == []


def test_an_id_cannot_lead_out_of_the_folder(unset):
    unset.assign("id,name\n../3,Three\n")
    assert Path("hw/students/homework-___3.ipynb").exists()


def test_no_two_students_see_the_same_tree_round_a_hidden_leaf():
    assignment = Assignment("secret", "", [Setting("range", 1)])
    enrolment.enrol(assignment, [Student(str(n), f"S{n}") for n in range(80)])
    trees = {assignment.questions_of(paper)[0].tree.edit({"B2": 0}) for paper in assignment.papers}
    assert len(trees) == 80


def test_running_out_of_questions_is_said(monkeypatch):
    monkeypatch.setattr(enrolment, "make", lambda setting, seed: make(setting, "0"))
    students = [Student(str(n), f"S{n}") for n in range(3)]
    with pytest.warns(UserWarning, match="question 1 has too few.*2 repeats"):
        enrolment.enrol(Assignment("secret", "", [Setting("range", 1)]), students)


@pytest.mark.parametrize("table", ["hw/key.csv", "hw/answers.csv"])
def test_a_late_student_only_adds_rows(week, table):
    before = week.rows(table)
    week.assign(LATE)
    after = week.rows(table)
    assert after[: len(before)] == before
    assert {row["id"] for row in after[len(before) :]} == {"laté"}


@pytest.mark.parametrize("name", ["students/homework-1.ipynb", "answers.csv", "key.csv"])
def test_an_edited_file_is_never_overwritten(week, name):
    Path("hw", name).write_text("edited")
    week.assign(LATE)
    assert Path("hw", name).read_text() == "edited"


@pytest.mark.parametrize("options", ["--level 3", "--kinds skip", "--questions 5"])
def test_the_questions_cannot_be_changed(week, options):
    assert week.assign(options=options) == 2


def test_somebody_elses_folder_is_refused(week):
    assert main(["assign", "roster.csv", "-o", "."]) == 2


def test_a_name_can_be_corrected(week):
    seeds = week.record.papers[0].seeds
    week.assign("id,name\n01,Student Won\n")
    assert (week.record.papers[0].name, week.record.papers[0].seeds) == ("Student Won", seeds)


def test_a_wholly_new_name_for_an_id_is_said(week, capsys):
    week.assign("id,name\n1,Somebody Else\n")
    assert "now goes by 'Somebody Else'" in capsys.readouterr().err


@pytest.mark.parametrize(
    "rows",
    ["1,Student Two\n2,Student One", "1,Late\n2,Student One\n3,Student Two", '7,"ONE, Student"'],
)
def test_a_name_cannot_move_to_another_id(week, rows):
    before = week.record
    assert week.assign(f"id,name\n{rows}\n") == 2
    assert week.record == before


def test_a_namesake_can_join(week):
    week.assign("id,name\n1,Student One\n3,Student One\n")
    assert len(week.record.papers) == 3


def test_a_student_who_went_by_email_keeps_their_paper_when_given_an_id(unset):
    unset.assign("id,name,email\n,Student One,one@example.org\n")
    unset.assign("id,name,email\n9,Student One,one@example.org\n")
    assert [paper.id for paper in unset.record.papers] == ["9"]


def test_a_run_killed_before_the_key_was_written_can_be_finished(week):
    before = Path("hw/key.csv").read_bytes()
    week.assign(LATE)
    after = Path("hw/key.csv").read_bytes()
    Path("hw/key.csv").write_bytes(before)
    week.assign(LATE)
    assert Path("hw/key.csv").read_bytes() == after != before


def test_a_run_killed_before_the_record_was_written_can_be_finished(unset):
    Path("hw").mkdir()
    Path("hw/.0123.draft").write_text("{")
    assert unset.assign() == 0


def test_two_runs_at_once_leave_one_assignment(unset):
    Path("r.csv").write_text("id,name\n" + "".join(f"{n},S{n}\n" for n in range(8)))
    command = [sys.executable, "-m", "emm", "assign", "r.csv", "-o", "hw"]
    runs = [subprocess.Popen(command) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    for paper in unset.record.papers:
        assert paper.code in Path(f"hw/students/{paper.stem}.ipynb").read_text("utf-8")


def test_a_version_1_record_keeps_its_questions(tmp_path):
    paper = {"id": "1", "name": "A", "email": "", "code": "c", "stem": "s", "seeds": ["2a"]}
    stored = {"version": 1, "secret": "s", "kinds": ["range"], "level": 3, "papers": [paper]}
    (tmp_path / "assignment.json").write_text(json.dumps(stored))
    loaded = Assignment.load(tmp_path)
    assert loaded.questions_of(loaded.papers[0]) == [emm.question(42, "range", 3)]


@pytest.mark.parametrize(("text", "cause"), [('{"version": 3}', "newer"), ("[]", "damaged")])
def test_a_record_that_cannot_be_opened_says_why(tmp_path, text, cause):
    (tmp_path / "assignment.json").write_text(text)
    with pytest.raises(emm.TreeError, match=cause):
        Assignment.load(tmp_path)
