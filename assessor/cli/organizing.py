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
_SUBJECTS = click.Choice(["run", "round", "topic", "assessor"])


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
    from assessor.campaign.pools import AUTOMATIC, DEFAULT_DEPTH, propose_round

    budgeted = strategy not in (None, "depth")
    if budgeted != bool(budget) or (budgeted and depth):
        raise RefusedError(_("Give either --depth, or --strategy rbp or maxmean with --budget."))
    campaign = open_campaign(file)
    with progress_bar() as progress:
        strategy = strategy or ("depth" if depth else AUTOMATIC)
        proposal = propose_round(
            campaign,
            campaign.choose_task(task),
            runs,
            strategy,
            budget or depth or DEFAULT_DEPTH,
            progress,
        )
        if not dry_run:
            proposal.store(campaign, progress)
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
    default=0.1,
    show_default=True,
    metavar="SHARE",
    help="The share of sites that a second person judges.",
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
    help="Move this person's open work to the names; with none, cancel it.",
)
@click.option("--topic", metavar="ID", help="With --from: only this topic.")
@task_option
@json_option
def assign(
    file: Path,
    names: tuple[str, ...],
    overlap: float,
    afresh: bool,
    recheck: float | None,
    giver: str | None,
    topic: str | None,
    task: str | None,
    as_json: bool,
) -> None:
    """Deal out the topics that have no owner, move work, or ask for second looks."""
    from assessor.campaign import assignment
    from assessor.campaign.status import read_status
    from assessor.campaign.topics import find_topic
    from assessor.evaluation.recheck import assign_rechecks
    from assessor.report.campaign_tables import people_table

    if (topic or task) and not giver:
        raise RefusedError(_("--topic and --task go with --from."))
    campaign = open_campaign(file)
    with progress_bar() as progress:
        if giver:
            only = find_topic(campaign, campaign.choose_task(task), topic)[:2] if topic else None
            message = _("Pages taken from {name}: {count}.").format(
                name=giver, count=assignment.move_work(campaign, giver, names, only)
            )
        elif recheck is not None:
            message = assign_rechecks(campaign, recheck, names, progress).summary()
        else:
            message = assignment.assigned_summary(
                assignment.assign(campaign, names, overlap, afresh, progress)
            )
        status = read_status(campaign, progress)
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
    from assessor.campaign.packs import write_lead_pack, write_packs

    campaign = open_campaign(file)
    with progress_bar() as progress:
        paths = (
            [write_lead_pack(campaign, output, lead, progress)]
            if lead
            else write_packs(campaign, output, names, progress)
        )
    if as_json:
        emit(json_bytes({"packs": paths}))
    else:
        say("\n".join(map(str, paths)))


@cli.command("hand-in")
@click.argument("file", type=PATH, metavar="PACK")
@required_output("The hand-in, or a folder for it.")
def hand_in(file: Path, output: Path) -> None:
    """Write all of a pack's answers so far, without its pages."""
    source = open_pack(file)
    path = output / source.hand_in_name if output.is_dir() else output
    source.hand_in(path)
    say(_("Wrote {file}.").format(file=path))


@cli.command()
@campaign_file
@click.argument("paths", type=PATH, nargs=-1, required=True, metavar="PATH...")
@json_option
def merge(file: Path, paths: tuple[Path, ...], as_json: bool) -> None:
    """Merge hand-ins, packs or folders of them. On a pack, carry answers over."""
    from assessor.campaign import merging
    from assessor.report.campaign_tables import merge_table

    if is_pack(file):
        later = open_pack(file)
        count = later.log.add([event for path in paths for event in later.missing_from(path)])
        if as_json:
            emit(json_bytes({"new": count}))
        else:
            say(_("Events carried over: {count}.").format(count=count))
        return
    with progress_bar() as progress:
        report = merging.merge(open_campaign(file), paths, progress)
    merged = [each._asdict() for each in report.merged]
    if as_json:
        emit(json_bytes({"merged": merged, "refused": report.refusals, "backup": report.backup}))
    elif merged:
        emit(table_bytes([merge_table(report)]))
    refuse(report.refusals)


@cli.command()
@campaign_file
@click.argument("topic")
@click.argument("page", metavar="URL")
@click.argument("answer", type=click.Choice(["yes", "no", "unjudgeable"]))
@task_option
@click.option("--lead", required=True, metavar="NAME", help="Who rules.")
@click.option("--reason", default="", help="Kept with the ruling.")
def rule(
    file: Path, topic: str, page: str, answer: str, task: str | None, lead: str, reason: str
) -> None:
    """Give a lead's ruling on one page."""
    from assessor.campaign import desks
    from assessor.campaign.standing import locate
    from assessor.judging.events import Answer

    campaign = open_campaign(file)
    desks.rule(
        *locate(campaign, campaign.choose_task(task), topic, page), lead, Answer(answer), reason
    )


@cli.command()
@campaign_file
@click.argument("topic")
@click.argument("text")
@task_option
@click.option("--substantive", is_flag=True, help="Reopen the topic's judgments.")
def guide(file: Path, topic: str, text: str, task: str | None, substantive: bool) -> None:
    """Set the guidance note that the desk shows with a topic."""
    from assessor.campaign.topics import Change, find_topic, reword

    campaign = open_campaign(file)
    edited = find_topic(campaign, campaign.choose_task(task), topic)._replace(guidance=text)
    reword(campaign, edited, Change.SUBSTANTIVE if substantive else Change.COSMETIC)


def _add_withdrawal(command: str, withdrawn: bool, help_text: str) -> None:
    @cli.command(command, help=help_text)
    @campaign_file
    @click.argument("subject", type=_SUBJECTS)
    @click.argument("name")
    @task_option
    def change(file: Path, subject: str, name: str, task: str | None) -> None:
        from assessor.campaign.withdrawal import Subject, set_withdrawn

        set_withdrawn(open_campaign(file), Subject(subject), name, withdrawn, task)


_add_withdrawal(
    "withdraw", True, "Stop a run, a round, a topic or an assessor's votes from counting."
)
_add_withdrawal("restore", False, "Undo a withdrawal.")
