"""A table as data, the text of its cells, and its CSV."""

import csv
import io
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from assessor.stats.resampling import Estimate
from assessor.support.i18n import _

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
_SAMPLED_CELLS = 60
BETTER, WORSE, NO_DIFFERENCE = "▲", "▼", "·"
_SHADES: dict[object, float] = {BETTER: 0.8, WORSE: 0.25}


class Remarked(NamedTuple):
    """A name with a remark, which CSV keeps in a column of its own."""

    text: str
    remark: str = ""


Cell = str | int | float | Estimate | Remarked | None


@dataclass
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    empty: str = ""
    """This is said in place of no rows."""
    keys: Sequence[Any] = field(default_factory=list)
    """These are what the rows stand for, for the window to act on."""
    decimals: int = 4
    is_heat_map: bool = False
    """The numbers of a heat map are shaded, from 0 to 1."""
    folded: Collection[str] = ()
    """These columns are details, which the window hides until they are asked for."""
    column_tips: Mapping[str, str] = field(default_factory=dict)
    """This explains a column whose name is only a number, such as a topic's."""
    is_draft: bool | None = None
    """This is None for a table that does not depend on the qrels."""

    def is_filled(self, column: int) -> bool:
        """Tell whether any row has something in a column."""
        return next(self._filled_cells(column), None) is not None

    def is_numeric(self, column: int) -> bool:
        """Tell whether a column holds numbers, judging by its first filled cells."""
        sample = islice(self._filled_cells(column), _SAMPLED_CELLS)
        return any(number_in(cell) is not None for cell in sample)

    def _filled_cells(self, column: int) -> Iterator[Cell]:
        return (row[column] for row in self.rows if row[column] not in (None, ""))


@dataclass
class Chart:
    title: str
    draw: Callable[[], str]
    """This returns the SVG. It takes a while, so a screen shows its tables first."""
    note: str = ""


class Finding(NamedTuple):
    """What an audit or a result comes to, in plain sentences."""

    text: str
    needs_attention: bool = False


Block = Finding | Table | Chart


def attention_first(findings: Iterable[Finding]) -> list[Finding]:
    """Return each finding once, with those that need attention first."""
    return sorted(dict.fromkeys(findings), key=lambda finding: not finding.needs_attention)


def number_in(cell: Cell) -> float | None:
    value = cell.value if isinstance(cell, Estimate) else cell
    return value if isinstance(value, int | float) else None


def show(cell: Cell, decimals: int = 4) -> str:
    """Return the text of a cell."""
    if isinstance(cell, Estimate):
        if cell.value is None:
            return _("undefined: {reason}").format(reason=_(cell.reason))
        span = " [{:.2f}, {:.2f}]".format(*cell.interval) if cell.interval else ""
        return f"{cell.value:.{decimals}f}{span}"
    if isinstance(cell, Remarked):
        return f"{cell.text} ({cell.remark})" if cell.remark else cell.text
    if isinstance(cell, float):
        return f"{cell:.{decimals}f}"
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def shade(cell: Cell) -> float | None:
    """Return how deeply a heat map's cell is coloured, from 0 to 1."""
    value = _SHADES.get(cell, number_in(cell))
    return None if value is None else min(1.0, max(0.0, value))


def heat_colours(cell: Cell) -> tuple[str, str] | None:
    """Return the background and text colours of a heat map's cell on a white page."""
    if (share := shade(cell)) is None:
        return None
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
    """Write UTF-8 with the mark that Excel needs. Intervals and remarks get their own columns."""
    columns = [
        column
        for i, name in enumerate(table.columns)
        for column in _csv_columns(name, [row[i] for row in table.rows])
    ]
    if table.is_draft is not None:
        state = _("draft") if table.is_draft else _("final")
        columns.append([_("Qrels"), *[state] * len(table.rows)])
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_value, row) for row in zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig", "replace")


def _csv_columns(name: str, cells: list[Cell]) -> Iterator[list[Cell]]:
    yield [name, *cells]
    spans = [cell.interval if isinstance(cell, Estimate) else None for cell in cells]
    if any(spans):
        yield [f"{name} 2.5%", *(span[0] if span else None for span in spans)]
        yield [f"{name} 97.5%", *(span[1] if span else None for span in spans)]
    remarks = [cell.remark if isinstance(cell, Remarked) else "" for cell in cells]
    if any(remarks):
        yield [_("{column}: remark").format(column=name), *remarks]


def _csv_value(cell: Cell) -> str | float | None:
    """Return a cell's value. Text that a spreadsheet would take for a formula is quoted."""
    if isinstance(cell, Estimate):
        return show(cell) if cell.value is None else cell.value
    plain = cell.text if isinstance(cell, Remarked) else cell
    is_formula = isinstance(plain, str) and plain.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{plain}" if is_formula else plain
