import json
from pathlib import Path

import nbformat
import pytest
from nbconvert import MarkdownExporter, PythonExporter

import emm
from emm.homework import unpack
from emm.homework.work import read_work


def cell(source, printed=""):
    return {"source": source, "outputs": [{"output_type": "stream", "text": [printed]}]}


def work(*cells):
    return read_work(json.dumps({"cells": cells}).encode())


def test_an_answer_may_be_in_a_saved_output():
    assert work(cell("show(tree)", "Q1 B: 7\n")).answers == {(1, "b"): "7"}


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ('print(f"Q1 B: {b}")', "Q1 B: 7"),
        ('emm.check_answers(f"""\nQ1 B: {b}\n""")', "Q1 B: read as 7."),
    ],
)
def test_an_f_string_counts_as_what_it_printed(source, printed):
    assert work(cell(source, printed))[1:] == ({(1, "b"): "7"}, [])


def test_a_stale_check_is_no_answer():
    stale = cell('emm.check_answers(r"""\nQ1 B: 7\n""")', "Q1 B: read as 3.")
    assert work(stale)[1:] == ({(1, "b"): "7"}, [])


def test_the_answer_cell_outranks_a_comment_in_it():
    assert work(cell('emm.check_answers("""\nQ1 B: 7\n# Q1 B: 3\n""")')).answers == {(1, "b"): "7"}


def test_one_answer_spelled_two_ways_is_no_disagreement():
    assert work(cell("Q1 B: 17/2"), cell("Q1 B = 8.5")).doubts == []


@pytest.mark.parametrize("exporter", [PythonExporter, MarkdownExporter])
def test_an_export_is_marked_like_its_notebook(week, exporter):
    notebook = nbformat.reads(week.paper("1"), 4)
    echo = emm.check_answers("Q1 B: 987\nQ1 C:\nQ1 A: what\nstray")
    shown = {"text/html": echo.html, "text/plain": str(echo)}
    notebook.cells[2].outputs = [nbformat.v4.new_output("display_data", shown)]
    Path("work.txt").write_text(exporter().from_notebook_node(notebook)[0], "utf-8")
    assert (week.mark("work.txt"), week.problems()) == (["6", ""], [])


def test_answers_outside_the_answer_cells_are_marked(week):
    table = "\n".join(f"| **{label}** | {answer} |" for label, answer in week.key("1").items())
    assert week.hand_in({"a.ipynb": week.blank("1", [cell(table)])}) == ["6", ""]


def test_a_second_answer_is_reported_and_the_answer_cell_marked(week):
    assert week.hand_in({"a.ipynb": week.paper("1", cells=[cell("Oops, Q1 A: 987")])}) == ["6", ""]
    assert "Q1 A has two answers" in week.problem()


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"Q2 lowest": "", "Q2 highest": ""}, "1: blank, so no credit: no answer to Q2"),
        ({"Q2 lowest": "dunno"}, "1: unreadable, so no credit: Q2 lowest"),
        ({"Q2 lowest": r"1\n7"}, "1: not marked: the line '7' names no part"),
        ({"Q2 lowest": r"1\nQ3 B: 7"}, "1: not marked: the paper has no Q3 b"),
    ],
)
def test_what_earns_nothing_is_reported(week, changes, said):
    week.hand_in({"a.ipynb": week.paper("1", changes)})
    assert week.problem().startswith(said)


def test_a_students_code_is_never_run(week):
    week.hand_in({"a.ipynb": week.paper("1", cells=[cell("open('ran', 'w')")])})
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", ": empty"),
        ('{"cells": []}', ": unknown"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", ": corrupt"),
        (" " * 3000, ": too large"),
    ],
    ids=["empty", "other", "picture", "large"],
)
def test_a_file_that_is_no_paper_is_reported(week, monkeypatch, text, said):
    monkeypatch.setattr(unpack, "MAX_FILE", 2000)
    week.hand_in({"a.ipynb": text})
    assert week.problem().startswith(said)


def test_a_truncated_notebook_is_traced_to_its_owner(week):
    week.hand_in({"a.ipynb": week.paper("2")[:-20]})
    assert week.problem().startswith("2: corrupt")


def test_an_untouched_paper_gets_no_score(week):
    assert week.hand_in({"a.ipynb": week.blank("1")}) == ["", ""]
    assert week.problem().startswith("1: empty")


def test_hidden_files_are_passed_over(week):
    week.hand_in({"__MACOSX/._a.ipynb": "\0", ".ipynb_checkpoints/a.ipynb": week.worse("1")})
    assert week.problems() == []


OWN_CELL = cell('import emm  # emm-paper-0123456789ab\n\nemm.check_answers(r"""\nQ1 B: 7\n""")')


@pytest.mark.parametrize(
    "scratch", ["# Q1\nB = 3", "Q1: B = 3, C = 1", 'emm.check_answers("""Q1 B: 3""")']
)
def test_scratch_work_never_overrides_the_answer_cell(scratch):
    assert work(OWN_CELL, cell(scratch)).answers == {(1, "b"): "7"}


def test_working_under_a_heading_is_no_second_answer():
    assert work(OWN_CELL, cell("# Q1\nhalf = 0.5\nB = half * 14")).doubts == []


def test_answers_under_headings_are_marked(week):
    lines = (f"## {label.replace(' ', chr(10))}: {a}" for label, a in week.key("1").items())
    files = {"a.ipynb": week.blank("1", [cell("\n".join(lines))])}
    assert (week.hand_in(files), week.problems()) == (["6", ""], [])
