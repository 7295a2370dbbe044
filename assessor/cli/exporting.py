"""Commands that write what leaves a campaign: the exports, the report and a release."""

from pathlib import Path

import click

from assessor.cli.base import (
    campaign_file,
    cli,
    is_pack,
    json_option,
    open_campaign,
    open_pack,
    output_option,
    required_output,
    task_option,
)
from assessor.cli.terminal import emit, json_bytes, progress_bar, say, warn


@cli.group()
def export() -> None:
    """Write qrels, the pool, the topics, the judgments or the results for teams."""


@export.command()
@campaign_file
@task_option
@click.option("--draft", is_flag=True, help="Give the verdicts so far, though work is open.")
@output_option
def qrels(file: Path, task: str | None, draft: bool, output: Path | None) -> None:
    """Write lines of "topic 0 id grade". Refuses until the qrels are final."""
    campaign = open_campaign(file)
    with progress_bar() as progress:
        made = campaign.qrels.make(task, draft, progress=progress)
    emit(made.data, output, campaign)
    warn(made.notes)


@export.command()
@campaign_file
@task_option
@click.option("--texts", is_flag=True, help="Write JSON Lines with each page's text, for a model.")
@output_option
def pool(file: Path, task: str | None, texts: bool, output: Path | None) -> None:
    """Write lines of "topic<TAB>id"; on a pack, its items."""
    from assessor.campaign.pools import format_pool

    if texts:
        campaign = open_campaign(file)
        with progress_bar() as progress:
            lines = campaign.pools.texts(task, progress)
        emit(lines, output, campaign)
    elif is_pack(file):
        emit(format_pool(open_pack(file).pages(task)), output)
    else:
        campaign = open_campaign(file)
        emit(format_pool(campaign.pools.pages(task)), output, campaign)


@export.command()
@campaign_file
@task_option
@output_option
@json_option
def topics(file: Path, task: str | None, output: Path | None, as_json: bool) -> None:
    """Write the topics for participants, without targets, guidance or practice topics."""
    from assessor.formats.topics import format_topics

    campaign = open_campaign(file)
    texts = campaign.topics.for_participants(task)
    data = json_bytes([text._asdict() for text in texts]) if as_json else format_topics(texts)
    emit(data, output, campaign)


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


@cli.command()
@campaign_file
@required_output("The HTML file.")
@click.option(
    "--measure", "measures", multiple=True, metavar="M", help="In place of the task's; repeatable."
)
def report(file: Path, output: Path, measures: tuple[str, ...]) -> None:
    """Write one self-contained HTML report: pools, progress, agreement, audits and scores."""
    campaign = open_campaign(file)
    with progress_bar() as progress:
        page = campaign.reports.html(measures, progress)
    emit(page, output, campaign)


@cli.command()
@campaign_file
@required_output("A new or empty folder.")
def release(file: Path, output: Path) -> None:
    """Write final qrels and scores, with the files that let trec_eval confirm them."""
    with progress_bar() as progress:
        released = open_campaign(file).releases.write(output, progress)
    say(released.summary())
