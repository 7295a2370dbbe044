"""Results to standard output or a file; progress and warnings to standard error."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assessor.support.output import export
from assessor.support.progress import Progress, silent

if TYPE_CHECKING:
    from assessor.campaign.campaign import Campaign
    from assessor.report.table import Table

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNBOUNDED_WIDTH = 100_000


def printable(text: str) -> str:
    """Text from files must not steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def warn(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(printable(line), err=True)


def say(line: str) -> None:
    click.echo(printable(line))


def refuse(refusals: list[str]) -> None:
    """End with status 1 if anything was refused."""
    warn(refusals)
    if refusals:
        raise click.exceptions.Exit(1)


def emit(data: bytes, output: Path | None = None, campaign: "Campaign | None" = None) -> None:
    if output is None or str(output) == "-":
        click.echo(data, nl=False)
    else:
        (campaign.export if campaign else export)(output, data)


def json_bytes(result: Any) -> bytes:
    text = json.dumps(result, ensure_ascii=False, allow_nan=False, default=str)
    return f"{text}\n".encode("utf-8", "replace")


def table_bytes(tables: "Iterable[Table]") -> bytes:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    from assessor.report.table import number_in, show

    text = io.StringIO()
    console = Console(file=text, width=_UNBOUNDED_WIDTH)
    for table in tables:
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for i, name in enumerate(table.columns):
            is_numeric = any(number_in(row[i]) is not None for row in table.rows)
            grid.add_column(Text(printable(name)), justify="right" if is_numeric else "left")
        for row in table.rows:
            grid.add_row(*(Text(printable(show(cell, table.places))) for cell in row))
        console.print(
            Text(printable(table.title)), grid if table.rows else Text(table.empty), sep="\n"
        )
        console.print(Text(printable(f"{table.note}\n" if table.note else "")))
    lines = (line.rstrip() for line in text.getvalue().rstrip().split("\n"))
    return ("\n".join(lines) + "\n").encode("utf-8", "replace")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from rich import progress
    from rich.console import Console

    label = progress.TextColumn("{task.description}", markup=False)
    columns = (label, progress.BarColumn(), progress.TaskProgressColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        line = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            line, description=stage, completed=done, total=total or 1
        )
