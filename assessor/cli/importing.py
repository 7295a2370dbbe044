"""Commands that bring files into a campaign."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import click

from assessor.cli.base import PATH, campaign_file, cli, json_option, open_campaign, task_option
from assessor.cli.hints import allowed_by
from assessor.cli.terminal import emit, json_bytes, progress_bar, refuse, say, warn
from assessor.pages.decoding import LANGUAGES
from assessor.support.errors import RefusedError
from assessor.support.i18n import N_, _

_REPLACE_HINT = N_("Say --replace to allow that.")


@cli.group("import")
def import_group() -> None:
    """Bring files into a campaign."""


def _split_roles(_ctx: click.Context, _option: click.Parameter, text: str | None) -> list[str]:
    return [] if text is None else text.replace("，", ",").split(",")


def _columns_option(roles: str) -> Callable[[Any], Any]:
    return click.option(
        "--columns",
        metavar="ROLE,...",
        callback=_split_roles,
        help=f'What each column holds: {roles}, or "-" to skip it.',
    )


def _choices_hint(choices: list[tuple[str, ...]]) -> str:
    options = [f"  --columns {','.join(roles)}" for roles in choices]
    return "\n".join([_("Say what the columns hold. These readings fit:"), *options])


@contextmanager
def _offering_columns() -> Iterator[None]:
    """Add to the refusal of a table the ways to read it."""
    from assessor.formats.tables.faults import ColumnsError, FaultsError

    try:
        yield
    except ColumnsError as error:
        if error.choices:
            raise RefusedError(f"{error}\n{_choices_hint(error.choices)}") from error
        if not (isinstance(error, FaultsError) or error.is_other_kind):
            hint = _("Say --columns and what each column holds.")
            raise RefusedError(f"{error}\n{hint}") from error
        raise


def _report(as_json: bool, message: str, notes: list[str], **counts: int | str) -> None:
    warn(notes)
    if as_json:
        emit(json_bytes({**counts, "notes": notes}))
    else:
        say(message)


@import_group.command()
@campaign_file
@click.argument("paths", type=PATH, nargs=-1, metavar="PATH...")
@click.option("--replace", is_flag=True, help="Forget the files that are not named here.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES)),
    help="Decides how pages are decoded. Needs no PATH. Default: found from a sample.",
)
@json_option
def collection(
    file: Path, paths: tuple[Path, ...], replace: bool, language: str | None, as_json: bool
) -> None:
    """Index files or folders where they lie, or locate them after a move."""
    from assessor.importing.collection import size_sentence

    if not (paths or language):
        raise click.UsageError(_("Name the files or folders of the collection."))
    campaign = open_campaign(file)
    with progress_bar() as progress:
        notes = campaign.imports.collection(paths, replace, progress, language=language)
    language = campaign.imports.language
    advice = _("Its language is “{language}”. If pages look garbled, say --language.")
    message = f"{size_sentence(campaign)} {advice.format(language=language)}"
    _report(as_json, message, notes, pages=campaign.page_count, language=language)


@import_group.command("task")
@campaign_file
@click.argument("source", type=PATH, metavar="TASK.toml")
@click.option("--replace", is_flag=True, help="Allow a stored task to change.")
@json_option
def import_task(file: Path, source: Path, replace: bool, as_json: bool) -> None:
    """Import a task of your own: its question, its scale and its measures."""
    with allowed_by(_(_REPLACE_HINT)):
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
@_columns_option("id, title, description, narrative")
@json_option
def topics(
    file: Path,
    source: Path,
    task: str | None,
    cosmetic: bool,
    substantive: bool,
    columns: list[str],
    as_json: bool,
) -> None:
    """Import topics from a tagged, JSON or table file."""
    from assessor.campaign.topics import Change

    if cosmetic and substantive:
        raise click.ClickException(_("Say either --cosmetic or --substantive."))
    with _offering_columns():
        review = open_campaign(file).imports.topics(source, task, columns=columns)
    with allowed_by(_("Say --cosmetic to keep their judgments, or --substantive to reopen them.")):
        review.store(Change.COSMETIC if cosmetic else Change.SUBSTANTIVE if substantive else None)
    _report(as_json, review.summary(), review.notes, **review.counts())


@import_group.command()
@campaign_file
@click.argument("source", type=PATH, metavar="TARGETS")
@task_option
@click.option("--replace", is_flag=True, help="Allow a topic's target to change.")
@_columns_option("topic, id, kind")
@json_option
def targets(
    file: Path, source: Path, task: str | None, replace: bool, columns: list[str], as_json: bool
) -> None:
    """Import the page that each topic names: lines of "topic url [home|named]"."""
    with _offering_columns():
        review = open_campaign(file).imports.targets(source, task, columns=columns)
    with allowed_by(_(_REPLACE_HINT)):
        review.store(replace)
    _report(as_json, review.summary(), review.notes, targets=len(review.targets))


@import_group.command()
@campaign_file
@click.argument("paths", type=PATH, nargs=-1, required=True, metavar="RUN...")
@task_option
@click.option(
    "--team", default="", metavar="NAME", help="Without it, each run is a team of its own."
)
@click.option("--order", type=click.Choice(["rank", "score"]), help="Override the format's order.")
@click.option("--replace", is_flag=True, help="Allow a stored run to change.")
@click.option("--name", default="", help="Call one run so, and not by its tag or its file.")
@_columns_option("topic, id, rank, score, tag")
@json_option
def runs(
    file: Path,
    paths: tuple[Path, ...],
    task: str | None,
    team: str,
    order: Literal["rank", "score"] | None,
    replace: bool,
    name: str,
    columns: list[str],
    as_json: bool,
) -> None:
    """Check and store runs, from files, folders or archives. A refusal stops no other run."""
    from assessor.importing.runs import Outcome

    campaign = open_campaign(file)
    with progress_bar() as progress:
        review = campaign.imports.runs(
            paths, task, team, order, progress, columns=columns, name=name
        )
    reports = []
    would_change = Outcome.CHANGED in review.outcomes().values() and not replace
    for each, outcome in review.store(replace).items():
        notes = each.findings()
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
    hints = list(dict.fromkeys(map(_choices_hint, review.choices.values())))
    if would_change:
        hints.append(_("Say --replace to replace it, or --name to keep both."))
    refuse(review.refusals + hints)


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
@_columns_option("topic, id, grade")
@json_option
def judgments(
    file: Path,
    source: Path,
    task: str | None,
    assessor: str,
    relevant_from: int | None,
    model: bool,
    replace: bool,
    columns: list[str],
    as_json: bool,
) -> None:
    """Import qrels as one person's votes."""
    campaign = open_campaign(file)
    with _offering_columns(), progress_bar() as progress:
        review = campaign.imports.judgments(
            source,
            task,
            assessor=assessor,
            relevant_from=relevant_from,
            model=model,
            columns=columns,
            progress=progress,
        )
    with allowed_by(_(_REPLACE_HINT)):
        review.store(replace)
    _report(as_json, review.summary(), review.notes, **review.counts())
