from pathlib import Path

import pytest

from emm.exercises.kinds import KINDS


def test_the_key_earns_full_marks_on_every_kind(unset):
    unset.assign(options=f"--kinds {' '.join(KINDS)}")
    unset.mark("hw/key.csv")
    assert [row["score"] == row["out_of"] for row in unset.rows("out/marks.csv")] == [True, True]


def test_the_blank_table_gives_nobody_a_score(week):
    assert (week.mark("hw/answers.csv"), week.problems()) == (["", ""], [])


def test_a_table_and_a_download_are_marked_together(week):
    Path("paper.csv").write_text(f"id,question,part,answer\n1,1,B,\n2,1,B,{week.key('2')['Q1 B']}")
    assert week.hand_in({"a.ipynb": week.paper("1")}, "paper.csv") == ["6", "1"]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("nobody,1,B,2", "'nobody' is not on the class list"),
        ("1,1,B,8,5", "more cells than the header"),
        ("1,1,B,46028", "number for a date"),
        ("1,1,B,6-Jan", "is a date"),
        ("1,one,B,2", "there is no question 'one'"),
        ("1,1,B,987", "Q1 B has two answers"),
    ],
)
def test_a_bad_row_is_reported(week, row, said):
    Path("typed.csv").write_text(f"{Path('hw/key.csv').read_text()}{row}\n")
    week.mark("typed.csv")
    assert said in week.problem()


def test_an_unknown_column_is_reported(week):
    Path("typed.csv").write_text("id,name,question,part,answer,student answer\n1,One,1,B,,7\n")
    week.mark("typed.csv")
    assert "the column 'student answer'" in week.problem()


@pytest.mark.parametrize("part", ["Move.", "move:", "ｍｏｖｅ", "move (left or right)"])
def test_a_part_is_known_however_it_is_typed(week, part):
    row = f"1,1,{part},{week.key('1')['Q1 move']}"
    Path("typed.csv").write_text(f"id,question,part,answer\n{row}\n", "utf-8")
    assert week.mark("typed.csv") == ["1", ""]
