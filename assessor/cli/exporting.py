"""Commands that write qrels, pools, the report and a release."""

from pathlib import Path

import click

from assessor.cli.base import (
    campaign_file,
    cli,
    is_pack,
    open_campaign,
    open_pack,
    output_option,
    required_output,
    task_option,
)
from assessor.cli.terminal import emit, progress_bar, say, warn
from assessor.judging.tasks import choose_task
from assessor.support.i18n import _


@cli.group()
def export() -> None:
    """Write qrels or the pool."""


@export.command()
@campaign_file
@task_option
@click.option("--draft", is_flag=True, help="Give the verdicts so far, though work is open.")
@output_option
def qrels(file: Path, task: str | None, draft: bool, output: Path | None) -> None:
    """Write lines of "topic 0 id 0|1". Refuses while work is open."""
    from assessor.campaign.qrels import make_qrels

    campaign = open_campaign(file)
    with progress_bar() as progress:
        made = make_qrels(campaign, campaign.choose_task(task), draft, progress)
    emit(made.data, output, campaign)
    warn(made.notes)


@export.command()
@campaign_file
@task_option
@output_option
def pool(file: Path, task: str | None, output: Path | None) -> None:
    """Write lines of "topic<TAB>id"; on a pack, its items."""
    from assessor.campaign.qrels import format_pool, pool_lines

    if is_pack(file):
        work = open_pack(file).work
        emit(format_pool(work.pages(choose_task(task, work.tasks))), output)
    else:
        campaign = open_campaign(file)
        emit(format_pool(pool_lines(campaign, campaign.choose_task(task))), output, campaign)


@cli.command()
@campaign_file
@required_output("The HTML file.")
def report(file: Path, output: Path) -> None:
    """Write one self-contained HTML report: pools, progress, agreement, audits and scores."""
    from assessor.report.html import render_report

    campaign = open_campaign(file)
    with progress_bar() as progress:
        page = render_report(campaign, progress)
    emit(page, output, campaign)


@cli.command()
@campaign_file
@required_output("A new or empty folder.")
def release(file: Path, output: Path) -> None:
    """Write final qrels and scores, with the files that let trec_eval confirm them."""
    from assessor.report.release import write_release

    with progress_bar() as progress:
        tasks = write_release(open_campaign(file), output, progress)
    say(_("Released {tasks} in {folder}.").format(tasks=", ".join(tasks), folder=output))
