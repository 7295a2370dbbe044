"""The command that searches the collection."""

from pathlib import Path

import click

from assessor.cli.base import campaign_file, cli, json_option, open_campaign, output_option
from assessor.cli.terminal import emit, json_bytes, progress_bar, warn
from assessor.report.text import printable
from assessor.support.i18n import _


@cli.command()
@campaign_file
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    default=20,
    show_default=True,
    metavar="N",
    help="List at most this many pages.",
)
@output_option
@json_option
def search(
    file: Path, words: tuple[str, ...], limit: int, output: Path | None, as_json: bool
) -> None:
    """Find pages by words in their titles and URLs, best first.

    The first search builds an index. If that is stopped, the next search goes on with it.
    """
    campaign = open_campaign(file)
    with progress_bar() as progress:
        hits = campaign.search.find(" ".join(words), limit, progress)
    if as_json:
        found = [{"id": hit.id, "url": hit.url or None, "title": hit.title} for hit in hits]
        emit(json_bytes(found), output, campaign)
        return
    lines = "".join(f"{hit.id}\t{hit.title}\n" for hit in hits)
    emit(printable(lines).encode(), output, campaign)
    if not hits:
        warn([_("No page has all these words in its title or URL.")])
