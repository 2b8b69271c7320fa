import zipfile
from datetime import date

import openpyxl
import pytest

import emm
from emm import TreeError
from emm.formats import sheets

TREE = [["node", "parent", "kind", "value"], [1, None, "max"], [2, 1, None, 3], [3, 1, None, 4.5]]


@pytest.fixture
def save(tmp_path):
    def save(formats=None, **tables):
        book = openpyxl.Workbook()  # whose own first sheet stays empty
        for title, rows in tables.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
            for cell, number_format in (formats or {}).items():
                sheet[cell].number_format = number_format
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_cells_come_out_as_text(save):
    path = save({"B1": "0%", "C1": "0000"}, a=[[7.0, 0.25, 42, date(2026, 1, 6), "a, b"]])
    assert sheets.read(path) == '7,0.25,0042,2026-01-06,"a, b"\n'


def test_the_sheet_that_holds_the_tree_is_found(save):
    assert emm.read(save(notes=[["Week 7"]], tree=TREE)) == emm.maximum(3, 4.5)


def test_two_trees_are_refused(save):
    with pytest.raises(TreeError, match="several sheets.*'a', 'b'"):
        emm.read(save(a=TREE, b=TREE))


def test_a_date_is_refused_on_its_row(save):
    with pytest.raises(TreeError, match="line 6: .*date"):
        emm.read(save(a=[*TREE, [], [4, 1, None, date(2026, 1, 6)]]))


def test_a_formula_with_no_result_is_refused(save):
    with pytest.raises(TreeError, match="cell B1: .*formula"):
        sheets.read(save(a=[[1, "=1/4"]]))


def test_a_formula_gives_its_stored_result(save, tmp_path):
    path = tmp_path / "computed.xlsx"
    with zipfile.ZipFile(save(a=[["=1/4"]])) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</f>", b"</f><v>0.25</v>"))
    assert sheets.read(path) == "0.25\n"


def test_a_workbook_cut_short_is_refused(save):
    path = save(a=TREE)
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(TreeError, match="damaged"):
        sheets.read(path)


def test_a_hidden_sheet_is_passed_over(save):
    path = save(old=TREE[:3], new=TREE)
    book = openpyxl.load_workbook(path)
    book["old"].sheet_state = "hidden"
    book.save(path)
    assert emm.read(path) == emm.maximum(3, 4.5)
