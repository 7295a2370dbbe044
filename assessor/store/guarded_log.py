"""A desk's log, which notices when another file takes the place of its own."""

from collections.abc import Sequence
from pathlib import Path

from assessor.judging.events import Event, Role, new_id
from assessor.store.event_log import EventLog
from assessor.store.hand_in import HandIn, write_hand_in
from assessor.store.table import Meta
from assessor.support.database import FileKind
from assessor.support.errors import DamagedFileError, FileReplacedError, InputError
from assessor.support.i18n import _, plural


class GuardedLog:
    """It remembers its owner's events, and puts back any that the file loses."""

    def __init__(
        self, kind: FileKind, path: Path, log: EventLog, meta: dict[str, str], assessor: str
    ) -> None:
        self._kind, self._path, self._log, self._meta = kind, path, log, meta
        self._assessor = assessor
        self._own: dict[str, Event] = {}
        self._stamp = self._read_stamp()
        self._replacement: FileReplacedError | None = None

    @property
    def own_events(self) -> list[Event]:
        return list(self._own.values())

    def of_work(self, task: str, topic: str, assessor: str, role: Role) -> list[Event]:
        events = self._log.of_work(task, topic, assessor, role)
        self.remember(events)
        return events

    def add(self, events: Sequence[Event]) -> int:
        self.check()
        count = self._log.add(events)
        self.remember(events)
        self._stamp = self._read_stamp()
        return count

    def remember(self, events: Sequence[Event]) -> None:
        self._own.update((e.id, e) for e in events if e.assessor == self._assessor)

    def check(self) -> None:
        """Raise `FileReplacedError` if the file is not the one that was opened."""
        if self._replacement is None and (stamp := self._read_stamp()) != self._stamp:
            if reason := self._rescue(is_same_inode=stamp[0] == self._stamp[0]):
                self._replacement = FileReplacedError(self._path, reason)
            self._stamp = stamp
        if self._replacement:
            raise self._replacement

    def _read_stamp(self) -> tuple[int, int, int]:
        try:
            status = self._path.stat()
        except FileNotFoundError as error:
            reason = _("The file was moved or deleted while it was open. Put it back, and go on.")
            raise InputError(self._path, reason) from error
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _rescue(self, is_same_inode: bool) -> str:
        """Save what the file lacks now. Return what happened, or nothing if all is as it was."""
        if not self._kind.matches(self._path):
            return self._write_aside()
        try:
            with self._kind.open(self._path) as db:
                if self._kind.is_outdated(db):
                    return self._write_aside()
                meta, log = Meta(db, self._path).read(), EventLog(db, self._path)
                if any(meta.get(k) != self._meta.get(k) for k in ("id", "campaign", "assessor")):
                    return self._write_aside()
                stored = log.checksums()
                missing = [event for event in self._own.values() if event.id not in stored]
                if missing:
                    log.add(missing)
        except DamagedFileError:
            return self._write_aside()
        if missing:
            return plural(
                "An older copy took its place while it was open. {count} answer was put back.",
                "An older copy took its place while it was open. {count} answers were put back.",
                len(missing),
            )
        if is_same_inode and meta.get("work") == self._meta.get("work"):
            return ""
        return _("Another copy took its place while it was open. No answer was lost.")

    def _write_aside(self) -> str:
        rescued = self._path.with_name(f"{self._path.stem}-rescued-{new_id()[:6]}.handin")
        campaign = self._meta.get("campaign") or self._meta["id"]
        write_hand_in(HandIn(campaign, self._assessor, self.own_events), rescued)
        reason = _("Another file took its place while it was open. Your answers are in {file}.")
        return reason.format(file=rescued)
