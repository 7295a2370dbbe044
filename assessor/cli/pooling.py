"""The command that adds a round to the pool."""

from pathlib import Path

import click

from assessor.cli.base import (
    campaign_file,
    cli,
    json_option,
    open_campaign,
    task_option,
)
from assessor.cli.terminal import emit, json_bytes, progress_bar, say, table_bytes, warn
from assessor.stats.pooling import STRATEGIES
from assessor.support.errors import RefusedError
from assessor.support.i18n import _


@cli.command()
@campaign_file
@task_option
@click.option(
    "--run",
    "runs",
    multiple=True,
    metavar="NAME",
    help="NAME or TEAM/NAME; repeatable. Default: all.",
)
@click.option(
    "--per-team", type=click.IntRange(1), metavar="N", help="Each team's first N official runs."
)
@click.option(
    "--hours",
    type=click.FloatRange(0, min_open=True),
    metavar="H",
    help="Go as deep as H hours of judging allow.",
)
@click.option("--depth", type=click.IntRange(1), metavar="K", help="Pool each run's top K.")
@click.option("--strategy", type=click.Choice(list(STRATEGIES)))
@click.option("--budget", type=click.IntRange(1), metavar="N", help="New pages for each topic.")
@click.option("--dry-run", is_flag=True, help="Show the round without storing it.")
@json_option
def pool(
    file: Path,
    task: str | None,
    runs: tuple[str, ...],
    per_team: int | None,
    hours: float | None,
    depth: int | None,
    strategy: str | None,
    budget: int | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Add a round to the pool: by default depth 10, or a target's candidates."""
    from assessor.campaign.rounds import AUTOMATIC, DEFAULT_DEPTH, DEPTH

    budgeted = strategy not in (None, DEPTH)
    if budgeted != bool(budget) or (budgeted and depth):
        raise RefusedError(_("Give either --depth, or --strategy rbp or maxmean with --budget."))
    if (runs and per_team) or (hours and (depth or strategy)):
        raise RefusedError(_("These options do not go together. See “assessor pool --help”."))
    campaign = open_campaign(file)
    chosen = campaign.runs.first_of_each_team(task, per_team) if per_team else runs
    strategy, size = strategy or (DEPTH if depth else AUTOMATIC), budget or depth or DEFAULT_DEPTH
    with progress_bar() as progress:
        if hours:
            proposal = campaign.pools.deepest_within(task, hours, chosen, progress)
        else:
            proposal = campaign.pools.propose(task, chosen, strategy, size, progress)
        if not dry_run:
            campaign.pools.store(proposal, progress)
    if as_json:
        emit(json_bytes(proposal.as_json()))
        return
    from assessor.report.campaign_tables import proposal_summary, proposal_tables

    emit(table_bytes(proposal_tables(proposal)))
    say(proposal_summary(proposal))
    warn([_("This was a dry run: nothing is stored.")] if dry_run else [])
