"""A campaign with the parts that hold and change its data."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from assessor.campaign.assignments import Assignments
from assessor.campaign.backups import Backups
from assessor.campaign.comparisons import Comparisons
from assessor.campaign.disputes import Disputes
from assessor.campaign.judgments import Judgments
from assessor.campaign.memory import Memory
from assessor.campaign.notes import Notes
from assessor.campaign.people import People
from assessor.campaign.pools import Pools
from assessor.campaign.practice import Practice
from assessor.campaign.qrels import QrelsExport
from assessor.campaign.resolved_ids import ResolvedIds
from assessor.campaign.runs import Runs
from assessor.campaign.status import Status, read_status
from assessor.campaign.targets import Targets
from assessor.campaign.tasks import Tasks
from assessor.campaign.topics import Topics
from assessor.store.campaign_file import CampaignFile
from assessor.store.records import InputRow
from assessor.support import output
from assessor.support.errors import AssessorError, CollectionAwayError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent

if TYPE_CHECKING:
    from assessor.campaign.packs import Packs
    from assessor.campaign.search import Search
    from assessor.collection.index import Collection


class BaseCampaign:
    """`assessor.Campaign` adds the parts that import files, report and release."""

    def __init__(self, path: Path | str, file: CampaignFile | None = None) -> None:
        self.path = Path(path)
        self.file = file or CampaignFile.open(self.path)
        self.id = self.file.meta.read()["id"]
        self.index_path = self.index_of(self.path)
        self.has_desk = False
        """A desk stores answers through this connection."""
        self.memory = Memory(kept={})
        self._latest: tuple[tuple[int, int], Self] | None = None
        self.tasks, self.topics, self.targets = Tasks(self), Topics(self), Targets(self)
        self.runs, self.pools = Runs(self), Pools(self)
        self.people, self.assignments = People(self), Assignments(self)
        self.judgments, self.comparisons = Judgments(self), Comparisons(self)
        self.practice, self.qrels = Practice(self), QrelsExport(self)
        self.disputes, self.notes = Disputes(self), Notes(self)
        self.backups = Backups(self.path)

    # Whatever reads the collection's files loads late, since most commands read none.

    @cached_property
    def packs(self) -> "Packs":
        from assessor.campaign.packs import Packs

        return Packs(self)

    @cached_property
    def search(self) -> "Search":
        from assessor.campaign.search import Search

        return Search(self)

    @classmethod
    def create(cls, path: Path | str) -> Self:
        CampaignFile.create(Path(path))
        return cls(path)

    @staticmethod
    def index_of(path: Path) -> Path:
        return path.with_name(f"{path.name.removesuffix('.campaign')}.index")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        if self.has_desk:
            self.has_desk = False
            with suppress(AssessorError, OSError):  # it can be done at any later time
                self.comparisons.prepare()
        self.memory = Memory()
        self.close_collection()
        self.file.close()

    def snapshot(self) -> Self:
        """Return a read-only copy in memory, on which a long read holds nobody up."""
        snapshot = self._on(self.file.snapshot())
        snapshot.memory = Memory(is_of_snapshot=True)
        return snapshot

    @contextmanager
    def at_one_moment(self) -> Iterator[Self]:
        """Give a snapshot for the length of a block. A snapshot gives itself."""
        if self.memory.is_of_snapshot:
            yield self
        else:
            with self.snapshot() as snapshot:
                yield snapshot

    def latest_snapshot(self) -> Self:
        """Return a snapshot that this campaign keeps, and closes once it is out of date.

        What it works out about a topic serves the next ones too, until that topic changes.
        """
        if self.memory.is_of_snapshot:
            return self
        revision = self.revision
        if not self._latest or self._latest[0] != revision:
            self.drop_snapshot()
            self._latest = revision, self.snapshot()
            self._latest[1].memory.kept = self.memory.kept
        return self._latest[1]

    def drop_snapshot(self) -> None:
        if latest := self._latest:
            self._latest = None
            latest[1].close()

    def reopen(self) -> Self:
        """Return another connection to the campaign, for another thread."""
        return self._on(self.file.reopen())

    def _on(self, file: CampaignFile) -> Self:
        campaign = type(self)(self.path, file)
        campaign.index_path = self.index_path
        return campaign

    @property
    def revision(self) -> tuple[int, int]:
        """This changes whenever anyone writes to the campaign."""
        return self.file.revision

    def status(self, progress: Progress = silent) -> Status:
        with self.at_one_moment() as snapshot:
            return read_status(snapshot, progress)

    def resolved_ids(self) -> ResolvedIds:
        """Return what the collection said of each id. It is read again only once it has changed."""
        basis, read = self.file.resolved_ids.checksums, partial(ResolvedIds, self.file)
        return self.memory.remember("resolved", lambda: self.memory.keep("resolved", basis, read))

    @property
    def page_count(self) -> int:
        return int(self.file.meta.read().get("pages", 0))

    @property
    def collection_signature(self) -> str | None:
        """This identifies the collection's files, and is known while they are away."""
        return self.file.meta.read().get("collection")

    @property
    def collection_language(self) -> str:
        """This is empty where none has been chosen."""
        return self.file.meta.read().get("language", "")

    @cached_property
    def collection(self) -> "Collection | None":
        """This is None for a campaign without one. A lost index raises `CollectionAwayError`."""
        if self.collection_signature is None:
            return None
        from assessor.collection.index import Collection

        if self.index_path.exists():
            collection = Collection(self.index_path, self.collection_language)
            if collection.signature == self.collection_signature:
                return collection
            collection.close()
        reason = _("The index {file} is missing or out of date. Import the collection again.")
        raise CollectionAwayError(reason.format(file=self.index_path))

    def close_collection(self) -> None:
        """Close the index, which cannot be replaced on Windows while it is open."""
        self.drop_snapshot()
        if collection := self.__dict__.pop("collection", None):
            collection.close()

    def remember_inputs(self, paths: Iterable[Path]) -> None:
        self.file.inputs.add(InputRow(os.fsencode(path.resolve())) for path in paths)

    def export(self, path: Path | str, data: bytes) -> None:
        """Write a file whole, and never over a campaign, a pack or anything that was imported."""
        inputs = [output.path_from_bytes(row.path) for row in self.file.inputs.select()]
        output.export(Path(path), data, inputs)
