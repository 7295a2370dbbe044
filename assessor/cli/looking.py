"""Commands that say what a campaign holds."""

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
from assessor.cli.hints import ways_out
from assessor.cli.terminal import emit, json_bytes, progress_bar, refuse, warn
from assessor.report.text import printable, to_text
from assessor.support.errors import RefusedError, UnreadablePageError
from assessor.support.i18n import _, plural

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
    pages, faults = [], []
    for reference in references:
        try:
            found = _describe_page(source, reference)
        except UnreadablePageError as error:
            found = None
            faults.append(f"{reference}: {error}")
        else:
            if not (found or as_json):
                faults.append(f"{reference}: {_('not crawled')}")
        pages.append(found)
    if as_json:
        emit(json_bytes(pages), output, campaign)
        warn(faults)
    else:
        emit(printable("\n".join(map(_page_text, filter(None, pages)))).encode(), output, campaign)
        refuse(faults)


def _describe_page(source: "PageSource", reference: str) -> dict[str, Any] | None:
    from assessor.collection.links import Reach, outlinks
    from assessor.pages.urls import escape_text, site

    found = source.page(escape_text(reference))
    if found is None:
        return None
    content = source.content(found)
    links = [
        {
            "url": link.url,
            "anchor": link.anchor,
            "same_site": site(link.url) == site(found.url),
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
    """Say how far the work has come, and what keeps the qrels from being final."""
    from assessor.report.status_tables import obstacles_table, people_table, progress_table

    campaign = None if is_pack(file) else open_campaign(file)
    with progress_bar() as progress:
        found = campaign.status(progress) if campaign else open_pack(file).status()
    if as_json:
        emit(json_bytes(found.as_json()), output, campaign)
        return
    tables = [progress_table(found), people_table(found), obstacles_table(found)]
    heading = plural(
        "The collection has {count} page.", "The collection has {count} pages.", found.pages
    )
    commands = ways_out({name: task.obstacles for name, task in found.tasks.items()})
    blocks = [heading] if found.pages else []
    blocks += [to_text(tables).rstrip(), "\n".join(commands)]
    emit(("\n\n".join(filter(None, blocks)) + "\n").encode("utf-8", "replace"), output, campaign)


@cli.command()
@campaign_file
@click.argument("run")
@task_option
@output_option
@json_option
def findings(file: Path, run: str, task: str | None, output: Path | None, as_json: bool) -> None:
    """List what the check of a run found, to send to its team."""
    campaign = open_campaign(file)
    lines = list(campaign.runs.findings(campaign.runs.find(task, run)))
    text = printable("\n".join([*lines, ""]))
    emit(json_bytes({"findings": lines}) if as_json else text.encode(), output, campaign)
