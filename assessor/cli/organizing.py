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
from assessor.support.i18n import _

_SHARE = click.FloatRange(0, 1)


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
@click.option("--depth", type=click.IntRange(1), metavar="K", help="Pool each run's top K.")
@click.option("--strategy", type=click.Choice(list(STRATEGIES)))
@click.option("--budget", type=click.IntRange(1), metavar="N", help="New pages for each topic.")
@click.option("--dry-run", is_flag=True, help="Show the round without storing it.")
@json_option
def pool(
    file: Path,
    task: str | None,
    runs: tuple[str, ...],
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
    pools = open_campaign(file).pools
    strategy, size = strategy or (DEPTH if depth else AUTOMATIC), budget or depth or DEFAULT_DEPTH
    with progress_bar() as progress:
        proposal = (pools.propose if dry_run else pools.add)(task, runs, strategy, size, progress)
    if as_json:
        by_run = [
            {
                "run": run.label,
                "new": proposal.new_by_run[run.id],
                "only": proposal.only_by_run[run.id],
            }
            for run in proposal.runs
        ]
        topics = [topic._asdict() for topic in proposal.topics]
        emit(
            json_bytes(
                {"added": proposal.added, "hours": proposal.hours, "topics": topics, "runs": by_run}
            )
        )
        return
    from assessor.report.campaign_tables import proposal_summary, proposal_tables

    emit(table_bytes(proposal_tables(proposal)))
    say(proposal_summary(proposal))
    warn([_("This was a dry run: nothing is stored.")] if dry_run else [])


@cli.command()
@campaign_file
@click.argument("names", nargs=-1, metavar="NAME...")
@click.option(
    "--overlap",
    type=_SHARE,
    metavar="SHARE",
    help="The share of sites that a second person judges. Default: as last time, or 0.1.",
)
@click.option("--afresh", is_flag=True, help="Also deal again the topics that nobody has begun.")
@click.option(
    "--recheck",
    type=_SHARE,
    metavar="SHARE",
    help="Give second looks at this share of the judged pool.",
)
@click.option(
    "--from",
    "giver",
    metavar="NAME",
    help="Move this person's open work to the names, or cancel it. They are given no more.",
)
@click.option("--topic", metavar="ID", help="With --from: only this topic.")
@task_option
@json_option
def assign(
    file: Path,
    names: tuple[str, ...],
    overlap: float | None,
    afresh: bool,
    recheck: float | None,
    giver: str | None,
    topic: str | None,
    task: str | None,
    as_json: bool,
) -> None:
    """Deal out the topics that have no owner, move work, or ask for second looks."""
    from assessor.campaign.assignments import assigned_summary
    from assessor.report.status_tables import people_table

    if (topic and not giver) or (task and not topic):
        raise RefusedError(_("--task goes with --topic, and --topic with --from."))
    if bool(giver) + (recheck is not None) + (afresh or overlap is not None) > 1:
        raise RefusedError(_("Give only one of --from, --recheck, and --overlap or --afresh."))
    campaign = open_campaign(file)
    with progress_bar() as progress:
        if giver:
            only = campaign.topics.find(task, topic).key if topic else None
            message = _("Pages taken from {name}: {count}.").format(
                name=giver, count=campaign.assignments.move(giver, names, only)
            )
        elif recheck is not None:
            message = campaign.assignments.recheck(recheck, names, progress).summary()
        else:
            message = assigned_summary(campaign.assignments.deal(names, overlap, afresh, progress))
        status = campaign.status(progress)
    warn([message])
    emit(
        json_bytes({"assessors": [vars(person) for person in status.assessors]})
        if as_json
        else table_bytes([people_table(status)])
    )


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
            say(_("Events carried over: {count}.").format(count=count))
        return
    with progress_bar() as progress:
        report = open_campaign(file).judgments.merge(paths, progress)
    merged = [each._asdict() for each in report.merged]
    if as_json:
        emit(json_bytes({"merged": merged, "refused": report.refusals, "backup": report.backup}))
    elif merged:
        emit(table_bytes([merge_table(report)]))
    refuse(report.refusals)
