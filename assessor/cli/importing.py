"""`assessor import`."""

from pathlib import Path
from typing import Literal

import click

from assessor.cli.base import PATH, campaign_file, cli, json_option, open_campaign, task_option
from assessor.cli.hints import allowed_by
from assessor.cli.terminal import emit, json_bytes, progress_bar, refuse, say, warn
from assessor.support.i18n import _


@cli.group("import")
def import_group() -> None:
    """Bring files into a campaign."""


def _report(as_json: bool, message: str, notes: list[str], **counts: int) -> None:
    warn(notes)
    if as_json:
        emit(json_bytes({**counts, "notes": notes}))
    else:
        say(message.format(**counts))


@import_group.command()
@campaign_file
@click.argument("paths", type=PATH, nargs=-1, required=True, metavar="PATH...")
@click.option("--replace", is_flag=True, help="Forget the files that are not named here.")
@json_option
def collection(file: Path, paths: tuple[Path, ...], replace: bool, as_json: bool) -> None:
    """Index files or folders where they lie, or locate them after a move."""
    campaign = open_campaign(file)
    with progress_bar() as progress:
        notes = campaign.imports.collection(paths, replace, progress)
    _report(as_json, _("Pages in the collection: {pages:,}."), notes, pages=campaign.page_count)


@import_group.command("task")
@campaign_file
@click.argument("source", type=PATH, metavar="TASK.toml")
@click.option("--replace", is_flag=True, help="Allow a stored task to change.")
@json_option
def import_task(file: Path, source: Path, replace: bool, as_json: bool) -> None:
    """Import a task of your own: its question, its scale and its measures."""
    with allowed_by(_("Say --replace to allow that.")):
        name = open_campaign(file).imports.task(source, replace).name
    if as_json:
        emit(json_bytes({"task": name}))
    else:
        say(_("The task “{task}” is stored.").format(task=name))


@import_group.command()
@campaign_file
@click.argument("source", type=PATH, metavar="TOPICS")
@task_option
@click.option("--cosmetic", is_flag=True, help="Allow rewording, and keep the judgments.")
@click.option("--substantive", is_flag=True, help="Allow rewording, and reopen the judgments.")
@json_option
def topics(
    file: Path, source: Path, task: str | None, cosmetic: bool, substantive: bool, as_json: bool
) -> None:
    """Import topics from a TREC, XML or table file."""
    from assessor.campaign.topics import Change

    if cosmetic and substantive:
        raise click.ClickException(_("Say either --cosmetic or --substantive."))
    review = open_campaign(file).imports.topics(source, task)
    with allowed_by(_("Say --cosmetic to keep their judgments, or --substantive to reopen them.")):
        review.store(Change.COSMETIC if cosmetic else Change.SUBSTANTIVE if substantive else None)
    message = _("New topics: {new}. Reworded: {reworded}. Unchanged: {unchanged}.")
    _report(
        as_json,
        message,
        review.notes,
        new=len(review.new),
        reworded=len(review.reworded),
        unchanged=len(review.unchanged),
    )


@import_group.command()
@campaign_file
@click.argument("source", type=PATH, metavar="TARGETS")
@task_option
@click.option("--replace", is_flag=True, help="Allow a topic's target to change.")
@json_option
def targets(file: Path, source: Path, task: str | None, replace: bool, as_json: bool) -> None:
    """Import the page that each topic names: lines of "topic url [home|named]"."""
    review = open_campaign(file).imports.targets(source, task)
    with allowed_by(_("Say --replace to allow that.")):
        review.store(replace)
    _report(
        as_json, _("Topics with a target: {targets}."), review.notes, targets=len(review.targets)
    )


@import_group.command()
@campaign_file
@click.argument("paths", type=PATH, nargs=-1, required=True, metavar="RUN...")
@task_option
@click.option(
    "--team", default="", metavar="NAME", help="Without it, each run is a team of its own."
)
@click.option("--order", type=click.Choice(["rank", "score"]), help="Override the format's order.")
@click.option("--replace", is_flag=True, help="Allow a stored run to change.")
@json_option
def runs(
    file: Path,
    paths: tuple[Path, ...],
    task: str | None,
    team: str,
    order: Literal["rank", "score"] | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Check and store runs, from files or folders. A refused run does not stop the others."""
    from assessor.importing.runs import Outcome

    campaign = open_campaign(file)
    with progress_bar() as progress:
        review = campaign.imports.runs(paths, task, team, order, progress)
    reports = []
    would_change = Outcome.CHANGED in review.outcomes().values() and not replace
    for each, outcome in review.store(replace).items():
        notes = [*map(str, each.notes), *each.counts.notes()]
        warn(f"{each.path}: {note}" for note in notes)
        reports.append(
            {
                "file": each.path,
                "run": each.name,
                "team": each.team,
                "outcome": outcome.name.lower(),
                **each.counts._asdict(),
                "notes": notes,
            }
        )
        if not as_json:
            say(f"{each.counts.summary(each.name)} ({_(outcome.value)})")
    if as_json:
        emit(json_bytes({"runs": reports, "refused": review.refusals}))
    refuse(review.refusals + ([_("Say --replace to allow that.")] if would_change else []))


@import_group.command()
@campaign_file
@click.argument("source", type=PATH, metavar="QRELS")
@task_option
@click.option("--assessor", required=True, metavar="NAME", help="Whose judgments they are.")
@click.option(
    "--relevant-from",
    type=click.IntRange(0),
    help="For a task with two labels: the lowest grade that is a yes. Default: 1.",
)
@click.option("--model", is_flag=True, help="They are a model's labels, which never count.")
@click.option("--replace", is_flag=True, help="Allow the person's answers to change.")
@json_option
def judgments(
    file: Path,
    source: Path,
    task: str | None,
    assessor: str,
    relevant_from: int | None,
    model: bool,
    replace: bool,
    as_json: bool,
) -> None:
    """Import qrels as one person's votes."""
    campaign = open_campaign(file)
    with progress_bar() as progress:
        review = campaign.imports.judgments(
            source,
            task,
            assessor=assessor,
            relevant_from=relevant_from,
            model=model,
            progress=progress,
        )
    with allowed_by(_("Say --replace to allow that.")):
        review.store(replace)
    message = _("New answers: {new}. Changed: {changed}. Unchanged: {unchanged}.")
    _report(
        as_json,
        message,
        review.notes,
        new=len(review.new),
        changed=len(review.changed),
        unchanged=review.unchanged + len(review.renewed),
    )
