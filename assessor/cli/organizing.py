"""Commands that pool, hand out and gather the work."""

from pathlib import Path

import click

from assessor.cli.base import (
    PATH,
    campaign_file,
    cli,
    is_pack,
    json_option,
    open_campaign,
    open_pack,
    required_output,
    task_option,
)
from assessor.cli.terminal import emit, json_bytes, progress_bar, refuse, say, table_bytes, warn
from assessor.stats.pooling import STRATEGIES
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, plural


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


@cli.command("run")
@campaign_file
@click.argument("run")
@task_option
@click.option("--name", metavar="NAME", help="Its right name.")
@click.option("--team", metavar="NAME", help="Its right team.")
@click.option(
    "--official/--unofficial", default=None, help="Whether it is one of the team's official runs."
)
def edit_run(
    file: Path,
    run: str,
    task: str | None,
    name: str | None,
    team: str | None,
    official: bool | None,
) -> None:
    """Correct a run's name or team, or choose whether it is official."""
    from assessor.report.campaign_tables import runs_table

    campaign = open_campaign(file)
    campaign.runs.edit(task, run, name=name, team=team, official=official)
    emit(table_bytes([runs_table(campaign, campaign.tasks.get(task).name)]))


@cli.command()
@campaign_file
@required_output("The folder for the packs.")
@click.option(
    "--assessor", "names", multiple=True, metavar="NAME", help="Only this person's; repeatable."
)
@click.option("--lead", metavar="NAME", help="Instead, pack the disputes for this lead.")
@json_option
def pack(file: Path, output: Path, names: tuple[str, ...], lead: str | None, as_json: bool) -> None:
    """Write NAME.pack for each assessor; later ones are NAME-2.pack, and so on."""
    if lead and names:
        raise RefusedError(_("Give either --lead or --assessor."))
    packs = open_campaign(file).packs
    with progress_bar() as progress:
        if lead:
            paths = [packs.write_for_lead(output, lead, progress)]
        else:
            paths = packs.write(output, names, progress)
    if as_json:
        emit(json_bytes({"packs": paths}))
    else:
        say("\n".join(map(str, paths)))


@cli.command("hand-in")
@click.argument("file", type=PATH, metavar="PACK")
@click.option("-o", "--output", required=True, metavar="PATH", help="The hand-in, or its folder.")
def hand_in(file: Path, output: str) -> None:
    """Write all of a pack's answers so far, without its pages."""
    source = open_pack(file)
    say(_("Wrote {file}.").format(file=source.hand_in(output)))
    refuse([f"{file}: {source.damage}"] if source.damage else [])


@cli.command()
@campaign_file
@click.argument("paths", type=PATH, nargs=-1, required=True, metavar="PATH...")
@json_option
def merge(file: Path, paths: tuple[Path, ...], as_json: bool) -> None:
    """Merge hand-ins, packs or folders of them. On a pack, carry answers over."""
    from assessor.report.status_tables import merge_table

    if is_pack(file):
        count = open_pack(file).carry_over(paths)
        if as_json:
            emit(json_bytes({"new": count}))
        else:
            say(
                plural(
                    "{count} answer was carried over.", "{count} answers were carried over.", count
                )
            )
        return
    with progress_bar() as progress:
        report = open_campaign(file).judgments.merge(paths, progress)
    merged = [each._asdict() for each in report.merged]
    if as_json:
        emit(json_bytes({"merged": merged, "refused": report.refusals, "backup": report.backup}))
    elif merged:
        emit(table_bytes([merge_table(report)]))
    refuse(report.refusals)
