"""`assessor import`."""

from pathlib import Path
from typing import Literal

import click

from assessor.cli.base import PATH, campaign_file, cli, json_option, open_campaign, task_option
from assessor.cli.terminal import emit, json_bytes, progress_bar, refuse, say, warn
from assessor.judging.tasks import NAV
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
    from assessor.campaign.collection_import import import_collection

    campaign = open_campaign(file)
    with progress_bar() as progress:
        notes = import_collection(campaign, paths, replace, progress)
    _report(as_json, _("Pages in the collection: {pages:,}."), notes, pages=campaign.page_count)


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
    from assessor.campaign.topic_import import review_topics
    from assessor.campaign.topics import Change

    if cosmetic and substantive:
        raise click.ClickException(_("Say either --cosmetic or --substantive."))
    campaign = open_campaign(file)
    review = review_topics(campaign, source, campaign.choose_task(task))
    review.store(
        campaign, Change.COSMETIC if cosmetic else Change.SUBSTANTIVE if substantive else None
    )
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
@click.option("--task", type=click.Choice([NAV]), hidden=True, expose_value=False)
@click.option("--replace", is_flag=True, help="Allow a topic's target to change.")
@json_option
def targets(file: Path, source: Path, replace: bool, as_json: bool) -> None:
    """Import navigation targets: lines of "topic url [home|named]"."""
    from assessor.campaign.targets import review_targets

    campaign = open_campaign(file)
    review = review_targets(campaign, source)
    review.store(campaign, replace)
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
    from assessor.campaign.run_import import OUTCOMES, review_runs

    campaign = open_campaign(file)
    with progress_bar() as progress:
        review = review_runs(campaign, paths, campaign.choose_task(task), team, order, progress)
    reports = []
    for each, outcome in review.store(campaign, replace).items():
        notes = each.notes + each.counts.notes()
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
            summary = _("Run {run}. Topics: {topics}. Results: {results}.").format(**reports[-1])
            say(f"{summary} ({_(OUTCOMES[outcome])})")
    if as_json:
        emit(json_bytes({"runs": reports, "refused": review.refusals}))
    refuse(review.refusals)


@import_group.command()
@campaign_file
@click.argument("source", type=PATH, metavar="QRELS")
@task_option
@click.option("--assessor", required=True, metavar="NAME", help="Whose judgments they are.")
@click.option(
    "--relevant-from",
    type=click.IntRange(0),
    default=1,
    show_default=True,
    help="The lowest grade that is a yes.",
)
@click.option("--model", is_flag=True, help="They are a model's labels, which never count.")
@click.option("--replace", is_flag=True, help="Allow the person's answers to change.")
@json_option
def judgments(
    file: Path,
    source: Path,
    task: str | None,
    assessor: str,
    relevant_from: int,
    model: bool,
    replace: bool,
    as_json: bool,
) -> None:
    """Import qrels as one person's votes."""
    from assessor.campaign.judgment_import import review_judgments

    campaign = open_campaign(file)
    with progress_bar() as progress:
        review = review_judgments(
            campaign, source, campaign.choose_task(task), assessor, relevant_from, model, progress
        )
    review.store(campaign, replace)
    message = _("New answers: {new}. Changed: {changed}. Unchanged: {unchanged}.")
    _report(
        as_json,
        message,
        review.notes,
        new=len(review.new),
        changed=len(review.changed),
        unchanged=review.unchanged + len(review.renewed),
    )
