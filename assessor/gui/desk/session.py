"""A desk with the files that it keeps open. Opening takes time, so it is done on a worker."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from assessor import Campaign, Pack
from assessor.collection.index import Collection
from assessor.collection.source import PageSource
from assessor.judging.desk import Desk
from assessor.pages import urls
from assessor.pages.words import split_words

_LARGE_TOPIC = 500


@dataclass
class DeskSession:
    desk: Desk
    reading_source: PageSource | None
    """This is a second connection to the desk's pages, for the thread that reads ahead."""
    files: ExitStack
    pack: Pack | None = None
    left_behind: list[Path] = field(default_factory=list)
    """These are the owner's other packs that hold answers which this one lacks."""


def open_campaign_desk(path: Path, make_desk: Callable[[Campaign], Desk]) -> DeskSession:
    """The desk writes from the UI thread, so it gets a connection of its own."""
    with ExitStack() as files:
        desk = _prepared(make_desk(files.enter_context(Campaign(path))))
        source = Collection(desk.source.path, desk.source.language) if desk.source else None
        return DeskSession(desk, source, files.pop_all())


def open_pack(path: Path, recent: Iterable[Path] = ()) -> DeskSession:
    """The owner's earlier packs are looked for beside this one, and among the `recent` files."""
    with ExitStack() as files:
        pack = files.enter_context(closing(Pack(path)))
        desk, left_behind = _prepared(pack.desk()), sorted(pack.left_behind(recent))
        return DeskSession(desk, pack.open_pages(), files.pop_all(), pack, left_behind)


def _prepared(desk: Desk) -> Desk:
    """Load the word lists and sort out the larger topics' sites, which would stall the window."""
    split_words("字典")
    urls.domain("http://example.org/")
    first = desk.resume()
    for progress in desk.topics:
        if len(progress.items) > _LARGE_TOPIC or (first and first.progress is progress):
            _worked_out = progress.sites, progress.outline
    return desk
