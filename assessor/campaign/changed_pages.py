"""Pages whose content changed after someone judged them."""

from collections.abc import Collection
from typing import NamedTuple

from assessor.campaign.topic_state import TopicState
from assessor.collection.source import PageSource
from assessor.store.campaign_file import CampaignFile
from assessor.store.records import ChangedPageRow
from assessor.tasks.task import Grade


class ChangedPage(NamedTuple):
    topic: str
    doc: str


def find_changed(source: PageSource, shown: Collection[tuple[str, str]]) -> list[ChangedPageRow]:
    """Take each (document, digest) that a desk showed, and return the pages that differ now."""
    with source.reading_many():
        source.gather(doc for doc, _digest in shown)
        pages = ((doc, digest, source.readable_page(doc)) for doc, digest in shown)
        return [
            ChangedPageRow(doc, page.digest)
            for doc, digest, page in pages
            if page and page.digest != digest
        ]


def list_changed_pages(file: CampaignFile, states: list[TopicState]) -> list[ChangedPage]:
    """Leave out a page once someone has judged it as it is now."""
    digests = {row.doc: row.digest for row in file.changed_pages.select()}
    changed = []
    for state in states if digests else []:
        events = filter(state.counts, state.events_on(digests))
        shown = [event for event in events if event.digest and isinstance(event.answer, Grade)]
        current = {event.doc for event in shown if event.digest == digests[event.doc]}
        outdated = {event.doc for event in shown} - current
        changed += [ChangedPage(state.topic.id, doc) for doc in sorted(outdated)]
    return changed
