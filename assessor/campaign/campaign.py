"""The organizer's file. The modules beside this one each do one job on it."""

import os
import secrets
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from assessor.campaign.schema import CAMPAIGN
from assessor.judging.events import EventLog
from assessor.judging.tasks import TASKS, choose_task
from assessor.support import output
from assessor.support.database import column, read_meta, write_meta
from assessor.support.errors import CollectionAwayError, RefusedError
from assessor.support.i18n import _

if TYPE_CHECKING:
    from assessor.collection.index import Collection


class Campaign:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.db = CAMPAIGN.open(path)
        self.log = EventLog(self.db)
        self.id = read_meta(self.db)["id"]
        self.index_path = self.index_of(path)

    @staticmethod
    def index_of(path: Path) -> Path:
        return path.with_name(f"{path.name.removesuffix('.campaign')}.index")

    @classmethod
    def create(cls, path: Path) -> "Campaign":
        if path.exists():
            raise RefusedError(_("{file} exists already. Choose another name.").format(file=path))
        with CAMPAIGN.create(path) as db:
            write_meta(db, id=secrets.token_hex(16))
        return cls(path)

    def close(self) -> None:
        self.forget_collection()
        self.db.close()

    @property
    def tasks(self) -> list[str]:
        used = column(self.db, "SELECT DISTINCT task FROM topics")
        return [task for task in TASKS if task in used]

    def choose_task(self, task: str | None) -> str:
        return choose_task(task, self.tasks)

    @property
    def page_count(self) -> int:
        return int(read_meta(self.db).get("pages", 0))

    @cached_property
    def collection(self) -> "Collection | None":
        """None for a campaign without one. Raises where its index is lost or is another's."""
        from assessor.collection.index import Collection

        signature = read_meta(self.db).get("collection")
        if signature is None:
            return None
        if self.index_path.exists():
            collection = Collection(self.index_path)
            if collection.signature == signature:
                return collection
            collection.close()
        reason = _("The index {file} is missing or out of date. Import the collection again.")
        raise CollectionAwayError(reason.format(file=self.index_path))

    def forget_collection(self) -> None:
        """Close the index, which cannot be replaced on Windows while it is open."""
        if collection := self.__dict__.pop("collection", None):
            collection.close()

    def remember_inputs(self, paths: Iterable[Path]) -> None:
        rows = [(os.fsencode(path.resolve()),) for path in paths]
        self.db.conn.executemany("INSERT OR IGNORE INTO inputs VALUES (?)", rows)

    def export(self, path: Path, data: bytes) -> None:
        """Write a file whole, and never over a campaign, a pack or anything that was imported."""
        inputs = column(self.db, "SELECT path FROM inputs")
        output.export(path, data, (Path(os.fsdecode(name)) for name in inputs))
