from fractions import Fraction

import pytest

from emm.formats import sheets


def rows(text):
    return list(sheets.find(text, lambda columns: "id" in columns).rows)


def test_a_row_is_placed_by_its_line_even_after_a_cell_of_two_lines():
    places = [place for place, _ in rows('Title\nid,note\n1,"two\nlines"\n2,one')]
    assert places == ["line 3", "line 5"]


@pytest.mark.parametrize("filler", ["", ",", "---,:--", "ID,Note", "\x1a"])
def test_blank_rows_rules_and_a_repeated_header_are_skipped(filler):
    assert [row["id"] for _, row in rows(f"id,note\n1,a\n{filler}\n2,b")] == ["1", "2"]


@pytest.mark.parametrize(("name", "text"), [("Muñoz", "\ufeffMuñoz\n"), ("Smith", "Smith\n")])
def test_only_a_table_with_accents_is_marked_as_utf_8(name, text):
    assert sheets.dumps([[name]]) == text


def test_a_fraction_is_written_as_a_decimal_only_where_that_is_exact():
    assert sheets.dumps([[Fraction(1, 4), Fraction(1, 3)]]) == "0.25,'1/3\n"
