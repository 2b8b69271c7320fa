"""Tables as spreadsheets really save them. Trees, rosters and marks all use this."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from emm.errors import TreeError, quote
from emm.exact import number, spell
from emm.files import PathLike, decode, read_bytes
from emm.formats import workbook

HEADER_WITHIN = 50  # lines
_END = "\x1a"  # a last line of our own, which an unclosed quotation would swallow
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d{{1,2}}[-/. ]+{_MONTH}.*|{_MONTH}[-/. ]*\d+.*|\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}\b.*",
    re.I,
)
# Excel's own escape, _x000D_, for what a text file would lose, and for a look-alike's underscore.
_FRAGILE = re.compile(r"[\x00-\x08\r\x1a]|_(?=x00[0-9A-F]{2})")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F)_")
IsHeader = Callable[[Sequence[str]], bool]
Ragged = Callable[[str, dict[str, str], str], None]  # told of a row with too many cells


class Sheet(NamedTuple):
    columns: list[str]  # in lower case, with single spaces
    rows: Iterator[tuple[str, dict[str, str]]]  # each with its place, such as "line 7"
    delimiter: str

    def check_single(self, wanted: Iterable[str]) -> None:
        """Refuse a table in which a column that will be read appears twice."""
        for name in wanted:
            if self.columns.count(name) > 1:
                raise TreeError(f"the column {quote(name)} is repeated in the header; remove one")


def _refuse(place: str, row: dict[str, str], cause: str) -> None:
    raise TreeError(f"{place}: {cause}")


def read(path: PathLike, is_header: IsHeader | None = None) -> str:
    """The text of a file, for `find`. The caller adds the file's name to a refusal.

    An Excel workbook comes out as CSV. If it has several sheets, `is_header` picks one.
    """
    data = read_bytes(path)
    if not workbook.recognises(data):
        return decode(data)
    texts = {title: _csv(rows) for title, rows in workbook.sheets(data).items()}
    titles = [title for title in texts if is_header and find(texts[title], is_header)] or [*texts]
    if len(titles) > 1:
        raise TreeError(
            f"this workbook has several sheets ({', '.join(map(quote, titles))}); "
            "hide or delete all but the one to read, or save that one as CSV"
        )
    return texts[titles[0]]


def find(text: str, is_header: IsHeader, ragged: Ragged = _refuse) -> Sheet | None:
    """The table under the first row that `is_header` accepts, whatever the delimiter."""
    top = text[:100_000].split("\n")
    for index, line in enumerate(islice(top, HEADER_WITHIN)):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if is_header(columns := [heading(cell) for cell in cells]):
                return Sheet(columns, _rows(text, index + 1, columns, delimiter, ragged), delimiter)
    return None


def heading(cell: str) -> str:
    """A column's heading as `find` gives it."""
    return " ".join(re.sub(r"[_#*\ufeff\u200b]", " ", cell).lower().split())


def _rows(
    text: str, header: int, columns: list[str], delimiter: str, ragged: Ragged
) -> Iterator[tuple[str, dict[str, str]]]:
    lines = chain(islice(io.StringIO(text), header, None), [_END])
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), header + 1
    try:
        for cells in reader:
            place, line = f"line {line}", header + reader.line_num + 1
            if cells[-1:] and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise TreeError(f"{place}: a quotation is never closed; add or remove a quote")
                return
            row = dict.fromkeys(columns, "") | dict(zip(columns, map(_unguard, cells)))
            again = cells and heading(cells[0]) == columns[0] and [*map(heading, cells)] == columns
            if any(cell.strip() for cell in cells[len(columns) :]):
                fix = f"put quotes round any cell that holds {quote(delimiter)}"
                ragged(place, row, f"this row has more cells than the header; {fix}")
            elif "".join(row.values()).strip("-:` ") and not again:
                yield place, row
    except csv.Error as error:
        raise TreeError(f"line {line}: this is not sound CSV ({error}); check its quotes") from None


def _unguard(cell: str) -> str:
    text = cell[1:] if cell.startswith("'") else cell.strip().strip("\u200b")
    return _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), text)


def key(name: str) -> str:
    """A name in any letter case. pandas writes whole numbers with a gap among them as 1.0, 2.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", name.casefold())


def check_not_date(cell: str) -> None:
    """Refuse what a spreadsheet made of a fraction."""
    if _DATE.fullmatch(cell.strip()):
        raise TreeError(
            f"{quote(cell)} is a date: a spreadsheet has probably made it from a fraction; "
            "format the column as Text and retype it, or type an apostrophe first, as in '1/6"
        )


def dumps(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """A table in which no cell can run as a formula or turn into a date."""
    text = _csv((map(_guard, row) for row in rows), delimiter)
    return text if text.isascii() else f"\ufeff{text}"  # or Excel takes it for Windows-1252


def _csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


def _guard(cell: object) -> str:
    """An apostrophe in front keeps a cell as text. `find` takes it off again."""
    text = "" if cell is None else _FRAGILE.sub(lambda m: f"_x{ord(m[0]):04X}_", str(cell))
    if isinstance(cell, Fraction):
        decimal = f"{float(cell):.12g}" if abs(cell) < 10**12 else ""
        text = decimal if decimal and number(decimal) == cell and len(decimal) < 9 else spell(cell)
    is_number = re.fullmatch(r"\d{1,15}" if isinstance(cell, str) else r"-?[\d.]{1,15}", text)
    is_word = text[:1].isalpha() and text == text.strip() and not _DATE.fullmatch(text)
    return text if is_number or is_word or not text else f"'{text}"
