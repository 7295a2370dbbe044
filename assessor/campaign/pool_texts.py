"""A pool with its texts, for a model to label."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import msgspec

from assessor.campaign.topic_state import TopicState
from assessor.collection.links import frames_of
from assessor.collection.workers import map_pages
from assessor.support.i18n import _
from assessor.support.progress import Progress

if TYPE_CHECKING:
    from assessor.collection.index import Collection


def pool_texts(
    source: "Collection", states: list[TopicState], progress: Progress
) -> Iterator[bytes]:
    """Yield a line of JSON for each pooled document. A frameset has the text of its frames."""
    docs = sorted({doc for state in states for doc in state.pool})
    found = map_pages(source, _fields, [[doc] for doc in docs], _("Reading the pages"), progress)
    fields = dict(zip(docs, found, strict=True))
    for state in states:
        for doc in sorted(state.pool):
            line = {"topic": state.topic.id, "query": state.topic.title, "id": doc, **fields[doc]}
            yield msgspec.json.encode(line) + b"\n"


def _fields(source: "Collection", docs: Sequence[str]) -> dict[str, str | None]:
    page = source.readable_page(docs[0])
    if page is None:
        return {"url": None, "title": "", "text": ""}
    content = source.content(page)
    texts = (each.text for each in (content, *frames_of(source, content)))
    return {"url": page.url or None, "title": content.title, "text": "\n".join(filter(None, texts))}
