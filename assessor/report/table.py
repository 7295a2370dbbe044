"""A table as data, and its text and CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from assessor.stats.resampling import Estimate
from assessor.support.i18n import _

Cell = str | int | float | Estimate | None
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


@dataclass
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    empty: str = ""
    """What to say in place of no rows."""
    keys: Sequence[Any] = field(default_factory=list)
    """What each row stands for, for the window to act on."""
    places: int = 4
    is_heat_map: bool = False
    """Its numbers are shaded, from 0 to 1."""


class Figure(NamedTuple):
    title: str
    svg: str
    note: str = ""


Part = Table | Figure


def number_in(cell: Cell) -> float | None:
    value = cell.value if isinstance(cell, Estimate) else cell
    return value if isinstance(value, int | float) else None


def show(cell: Cell, places: int = 4) -> str:
    if isinstance(cell, Estimate):
        if cell.value is None:
            return _("undefined: {reason}").format(reason=cell.why_undefined)
        span = " [{:.2f}, {:.2f}]".format(*cell.interval) if cell.interval else ""
        return f"{cell.value:.{places}f}{span}"
    if isinstance(cell, float):
        return f"{cell:.{places}f}"
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def heat(cell: Cell) -> tuple[str, str] | None:
    """The background and text colours of a heat map's cell."""
    value = number_in(cell)
    if value is None:
        return None
    share = min(1.0, max(0.0, value))
    mixed = (
        round(pale + share * (deep - pale)) for pale, deep in ((244, 16), (248, 82), (253, 160))
    )
    return f"#{bytes(mixed).hex()}", "#ffffff" if share > 0.6 else "#111111"


def local_time(stored: str | None) -> str:
    try:
        return f"{datetime.fromisoformat(stored or '').astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):  # it comes from another machine's clock
        return ""


def to_csv(table: Table) -> bytes:
    """UTF-8 with the mark that Excel needs, and an interval's ends in columns of their own."""
    spans = {
        i
        for row in table.rows
        for i, cell in enumerate(row)
        if isinstance(cell, Estimate) and cell.interval
    }
    header: list[Cell] = []
    for i, name in enumerate(table.columns):
        header += [name, f"{name} 2.5%", f"{name} 97.5%"] if i in spans else [name]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, header))
    for row in table.rows:
        cells: list[Cell] = []
        for i, cell in enumerate(row):
            cells.append(cell)
            if i in spans:
                cells += (cell.interval if isinstance(cell, Estimate) else None) or (None, None)
        writer.writerow(map(_inert, cells))
    return text.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: Cell) -> str | float | None:
    if isinstance(cell, Estimate):
        return show(cell) if cell.value is None else cell.value
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
        else cell
    )
