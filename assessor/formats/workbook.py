"""The sheets of an Excel or OpenDocument workbook, each as the CSV that it would be saved as."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from assessor.formats.zipped import MAX_FILE_BYTES, ZIP_MAGIC, zip_members
from assessor.support.errors import InputError
from assessor.support.i18n import _

OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"
ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_CELLS = 5_000_000
MAX_SHEETS = 200
_EXACT_DIGITS = 15
_CELL = re.compile(rb"<(?:\w+:)?c [^<>]*?\br=[\"']([A-Z]+)(\d{1,12})[^<>]*(?<!/)>")


def is_workbook(names_in_zip: list[str]) -> bool:
    return "xl/workbook.xml" in names_in_zip or {"mimetype", "content.xml"} <= set(names_in_zip)


def sheets(path: Path, data: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each visible sheet that holds something."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if data.startswith(ZIP_MAGIC):
        parts = zip_members(path, io.BytesIO(data), MAX_FILE_BYTES)
        _check_extent(path, sum(_extent(part) for _name, part in parts))
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            if len(book.sheet_names) > MAX_SHEETS:
                reason = _("The workbook holds more than the limit of {limit} sheets.")
                raise InputError(path, reason.format(limit=MAX_SHEETS))
            cells = 0
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.end:
                    cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
                    _check_extent(path, cells)
                    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                    yield about.name, _as_csv([[_text(cell) for cell in row] for row in rows])
    except CalamineError as error:
        reason = _("This is no workbook that can be read. Save it as CSV or text.")
        raise InputError(path, reason) from error


def _extent(part: bytes) -> int:
    """Count the cells up to the farthest one, since calamine makes room for them all."""
    cells = _CELL.findall(part)
    letters = max((column for column, _row in cells), key=lambda c: (len(c), c), default=b"")
    columns = sum(26**power * (letter - 64) for power, letter in enumerate(letters[:8][::-1]))
    return int(columns * max((int(row) for _column, row in cells), default=0))


def _check_extent(path: Path, cells: int) -> None:
    if cells > MAX_CELLS:
        reason = _("The workbook spans more than the limit of {limit} cells. Save it as CSV.")
        raise InputError(path, reason.format(limit=f"{MAX_CELLS:,}"))


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # A longer number has lost digits, which its spelling must show.
        return str(int(cell)) if abs(cell) < 10**_EXACT_DIGITS else f"{cell:.14E}"
    return " ".join(str(getattr(cell, "value", cell)).splitlines())


def _as_csv(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")
