"""Findings and tables as plain text, for a terminal."""

import io
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assessor.report.table import Finding, Table

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNBOUNDED_WIDTH = 100_000


def printable(text: str) -> str:
    """Replace control characters, so that text from files cannot steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def to_text(blocks: "Iterable[Finding | Table]") -> str:
    """Return blocks as text, without the tables that have no rows and nothing to say instead."""
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    from assessor.report.table import Finding, show

    text = io.StringIO()
    console = Console(file=text, width=_UNBOUNDED_WIDTH, force_jupyter=False)
    for table in blocks:
        if isinstance(table, Finding):
            console.print(Text(printable(f"{'! ' if table.needs_attention else ''}{table.text}\n")))
            continue
        if not table.rows and not table.empty:
            continue
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for i, name in enumerate(table.columns):
            grid.add_column(
                Text(printable(name)), justify="right" if table.is_numeric(i) else "left"
            )
        for row in table.rows:
            grid.add_row(*(Text(printable(show(cell, table.decimals))) for cell in row))
        console.print(Text(printable(table.title)))
        console.print(grid if table.rows else Text(printable(table.empty)))
        console.print(Text(printable(f"{table.note}\n" if table.note else "")))
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().rstrip().split("\n"))
