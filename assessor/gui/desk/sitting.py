"""A desk with the files that it keeps open."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from errno import EACCES
from pathlib import Path

from assessor.campaign.campaign import Campaign
from assessor.collection.index import Collection
from assessor.collection.packed import PackedPages
from assessor.collection.source import PageSource
from assessor.judging.desk import Desk
from assessor.judging.events import Event
from assessor.judging.pack import PACK, Pack
from assessor.pages.words import split_words


@dataclass
class Sitting:
    desk: Desk
    reading_source: PageSource | None
    """A second connection to the desk's pages, for the thread that reads ahead."""
    files: ExitStack
    pack: Pack | None = None
    left_behind: dict[Path, list[Event]] = field(default_factory=dict)


def sit_at_campaign(path: Path, make_desk: Callable[[Campaign], Desk]) -> Sitting:
    """The desk writes from the UI thread, so it gets a connection of its own."""
    _prepare(path)
    with ExitStack() as files:
        campaign = files.enter_context(closing(Campaign(path)))
        desk = make_desk(campaign)
        return Sitting(
            desk, Collection(campaign.index_path) if desk.source else None, files.pop_all()
        )


def sit_at_pack(path: Path, recent: list[Path]) -> Sitting:
    """The owner's earlier packs are looked for beside this one, and among the `recent` files."""
    _prepare(path)
    with ExitStack() as files:
        pack = files.enter_context(closing(Pack(path)))
        desk = pack.desk()
        left_behind = pack.left_behind(recent)
        source = PackedPages(PACK.open(path)) if desk.source else None
        return Sitting(desk, source, files.pop_all(), pack, left_behind)


def _prepare(path: Path) -> None:
    # Better to hear of a read-only file now than after the first answer.
    if path.exists() and not all(
        os.access(each, os.W_OK) for each in (path, path.resolve().parent)
    ):
        raise PermissionError(EACCES, os.strerror(EACCES), str(path))
    split_words("字典")  # loads the dictionary here, off the UI thread
