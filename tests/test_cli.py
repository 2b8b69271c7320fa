import json

import pytest
from samples import LECTURE

import emm
from emm.cli import main


@pytest.fixture(autouse=True)
def lecture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    emm.write(LECTURE, "t.tree")


def test_solve(capsys):
    assert main(["solve", "t.tree"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Value: 12\nBest move: right\n") and "2 + 6 + 0.5 = 8.5" in out
    main(["solve", "t.tree", "--json"])
    assert json.loads(capsys.readouterr().out) == {"value": "12", "best": "right"}


def test_draw(tmp_path):
    main(["draw", "t.tree", "-o", "solved.svg"])
    main(["draw", "t.tree", "-o", "blank.svg", "--blank"])
    assert ">8.5<" in (tmp_path / "solved.svg").read_text("utf-8")
    assert ">8.5<" not in (tmp_path / "blank.svg").read_text("utf-8")


@pytest.mark.parametrize("line", ["solve none.tree", "draw t.tree -o t.gif", "refresh t.tree"])
def test_a_refusal_is_one_line_and_status_2(line, capsys):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1 and line.split()[-1] in err


def test_convert_and_the_description_beside_a_figure(tmp_path):
    assert main(["convert", "t.tree", "-o", "t.efg"]) == 0
    assert main(["draw", "t.efg", "-o", "t.tex", "--blank"]) == 0
    assert (tmp_path / "t.tex.txt").read_text("utf-8").endswith(emm.describe(LECTURE) + "\n")
    assert main(["convert", "t.tree", "-o", "t.tree"]) == 2


@pytest.mark.parametrize("ending", ["svg", "tex", "png", "pdf"])
def test_a_key_takes_negative_bounds(tmp_path, ending):
    main(f"draw t.tree -o key.{ending} --prune star1 --bounds -37/2 21".split())
    assert "from −18.5 to 21" in (tmp_path / f"key.{ending}.txt").read_text("utf-8")


@pytest.mark.parametrize(
    "options", ["--blank", "--bounds 0 9", "--prune star9", "--prune star1 --bounds 0 x"]
)
def test_steps_that_make_no_sense_are_refused(options):
    assert main(f"draw t.tree -o steps.html {options}".split()) == 2
