"""Results to standard output or a file; progress and warnings to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assessor.report.text import printable, to_text
from assessor.support.output import export
from assessor.support.progress import Progress, silent

if TYPE_CHECKING:
    from assessor import Campaign
    from assessor.report.table import Table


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
    return to_text(tables).encode("utf-8", "replace")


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
