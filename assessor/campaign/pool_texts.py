"""A pool with its texts, for a model to label."""

from collections.abc import Iterator

import msgspec

from assessor.campaign.topic_state import TopicState
from assessor.collection.links import frames_of
from assessor.collection.source import PageSource
from assessor.support.i18n import _
from assessor.support.progress import Progress, track


def pool_texts(source: PageSource, states: list[TopicState], progress: Progress) -> Iterator[bytes]:
    """Yield a line of JSON for each pooled document. A frameset has the text of its frames."""
    pooled = [(state.topic, doc) for state in states for doc in sorted(state.pool)]
    for topic, doc in track(pooled, _("Reading the pages"), progress):
        line = {
            "topic": topic.id,
            "query": topic.title,
            "id": doc,
            "url": None,
            "title": "",
            "text": "",
        }
        if page := source.readable_page(doc):
            content = source.content(page)
            texts = (each.text for each in (content, *frames_of(source, content)))
            text = "\n".join(filter(None, texts))
            line |= {"url": page.url or None, "title": content.title, "text": text}
        yield msgspec.json.encode(line) + b"\n"
