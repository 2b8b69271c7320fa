"""The cells of an Excel workbook, as the text that saving it as CSV would give."""

import io
import re
import warnings
import zipfile
from datetime import date
from typing import Any

from emm.errors import TreeError, quote
from emm.files import MAX_BYTES, tidy

Cells = list[list[Any]]  # openpyxl's, row by row


def recognises(data: bytes) -> bool:
    """Whether this is a zip file with a workbook's parts, even if it was cut short."""
    return data.startswith(b"PK\3\4") and bool(re.search(rb"xl/work(book|sheets/\w+)\.xml", data))


def sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is neither hidden nor empty, by its title."""
    typed, computed = _load(data, computed=False), _load(data, computed=True)
    found = {}
    for title, cells in computed.items():
        _check_computed(title, typed[title], cells)
        rows = [[_text(cell) for cell in row] for row in cells]
        if any(any(row) for row in rows):
            found[title] = _padded(rows)
    if not found:
        raise TreeError("this workbook is empty")
    return found


def _padded(rows: list[list[str]]) -> list[list[str]]:
    """Rows of one length, except that a blank one has no cells."""
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) if any(row) else [] for row in rows]


def _load(data: bytes, computed: bool) -> dict[str, Cells]:
    from openpyxl import load_workbook

    file = io.BytesIO(data)
    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_BYTES:
            raise TreeError(f"the workbook is too large: the limit is {MAX_BYTES >> 20} MB")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book: Any = load_workbook(file, read_only=True, data_only=computed)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in shown:
                sheet.reset_dimensions()  # some programs state the wrong size
            return {sheet.title: [list(row) for row in sheet.rows] for sheet in shown}
    except TreeError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise TreeError("this workbook is damaged; save it again, as .xlsx or CSV") from None


def _check_computed(title: str, typed: Cells, computed: Cells) -> None:
    """Refuse a formula with no stored result, which would pass for a blank."""
    for typed_row, computed_row in zip(typed, computed):
        for formula, result in zip(typed_row, computed_row):
            if formula.data_type == "f" and result.value is None and result.data_type != "str":
                raise TreeError(
                    f"sheet {quote(title)}, cell {formula.coordinate}: this formula has never "
                    "been worked out; open the workbook in a spreadsheet and save it"
                )


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat().replace("T00:00:00", "").replace("T", " ")
    if isinstance(value, float):
        return f"{value:.15g}"  # all the digits that Excel keeps
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # an id shown with its leading zeros
    return tidy(str(value))
