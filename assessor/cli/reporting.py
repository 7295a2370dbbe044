"""Commands that say what a campaign holds and what its data means."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assessor.cli.base import (
    campaign_file,
    cli,
    is_pack,
    json_option,
    open_campaign,
    open_pack,
    output_option,
    task_option,
)
from assessor.cli.terminal import emit, json_bytes, printable, progress_bar, table_bytes, warn
from assessor.support.errors import RefusedError, UnreadablePageError
from assessor.support.i18n import _

if TYPE_CHECKING:
    from assessor.collection.source import PageSource


@cli.command()
@campaign_file
@click.argument("references", nargs=-1, required=True, metavar="URL...")
@output_option
@json_option
def page(file: Path, references: tuple[str, ...], output: Path | None, as_json: bool) -> None:
    """Print cached pages: title, text and links."""
    campaign = None if is_pack(file) else open_campaign(file)
    source = campaign.collection if campaign else open_pack(file).source
    if source is None:
        raise RefusedError(_("There is no collection, so no page can be shown."))
    faults: list[str] = []
    pages = [_describe_page(source, reference, faults) for reference in references]
    if as_json:
        emit(json_bytes(pages), output, campaign)
    else:
        emit(printable("\n".join(map(_page_text, filter(None, pages)))).encode(), output, campaign)
        missing = (reference for reference, p in zip(references, pages, strict=True) if not p)
        faults = faults or [f"{reference}: " + _("not crawled") for reference in missing]
    warn(faults)
    if faults and not as_json:
        raise click.exceptions.Exit(1)


def _describe_page(
    source: "PageSource", reference: str, faults: list[str]
) -> dict[str, Any] | None:
    from assessor.collection.links import Reach, Relation, outlinks
    from assessor.pages.content import Content
    from assessor.pages.urls import escape_text

    try:
        found = source.page(escape_text(reference))
    except UnreadablePageError as error:
        faults.append(f"{reference}: {error}")
        return None
    if found is None:
        return None
    content = Content(found)
    links = [
        {
            "url": link.url,
            "anchor": link.anchor,
            "same_site": link.relation is Relation.SAME_SITE,
            "cached": link.reach is Reach.CACHED,
            "crawled": link.reach is not Reach.NOT_CRAWLED,
            "via": link.via.name.lower(),
        }
        for link in outlinks(source, content)
    ]
    return {
        "id": found.id,
        "url": found.url or None,
        "encoding": content.encoding,
        "title": content.title,
        "text": content.text,
        "links": links,
    }


def _page_text(found: dict[str, Any]) -> str:
    links = (
        f"{'+' if link['cached'] else '-'} {link['url']}  {link['anchor']}"
        for link in found["links"]
    )
    return "\n".join(
        [f"{found['id']}  ({found['encoding']})", found["title"], "", found["text"], "", *links, ""]
    )


@cli.command()
@campaign_file
@output_option
@json_option
def status(file: Path, output: Path | None, as_json: bool) -> None:
    """Say how far the work has come, and what is open."""
    from assessor.campaign.status import pack_status, read_status
    from assessor.report.campaign_tables import people_table, progress_table

    campaign = None if is_pack(file) else open_campaign(file)
    with progress_bar() as progress:
        found = read_status(campaign, progress) if campaign else pack_status(open_pack(file))
    if as_json:
        emit(json_bytes(asdict(found)), output, campaign)
    else:
        heading = _("Pages in the collection: {pages:,}.").format(pages=found.pages)
        emit(
            f"{heading}\n\n".encode() + table_bytes([progress_table(found), people_table(found)]),
            output,
            campaign,
        )


@cli.command()
@campaign_file
@task_option
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="M",
    help="Such as P@10, AP, RR or nDCG@10; repeatable.",
)
@click.option("--per-topic", is_flag=True, help="Add each topic's scores.")
@click.option("--significance", is_flag=True, help="Test each pair of runs on the first measure.")
@click.option(
    "--bounds", is_flag=True, help="Say whether further judging could change the ranking."
)
@click.option(
    "--leave-team-out",
    is_flag=True,
    help="Rescore without the positives that only one team pooled.",
)
@output_option
@json_option
def score(
    file: Path,
    task: str | None,
    measures: tuple[str, ...],
    per_topic: bool,
    significance: bool,
    bounds: bool,
    leave_team_out: bool,
    output: Path | None,
    as_json: bool,
) -> None:
    """Score every run. An output file that ends in .csv gets the scores as CSV."""
    from assessor.evaluation.results import load_results
    from assessor.report.score_report import ScoreReport
    from assessor.report.table import to_csv

    campaign = open_campaign(file)
    with progress_bar() as progress:
        results = load_results(campaign, campaign.choose_task(task), progress)
    report = ScoreReport(results, measures, per_topic, significance, bounds, leave_team_out)
    warn(report.warnings())
    if as_json:
        emit(json_bytes(report.as_json()), output, campaign)
    elif output and output.suffix.lower() == ".csv":
        emit(to_csv(report.tables()[0]), output, campaign)
    else:
        emit(table_bytes(report.tables()), output, campaign)


@cli.command()
@campaign_file
@task_option
@click.option(
    "--audits",
    is_flag=True,
    help="Add each assessor's conduct, the swap test and the contradictions.",
)
@output_option
@json_option
def agreement(
    file: Path, task: str | None, audits: bool, output: Path | None, as_json: bool
) -> None:
    """Measure agreement overall, by pair, by assessor and by topic."""
    from assessor.report.agreement_report import agreement_json, agreement_tables
    from assessor.report.sections import Analysis

    campaign = open_campaign(file)
    with progress_bar() as progress:
        analysis = Analysis(campaign, campaign.choose_task(task), progress)
        data = (
            json_bytes(agreement_json(analysis, audits))
            if as_json
            else table_bytes(agreement_tables(analysis, audits))
        )
    emit(data, output, campaign)


@cli.command()
@campaign_file
@click.argument("topic")
@click.argument("reference", metavar="URL")
@task_option
@json_option
def why(file: Path, topic: str, reference: str, task: str | None, as_json: bool) -> None:
    """Say who said what about a page, under which wording."""
    from assessor.evaluation.provenance import explain_verdict
    from assessor.report.audit_tables import provenance_table

    campaign = open_campaign(file)
    found = explain_verdict(campaign, campaign.choose_task(task), topic, reference)
    history = [said.event._asdict() | {"discounted": said.discounted} for said in found.history]
    emit(
        json_bytes(found._asdict() | {"history": history})
        if as_json
        else table_bytes([provenance_table(found)])
    )


@cli.command()
@campaign_file
@click.argument("run")
@task_option
@output_option
@json_option
def findings(file: Path, run: str, task: str | None, output: Path | None, as_json: bool) -> None:
    """List what the check of a run found, to send to its team."""
    from assessor.campaign import runs

    campaign = open_campaign(file)
    (found,) = runs.find_runs(campaign, campaign.choose_task(task), [run], withdrawn=None)
    lines = list(runs.findings(campaign, found))
    emit(
        json_bytes({"findings": lines}) if as_json else printable("\n".join([*lines, ""])).encode(),
        output,
        campaign,
    )
