import csv
import io
import re

import pytest

import emm
from emm import TreeError
from emm.formats import table

HEADER = "node,parent,kind,probability,value\n"
SAVED = {
    "a title, semicolons and decimal commas": "Week 7\n\n Value ; KIND ;Parent;node;Probability;\n"
    "2,125;leaf;B;x;0,25\n;;;\n-4;;b;y;75 %\n;Chance;;B",
    "tabs and an apostrophe": "node\tparent\tkind\tprobability\tvalue\nb\t\tchance\t\t99\n"
    "x\tb\tleaf\t'1/4\t17/8\ny\tb\tleaf\trest\t−4",
    "quoted headings": 'sep=,\n"node", "parent", "kind", "probability", "value"\n'
    "b,,chance\nx,b,leaf,.25,2.125\ny,b,leaf,.75,-4",
}


@pytest.mark.parametrize("case", SAVED)
def test_a_table_is_read_as_people_save_it(case):
    assert emm.parse(SAVED[case]) == emm.parse("chance(1/4: 2.125, 3/4: -4)")


def test_a_written_table_holds_no_formula_or_date():
    tree = emm.chance(("=1+1", "1/6", "-1/3"), ("@x", "1/3", 2), ("Mar 1", "1/2", -3))
    cells = [cell for row in csv.reader(io.StringIO(table.dumps(tree, ","))) for cell in row]
    assert [cell for cell in cells if re.match(r"[-=+@]|\d+/|Mar", cell)] == ["-3"]


@pytest.mark.parametrize(
    "date", ["Jan-06", "06. Jan", "2026-01-06", "1/6/2026", "01.06.26", "46028"]
)
def test_a_fraction_that_became_a_date_is_refused(date):
    with pytest.raises(TreeError, match="line 3: .*date.*Text"):
        emm.parse(f"{HEADER}r,,chance\nx,r,leaf,{date},1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "r,,max\ns,,min", "line 3: .*second root"),
        (HEADER + "r,,max\nx,q,leaf,,1", "line 3: unknown parent 'q'"),
        (HEADER + "r,,max\nx,r,leaf,,1\nX,r,leaf,,2", "line 4: .*repeated"),
        (HEADER + "r,,max\nx,r,leaf,,1\nc,a,leaf,,1\na,a,max", "line 5: .*cycle"),
        (HEADER + "r,,chance\nx,r,leaf,0,5,1", "line 3: .*more cells"),
        (HEADER + 'r,,max\n"x,r,leaf,,1\ny,r,leaf,,2', "line 3: .*never closed"),
        ("node,parent\nr,", "columns"),
        ("node;parent;kind;value\nr;;max\nx;r;;0,5\ny;r;;1.000", "line 4: .*ambiguous"),
    ],
)
def test_a_refusal_names_the_line_and_cause(text, message):
    with pytest.raises(TreeError, match=message):
        emm.parse(text)
