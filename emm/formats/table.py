"""A tree as a table, with a row for each node."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from emm.errors import TreeError, at
from emm.exact import number
from emm.formats import sheets
from emm.formats.rows import Row, assemble, check_length
from emm.trees.tree import Tree

TITLE = "tables (CSV, TSV, .xlsx)"
COLUMNS = ["node", "parent", "kind", "probability", "value", "label"]
NO_HEADER = f"there is no tree here: a table needs the columns {', '.join(COLUMNS[:5])}"


def recognises(text: str) -> bool:
    return _sheet(text) is not None


def _sheet(text: str) -> sheets.Sheet | None:
    return sheets.find(text, is_header)


def is_header(columns: Sequence[str]) -> bool:
    return "node" in columns and "parent" in columns


def loads(text: str) -> Tree:
    """Read a table. A value beside an inner node is ignored."""
    sheet = _sheet(text)
    if sheet is None or not {"kind", "value"} <= set(sheet.columns):
        raise TreeError(NO_HEADER)
    sheet.check_single(COLUMNS)
    check_length(text, r"\n[^\w\n]*+\w")
    # 2,125 is ambiguous alone, but not beside a number such as 0,25.
    commas = sheet.delimiter != "," and bool(re.search(r"\b0,\d|\d,(\d\d?|\d{4,})\b", text))
    return assemble(_rows(sheet, commas))


def _rows(sheet: sheets.Sheet, decimal_commas: bool) -> Iterator[Row]:
    for place, cells in sheet.rows:
        with at(place):
            if not (name := cells["node"]):
                raise TreeError("this row has no name in its node column; give it one")
            value, p = (_number(cells.get(c, ""), decimal_commas) for c in ("value", "probability"))
            if p and re.fullmatch(r"[34]\d{4}", p):
                raise TreeError(
                    f"{p} is how a spreadsheet stores a date; format the column as Text"
                )
        parent = sheets.key(cells["parent"]) or None
        yield Row(
            place, sheets.key(name), parent, cells["kind"], value, cells.get("label", ""), p, name
        )


def _number(cell: str, decimal_commas: bool) -> str | None:
    cell = cell.strip()
    if decimal_commas and re.fullmatch(r"[-−]?[1-9]\d{0,2}\.\d{3}", cell):
        raise TreeError(
            f"{cell!r} is ambiguous beside decimal commas; drop the point, or make it one"
        )
    if decimal_commas and cell.count(",") == 1 and "." not in cell:
        cell = cell.replace(",", ".")
    if cell.lower() not in ("", "rest", "?", "...", "…"):
        sheets.check_not_date(cell)
        number(cell)  # refuse a bad one here, on its own line
    return cell or None


def dumps(tree: Tree, delimiter: str) -> str:
    """Write a table, parents first."""
    names: dict[int, str] = {-1: ""}
    taken = set()
    for node in tree.nodes:
        names[node] = tree.name(node)
        while sheets.key(names[node]) in taken:  # names here may not differ in case alone
            names[node] += "′"
        taken.add(sheets.key(names[node]))
    rows = (
        (
            names[n],
            names[tree.parent(n)],
            tree.kind(n),
            tree.probability(n),
            tree.payoff(n),
            tree.label(n),
        )
        for n in tree.walk()
    )
    return sheets.dumps([COLUMNS, *rows], delimiter)


WRITERS = {".csv": partial(dumps, delimiter=","), ".tsv": partial(dumps, delimiter="\t")}
