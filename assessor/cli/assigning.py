"""`assessor assign`."""

from pathlib import Path

import click

from assessor.cli.base import campaign_file, cli, json_option, open_campaign, task_option
from assessor.cli.terminal import emit, json_bytes, progress_bar, table_bytes, warn
from assessor.support.errors import RefusedError
from assessor.support.i18n import _

_SHARE = click.FloatRange(0, 1)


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
    "--topic", metavar="ID", help="Give this topic to the name; with --from, move only it."
)
@click.option(
    "--from",
    "giver",
    metavar="NAME",
    help="Move this person's open work to the names, or cancel it. They are given no more.",
)
@click.option(
    "--recheck",
    type=_SHARE,
    metavar="SHARE",
    help="Give second looks at this share of the judged pool.",
)
@click.option("--ties", is_flag=True, help="Give each tie to a third person.")
@click.option(
    "--against",
    "model",
    metavar="MODEL",
    help="Give second looks where this model and the verdict disagree.",
)
@task_option
@json_option
def assign(
    file: Path,
    names: tuple[str, ...],
    overlap: float | None,
    afresh: bool,
    topic: str | None,
    giver: str | None,
    recheck: float | None,
    ties: bool,
    model: str | None,
    task: str | None,
    as_json: bool,
) -> None:
    """Deal out the topics that have no owner, move work, or ask for second looks."""
    from assessor.campaign.assignments import assigned_summary, moved_summary
    from assessor.report.status_tables import people_table

    deals, looks = afresh or overlap is not None, [recheck is not None, ties, bool(model)]
    if sum([deals, bool(giver or topic), *looks]) > 1 or (task and not any([giver, topic, *looks])):
        raise RefusedError(_("These options do not go together. See “assessor assign --help”."))
    if topic and not giver and len(names) != 1:
        raise RefusedError(_("Name the one person who gets the topic."))
    campaign = open_campaign(file)
    assignments = campaign.assignments
    with progress_bar() as progress:
        if giver:
            only = campaign.topics.find(task, topic).key if topic else None
            message = moved_summary(assignments.move(giver, names, only, task), giver)
        elif topic:
            message = assigned_summary(assignments.give_topic(task, topic, names[0]))
        elif recheck is not None:
            message = assignments.recheck(recheck, names, progress, task).summary()
        elif ties:
            message = assignments.break_ties(names, task).summary()
        elif model:
            message = assignments.recheck_against(model, task, names).summary()
        else:
            message = assigned_summary(assignments.deal(names, overlap, afresh, progress))
        status = campaign.status(progress)
    warn([message])
    if as_json:
        emit(json_bytes({"assessors": status.as_json()["assessors"]}))
    else:
        emit(table_bytes([people_table(status)]))
