"""Commands with which the lead settles pages, and reads the notes on them."""

from pathlib import Path

import click

from assessor.cli.base import campaign_file, cli, json_option, open_campaign, task_option
from assessor.cli.terminal import emit, json_bytes, say, table_bytes, warn
from assessor.support.i18n import _, plural

_DECISIONS = click.Choice(["same", "different", "first", "second"])
_reason_option = click.option("--reason", default="", help="Kept with the ruling.")


@cli.command()
@campaign_file
@click.argument("topic")
@click.argument("page", metavar="URL")
@click.argument("answer")
@task_option
@click.option("--lead", required=True, metavar="NAME", help="Who rules.")
@_reason_option
def rule(
    file: Path, topic: str, page: str, answer: str, task: str | None, lead: str, reason: str
) -> None:
    """Give a lead's ruling on one page. ANSWER is a grade, a label, yes, no or unjudgeable."""
    from assessor.campaign.pairs import PairKind

    for pair in open_campaign(file).judgments.rule(task, topic, page, answer, lead, reason):
        if pair.kind is PairKind.LOOK_ALIKE:
            message = _("{upper} and {lower} look alike, and earn credit as one page.")
        else:
            message = _("{lower} lies beneath {upper}, and each earns credit.")
        warn([message.format_map(pair._asdict())])


@cli.command()
@campaign_file
@click.argument("answer", required=False)
@click.option(
    "--topic", "topics", multiple=True, metavar="ID", help="Only this topic's; repeatable."
)
@task_option
@click.option("--lead", default="", metavar="NAME", help="Who rules.")
@_reason_option
@json_option
def disputes(
    file: Path,
    answer: str | None,
    topics: tuple[str, ...],
    task: str | None,
    lead: str,
    reason: str,
    as_json: bool,
) -> None:
    """List the disputed pages, or settle them all by one ruling.

    ANSWER is as for rule, or higher or lower to take that side of each page's votes.
    """
    import msgspec

    from assessor.report.lead_tables import disputes_table

    campaign = open_campaign(file)
    ids = {campaign.topics.find(task, topic).id for topic in topics}
    found = [each for each in campaign.disputes.all(task) if each.topic in ids or not ids]
    if answer:
        count = campaign.disputes.settle(task, answer, lead, reason, found)
        message = plural("{count} dispute was settled.", "{count} disputes were settled.", count)
        if as_json:
            emit(json_bytes({"settled": count}))
        else:
            say(message)
    elif as_json:
        emit(json_bytes({"disputes": msgspec.to_builtins([each._asdict() for each in found])}))
    else:
        table = disputes_table(campaign.tasks.get(task), found, campaign.topics.all(task))
        emit(table_bytes([table]))


@cli.command()
@campaign_file
@task_option
@json_option
def notes(file: Path, task: str | None, as_json: bool) -> None:
    """List the assessors' notes, the newest first."""
    from assessor.report.lead_tables import notes_table

    campaign = open_campaign(file)
    found = campaign.notes.all(task)
    if as_json:
        emit(json_bytes({"notes": [note._asdict() for note in found]}))
    else:
        emit(table_bytes([notes_table(found, campaign.topics.all(task))]))


@cli.command()
@campaign_file
@click.argument("topic", required=False)
@click.argument("first", required=False, metavar="[URL]")
@click.argument("second", required=False, metavar="[URL]")
@click.argument("decision", type=_DECISIONS, required=False, metavar="[DECISION]")
@task_option
@click.option("--lead", metavar="NAME", help="Who decides.")
@_reason_option
@json_option
def compare(
    file: Path,
    topic: str | None,
    first: str,
    second: str,
    decision: str | None,
    task: str | None,
    lead: str | None,
    reason: str,
    as_json: bool,
) -> None:
    """List the relevant pages that look alike or are nested, or settle one such pair.

    DECISION is same (they are one page), different (both stand), or first or second (only that one
    is relevant).
    """
    from assessor.campaign.comparisons import Decision
    from assessor.report.lead_tables import comparisons_table

    comparisons = open_campaign(file).comparisons
    if topic and decision and lead:
        pair = comparisons.pair(task, topic, first, second)
        comparisons.settle(pair, Decision(decision), lead, reason)
    elif topic:
        raise click.UsageError(
            _("To settle a pair, give its topic, two pages, a decision and --lead.")
        )
    pairs = comparisons.open(task)
    if as_json:
        emit(json_bytes({"pairs": [pair._asdict() for pair in pairs]}))
    else:
        emit(table_bytes([comparisons_table(pairs)]))
