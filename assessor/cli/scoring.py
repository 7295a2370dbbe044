"""Commands that score the runs, audit the judgments and explain a verdict."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from assessor.cli.base import (
    campaign_file,
    cli,
    json_option,
    open_campaign,
    output_option,
    task_option,
)
from assessor.cli.terminal import emit, json_bytes, progress_bar, warn
from assessor.support.i18n import _, in_english

if TYPE_CHECKING:
    from assessor.report.base import Report


def _report_bytes(report: "Report", as_json: bool) -> bytes:
    return json_bytes(report.as_json()) if as_json else f"{report}\n".encode("utf-8", "replace")


@cli.command()
@campaign_file
@task_option
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="M",
    help="Such as P@10, nDCG@10 or 'AP(rel=2)'; repeatable.",
)
@click.option("--per-topic", is_flag=True, help="Add each topic's scores.")
@click.option("--significance", is_flag=True, help="Test each pair of runs on the first measure.")
@click.option(
    "--bounds", is_flag=True, help="Say whether further judging could change the ranking."
)
@click.option(
    "--leave-team-out",
    is_flag=True,
    help="Rescore without the positives that only one team pooled.",
)
@output_option
@json_option
def score(
    file: Path,
    task: str | None,
    measures: tuple[str, ...],
    output: Path | None,
    as_json: bool,
    **extras: bool,
) -> None:
    """Score every run. An output file that ends in .csv gets the scores as CSV."""
    from assessor.report.table import to_csv

    campaign = open_campaign(file)
    with progress_bar() as progress:
        report = campaign.reports.scores(task, measures, progress=progress, **extras)
    if report.is_draft:
        warn([_("These scores are a draft."), *(each.text for each in report.evidence.obstacles)])
    if output and output.suffix.lower() == ".csv" and not as_json:
        with in_english():
            data = to_csv(report.tables()[0])
    else:
        data = _report_bytes(report, as_json)
    emit(data, output, campaign)


@cli.command()
@campaign_file
@task_option
@click.option(
    "--audits",
    is_flag=True,
    help="Add each assessor's conduct, the swap test and the contradictions.",
)
@click.option("--measure", default="", metavar="M", help="The measure of the swap test.")
@output_option
@json_option
def agreement(
    file: Path, task: str | None, audits: bool, measure: str, output: Path | None, as_json: bool
) -> None:
    """Measure agreement overall, by pair, by assessor and by topic."""
    if measure and not audits:
        raise click.UsageError(_("--measure goes with --audits."))
    campaign = open_campaign(file)
    with progress_bar() as progress:
        report = campaign.reports.agreement(task, audits=audits, measure=measure, progress=progress)
    emit(_report_bytes(report, as_json), output, campaign)


@cli.command()
@campaign_file
@click.argument("topic")
@click.argument("reference", metavar="URL")
@task_option
@json_option
def why(file: Path, topic: str, reference: str, task: str | None, as_json: bool) -> None:
    """Say who said what about a page, under which wording."""
    emit(_report_bytes(open_campaign(file).reports.why(task, topic, reference), as_json))
