"""Topics: an id, a title, and perhaps a description and a narrative."""

import html
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from assessor.formats.tables.cells import shown, topic_id
from assessor.formats.tables.columns import Columns, read_columns
from assessor.formats.tables.layouts import TOPICS
from assessor.pages.words import squeeze
from assessor.support.i18n import Note, _, note


class TopicText(NamedTuple):
    id: str
    title: str
    description: str = ""
    narrative: str = ""


def read_topics(
    path: Path, columns: Sequence[str] | None = None, language: str = ""
) -> tuple[list[TopicText], list[Note]]:
    """Return the topics, and notes on what was assumed or left out."""
    return read_columns(path, TOPICS, columns, _topics, language)


def _topics(columns: Columns) -> tuple[list[TopicText], list[Note]]:
    ids, titles, descriptions, narratives = (
        list(map(squeeze, columns.texts(role))) for role in TOPICS.roles
    )
    if not any(ids):
        columns.notes.append(
            note("The topics have no numbers, so they were numbered in order from 1.")
        )
        ids = [str(number) for number in range(1, len(ids) + 1)]
    ids = [re.sub(r"^(\d+)[.)]$", r"\1", each) for each in ids]  # the numbers of a list
    topics: dict[str, TopicText] = {}
    rows = map(TopicText, map(topic_id, ids), titles, descriptions, narratives)
    for line, topic in zip(columns.lines.tolist(), rows, strict=True):
        if not topic.title:  # TREC's named-page topics have their query in <desc>
            topic = topic._replace(title=topic.description, description="")
        if reason := _fault(topic, topics.setdefault(topic.id, topic), columns.is_free_text):
            columns.faults.add(line, reason)
    columns.faults.refuse_if_any([("title",)] if columns.is_free_text else [])
    return list(topics.values()), columns.notes


def topic_fault(id: str, title: str) -> str:
    """Say why no topic can have this id and title, whether it is imported or written."""
    if not re.fullmatch(r"\w[\w.:/#+=@-]*", id):
        return _("“{value}” cannot be a topic's id.").format(value=shown(id))
    return "" if title else _("Topic {topic} has no title.").format(topic=id)


def _fault(topic: TopicText, namesake: TopicText, is_free_text: bool) -> str:
    # Between blanks, only a digit tells an id from a title's first word.
    if not topic.id or (is_free_text and not re.search(r"\d", topic.id)):
        return _("This topic has no number, though others have one.")
    if fault := topic_fault(topic.id, topic.title):
        return fault
    return _("Topic {topic} is given twice.").format(topic=topic.id) if topic != namesake else ""


def format_topics(topics: list[TopicText]) -> bytes:
    """Write TREC's form. A text that starts as a label would gets a label of its own."""
    escape = partial(html.escape, quote=False)
    return "".join(
        f"<top>\n<num> Number: {topic.id}\n<title> {_label_for(topic.title)}{escape(topic.title)}\n"
        f"<desc> Description:\n{escape(topic.description)}\n"
        f"<narr> Narrative:\n{escape(topic.narrative)}\n</top>\n\n"
        for topic in topics
    ).encode()


def _label_for(title: str) -> str:
    return "Topic: " if re.match(r"(?i)(topic|title|query|标题)\s*[:：]", title) else ""
