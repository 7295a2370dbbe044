"""Findings and tables as plain text, for a terminal."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assessor.report.table import Finding, Table

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_GAP = "  "


def printable(text: str) -> str:
    """Replace control characters, so that text from files cannot steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def to_text(blocks: "Iterable[Finding | Table]") -> str:
    """Return blocks as text, without the tables that have no rows and nothing to say instead."""
    from assessor.report.table import Finding

    lines = []
    for block in blocks:
        if isinstance(block, Finding):
            lines += [f"{'! ' if block.needs_attention else ''}{block.text}", ""]
        elif block.rows or block.empty:
            lines += [block.title, *(_grid(block) if block.rows else [block.empty])]
            lines += [block.note, ""] if block.note else [""]
    text = printable("\n".join(lines)).rstrip()
    return "".join(f"{line.rstrip()}\n" for line in text.split("\n"))


def _grid(table: "Table") -> Iterator[str]:
    """Yield a table's lines. Laying them out with rich takes seconds for a few thousand rows."""
    from rich.cells import cell_len

    from assessor.report.table import show

    head = _lines_of(table.columns)
    body = [line for row in table.rows for line in _lines_of(show(c, table.decimals) for c in row)]
    widths = [max(map(cell_len, column)) for column in zip(*head, *body, strict=True)]
    is_numeric = list(map(table.is_numeric, range(len(widths))))

    def padded(cells: tuple[str, ...]) -> str:
        blanks = (" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        return _GAP.join(
            blank + cell if to_right else cell + blank
            for cell, blank, to_right in zip(cells, blanks, is_numeric, strict=True)
        )

    yield from map(padded, head)
    yield "─" * (sum(widths) + len(_GAP) * (len(widths) - 1))
    yield from map(padded, body)


def _lines_of(cells: Iterable[str]) -> list[tuple[str, ...]]:
    """A row takes as many lines as its tallest cell."""
    return list(zip_longest(*(printable(c).expandtabs().split("\n") for c in cells), fillvalue=""))
