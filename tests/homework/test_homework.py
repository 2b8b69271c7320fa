import csv
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

import emm
from emm.cli import main
from emm.homework import unpack
from emm.homework.record import Assignment
from emm.homework.roster import read_roster

KINDS = ["values", "missing-probability", "broken-node", "range", "break-even-leaf"]
KINDS += ["break-even-probability", "skip"]
ROSTER = 'id,name\n001,Student One\n2,"=HYPERLINK(""x"") <b>"\n../3,Stüdent Three\n'
ROSTER += "4,Four\n5,Five\n6,Six\n"


@pytest.fixture
def assignment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text(ROSTER, "utf-8")
    assert main(["assign", "roster.csv", "-o", "hw", "--kinds", *KINDS, "--level", "1"]) == 0
    return Assignment.load(Path("hw"))


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def filled(assignment, index, changes=None):
    """A student's notebook with the right answers typed in, but for `changes`."""
    paper = assignment.papers[index]
    answers = {
        f"Q{number} {part}": answer
        for number, asked in enumerate(assignment.questions(paper), 1)
        for part, answer in asked.answers.items()
    } | (changes or {})
    text = Path(f"hw/students/{paper.stem}.ipynb").read_text("utf-8")
    return re.sub(r"(Q\d \w+)[^:]*: ", lambda m: f"{m[0]}{answers[m[1]]}", text)


@pytest.mark.parametrize(
    "text",
    [
        "Class list\n\nName;ID\nStudent One;s1\n;\nStudent One;s1\n```",
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10\nStudent One,77,s1,one,A,\n"Student, Test",78,,f00,A,\n',
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#s1,#one,One,Student,#\n",
        '"First name",Surname,"ID number",Institution,"Email address"\n'
        "Student,One,s1,,a@example.org",
        "First Name,Last Name,SID,Email,Role\nStudent,One,s1,,Student\n"
        "The,Teacher,,t@example.org,TA",
    ],
)
def test_rosters(tmp_path, text):
    (tmp_path / "r.csv").write_text(text, "utf-16")
    assert [student[:2] for student in read_roster(tmp_path / "r.csv")] == [("s1", "Student One")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b", "header"),
        ("id,name", "empty"),
        ("id,name\n,A", "line 2"),
        ("id,name\n1.0,A\n01,B", "repeated"),
    ],
)
def test_bad_rosters(tmp_path, text, cause):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(emm.TreeError, match=cause):
        read_roster(tmp_path / "r.csv")


def test_papers_differ_and_hold_no_secret(assignment):
    assert (
        len({q.tree for paper in assignment.papers for q in assignment.questions(paper)}) == 6 * 7
    )
    for paper in assignment.papers:
        notebook, sheet = (
            Path(f"hw/students/{paper.stem}{e}").read_text("utf-8") for e in (".ipynb", ".html")
        )
        nbformat.validate(nbformat.reads(notebook, 4))
        secrets = [assignment.secret, *paper.seeds, *(str(int(seed, 16)) for seed in paper.seeds)]
        assert not any(secret in notebook + sheet for secret in [*secrets, "<b>", "Its value is"])


def test_a_late_student_changes_nobody_else(assignment):
    key, (work, *_) = rows("hw/key.csv"), Path("hw/students").iterdir()
    work.write_text("edited")
    Path("roster.csv").write_text("id,name\n0,Late\n1,Student One\n")
    assert main(["assign", "roster.csv", "-o", "hw"]) == 0
    assert rows("hw/key.csv")[: len(key)] == key and work.read_text() == "edited"
    assert {row["id"] for row in rows("hw/key.csv")[len(key) :]} == {"0"}
    assert main(["assign", "roster.csv", "-o", "hw", "--level", "3"]) == 2
    assert main(["assign", "roster.csv", "-o", "."]) == 2


def test_the_key_earns_full_marks(assignment):
    with open("hw/key.csv", "a") as key:
        key.write("nobody,1,B,2\n4,1,B,8,5\n")
    assert main(["mark", "hw", "hw/key.csv", "-o", "out"]) == 0
    marks = rows("out/marks.csv")
    assert all(row["score"] == row["out_of"] == "13" for row in marks)
    assert list(marks[0])[:5] == ["id", "name", "score", "out_of", "Q1"]
    assert marks[1]["name"].startswith("'=") and len(rows("out/problems.csv")) == 2


def test_a_zip_of_all_that_goes_wrong(assignment, monkeypatch):
    monkeypatch.setattr(unpack, "MAX_FILE", 200_000)
    tree = assignment.questions(assignment.papers[1])[0].tree
    slip = {"Q1 B": sum(map(tree.utility, tree.children(1))), "Q1 C": "-1", "Q1 move": "left"}
    slip |= {"Q1 A": slip["Q1 B"], "Q2 B": "dunno"}
    with zipfile.ZipFile("in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "../one_LATE_77 (1).txt", filled(assignment, 0).replace("import emm", "1 / 0")
        )
        archive.writestr("a/two.ipynb", filled(assignment, 1, slip))
        archive.writestr("three.ipynb", filled(assignment, 2)[:-20])
        archive.writestr("four.ipynb", filled(assignment, 3))
        archive.writestr("four-1.ipynb", filled(assignment, 3, {"Q1 B": 999}))
        archive.write("hw/students/homework-5.ipynb")
        archive.writestr("other.ipynb", '{"cells": []}')
        archive.writestr("nothing.ipynb", "")
        archive.writestr("bomb.ipynb", " " * 300_000)
        archive.writestr("__MACOSX/._two.ipynb", "\0")
    assert main(["mark", "hw", "in.zip", "-o", "out"]) == 0
    assert [row["score"] for row in rows("out/marks.csv")] == ["13", "10", "", "", "", ""]
    reasons = {
        (row["id"], re.match(r"it is too \w+|\w+", row["reason"])[0])
        for row in rows("out/problems.csv")
    }
    assert reasons == {
        ("001", "not"), ("2", "unreadable"),
        ("'../3", "corrupt"), ("4", "duplicate"), ("5", "empty"),
        ("6", "missing"), ("", "unknown"), ("", "empty"), ("", "it is too large"),
    }  # fmt: skip
    feedback = Path("out/feedback/homework-2.html").read_text("utf-8")
    assert "(summed)" in feedback and "follows from your own" in feedback and "<b>" not in feedback
    assert "Chart: The commonest mistakes" in Path("out/report.html").read_text("utf-8")


def test_checking_answers_tells_nothing_of_their_worth(assignment):
    cells = json.loads(filled(assignment, 0))["cells"]
    typed = ["".join(cell["source"]).split('"""')[1] for cell in cells[2::2]]
    said = str(emm.check_answers("\n".join(typed)))
    assert said.count("read as") == 13 and "cannot" not in said and "Not read" not in said
    assert "Not read: '8.5'" in str(emm.check_answers("Q1 B:\n8.5"))


def test_a_stored_assignment_keeps_its_questions(tmp_path):
    paper = {"id": "1", "name": "A", "email": "", "code": "c", "stem": "s", "seeds": ["2a"]}
    stored = {"version": 1, "secret": "s", "kinds": ["range"], "level": 3, "papers": [paper]}
    (tmp_path / "assignment.json").write_text(json.dumps(stored))
    loaded = Assignment.load(tmp_path)
    assert loaded.questions(loaded.papers[0]) == [emm.question(42, "range", 3)]
    loaded.save(tmp_path)
    assert json.loads((tmp_path / "assignment.json").read_text()) == stored  # still version 1
    (tmp_path / "assignment.json").write_text(json.dumps(stored | {"version": 2}))
    with pytest.raises(emm.TreeError, match="newer"):
        Assignment.load(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="the autograder is a shell script")
def test_the_autograder_in_gradescopes_layout(assignment, tmp_path):
    assert main(["gradescope", "hw", "-o", "auto.zip"]) == 0
    root = tmp_path / "autograder"
    with zipfile.ZipFile("auto.zip") as archive:
        archive.extractall(root / "source")
    (root / "submission").mkdir()
    (root / "submission/work.ipynb").write_text(filled(assignment, 0, {"Q1 A": 999}), "utf-8")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bare"], check=True)
    env = {"PATH": f"{tmp_path}/bare/bin:{os.defpath}"}  # a Python with no libraries at all

    def run(sid):
        (root / "submission_metadata.json").write_text(json.dumps({"users": [{"sid": sid}]}))
        for script in "setup.sh", "run_autograder":
            subprocess.run(["bash", f"source/{script}"], cwd=root, env=env, check=True)
        return json.loads((root / "results/results.json").read_text())

    tests = run("001")["tests"]
    assert [sum(test[key] for test in tests) for key in ("score", "max_score")] == [12, 13]
    assert "another student" in run("4")["output"]


def test_scratch_work_and_misplaced_answers(assignment):
    notebook = json.loads(filled(assignment, 0, {"Q2 B": r"\n7"}))
    notebook["cells"].insert(0, {"source": ["Q1 B = 1/2 * 4 + 3"]})
    Path("work.ipynb").write_text(json.dumps(notebook))
    main(["mark", "hw", "work.ipynb", "-o", "out"])
    assert (
        rows("out/marks.csv")[0]["score"] == "12" and "'7'" in rows("out/problems.csv")[0]["reason"]
    )


def test_a_run_killed_before_the_key_was_written_can_be_finished(assignment):
    before = Path("hw/key.csv").read_bytes()
    Path("roster.csv").write_text("id,name\nlaté,Late\n", "utf-8")
    assert main(["assign", "roster.csv", "-o", "hw"]) == 0
    after = Path("hw/key.csv").read_bytes()
    for left_behind in before, after:
        Path("hw/key.csv").write_bytes(left_behind)
        assert main(["assign", "roster.csv", "-o", "hw"]) == 0
        assert Path("hw/key.csv").read_bytes() == after != before


def test_an_edited_key_is_not_overwritten_and_a_name_can_be_corrected(assignment):
    Path("roster.csv").write_text("id,name\n4,Corrected\n")
    assert main(["assign", "roster.csv", "-o", "hw"]) == 0
    paper = Assignment.load(Path("hw")).papers[3]
    assert (paper.name, paper.seeds) == ("Corrected", assignment.papers[3].seeds)
    Path("hw/key.csv").write_text("typed")
    assert (
        main(["assign", "roster.csv", "-o", "hw"]) == 2
        and Path("hw/key.csv").read_text() == "typed"
    )
