import pytest

import emm
from emm.homework.roster import read_roster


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
def test_each_sites_export_is_read(tmp_path, text):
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
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(emm.TreeError, match=cause):
        read_roster(tmp_path / "r.csv")


def test_moodles_missing_name_is_dropped(tmp_path):
    (tmp_path / "r.csv").write_text("First name,Last name,ID number\n.,One,1\n")
    assert read_roster(tmp_path / "r.csv")[0].name == "One"
