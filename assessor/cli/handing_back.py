"""Commands that export what teams and assessors are owed: their results and their judgments."""

from pathlib import Path

import click

from assessor.cli.base import (
    campaign_file,
    open_campaign,
    output_option,
    required_output,
    task_option,
)
from assessor.cli.exporting import export
from assessor.cli.terminal import emit, progress_bar, say


@export.command()
@campaign_file
@required_output("A new or empty folder.")
@click.option("--draft", is_flag=True, help="Give the scores so far, though work is open.")
def teams(file: Path, output: Path, draft: bool) -> None:
    """Write a folder for each team, with its scores, charts and findings, and the qrels."""
    with progress_bar() as progress:
        written = open_campaign(file).releases.write_teams(output, progress, draft=draft)
    say(written.summary())


@export.command()
@campaign_file
@task_option
@output_option
def judgments(file: Path, task: str | None, output: Path | None) -> None:
    """Write each person's current answers, reasons, notes and seconds as CSV."""
    campaign = open_campaign(file)
    emit(campaign.reports.judgments(task), output, campaign)
