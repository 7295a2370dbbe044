"""A pack in the hands of its owner."""

import shutil
from collections import defaultdict
from collections.abc import Container, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from assessor.campaign.status import Status, pack_status
from assessor.campaign.tasks import only_task
from assessor.judging.desk import Desk
from assessor.judging.events import Event
from assessor.judging.new_answers import NewAnswers
from assessor.judging.topic_progress import TopicProgress
from assessor.pages import urls
from assessor.store.guarded_log import GuardedLog
from assessor.store.hand_in import HandIn, read_hand_in, write_hand_in
from assessor.store.pack_file import PackFile
from assessor.store.packed_pages import PackedPages
from assessor.support.errors import AssessorError, InputError
from assessor.support.i18n import _
from assessor.support.output import refuse_existing, whole_file


class Pack:
    """The file is only read, until `desk` or `carry_over` opens it for answers."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self._file = PackFile(self.path)
        self.campaign_id, self.workload = self._file.campaign_id, self._file.workload
        self._log: GuardedLog | None = None
        self._new_answers = NewAnswers("")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._close_source()
        self._file.close()

    @property
    def damage(self) -> str:
        """This says what is damaged. It is empty for a sound pack."""
        return self._file.damage

    @cached_property
    def source(self) -> PackedPages | None:
        return self.open_pages()

    def open_pages(self) -> PackedPages | None:
        """Return the pages on a connection of their own, for another thread."""
        return self._file.open_pages()

    def pages(self, task: str | None = None) -> list[tuple[str, str]]:
        """Return each (topic, document) to judge."""
        return self.workload.pages(task.lower() if task else only_task(self.workload.tasks).name)

    def copy_to(self, path: Path) -> Path:
        """Make a copy that can be judged on, of a pack that lies in a read-only place."""
        refuse_existing(path)
        with whole_file(path) as draft:
            shutil.copyfile(self.path, draft)
        return path

    def desk(self) -> Desk:
        """Return the owner's desk. Where answers cannot be stored, raise `ReadOnlyError`."""
        return Desk(self._open_for_answers(), self.workload, self.source)

    def check(self) -> None:
        """Raise `FileReplacedError` if another file has taken the pack's place."""
        if self._log:
            self._log.check()

    def status(self) -> Status:
        events = defaultdict(list)
        for event in {*self._file.events, *self._own_events()}:
            events[event.task, event.topic].append(event)
        topics = [
            TopicProgress(work, self.workload, events[work.topic.key], urls.of_id)
            for work in self.workload.topics
        ]
        return pack_status(self.workload.assessor, topics, self.source.size if self.source else 0)

    @property
    def hand_in_name(self) -> str:
        return f"{self.path.stem}.handin"

    @property
    def answers_not_handed_in(self) -> int:
        """So many pages were answered, or changed, since the last hand-in."""
        last, events = self._file.meta.get("handed_in", ""), self._own_events()
        if self._new_answers.since != last:
            self._new_answers = NewAnswers(last)
        return self._new_answers.count(events)

    def hand_in(self, place: Path | str) -> Path:
        """Write all of the owner's sound events to a file, or into a folder. Return the file."""
        is_folder = Path(place).is_dir() or str(place).endswith(("/", "\\"))
        path = Path(place, self.hand_in_name) if is_folder else Path(place)
        events = list(self._all_own_events().values())
        write_hand_in(HandIn(self.campaign_id, self.workload.assessor, events), path)
        with suppress(AssessorError):  # the hand-in is written, though the pack's disk may be full
            self._file.note_hand_in(events)
        return path

    def carry_over(self, paths: Iterable[Path | str]) -> int:
        """Add what the owner's other packs or hand-ins hold. Return the number of new events."""
        known = self._all_own_events()
        events = [event for path in paths for event in self._missing_from(Path(path), known)]
        return self._open_for_answers().add(events) if events else 0

    def left_behind(self, elsewhere: Iterable[Path] = ()) -> dict[Path, list[Event]]:
        """Return what can be carried over from the packs beside this one, or `elsewhere`."""
        found, known = {}, self._all_own_events()
        for path in {*self.path.parent.glob("*.pack"), *elsewhere} - {self.path}:
            with suppress(AssessorError, OSError):
                if events := self._missing_from(path, known):
                    found[path] = events
        return found

    def _own_events(self) -> list[Event]:
        if self._log:
            return self._log.own_events
        return [event for event in self._file.events if event.assessor == self.workload.assessor]

    def _all_own_events(self) -> dict[str, Event]:
        """Return the owner's events by id, with any that another program has stored meanwhile."""
        events = {event.id: event for event in self._own_events()}
        with suppress(AssessorError, OSError):  # the pack's disk may be gone
            stored = read_hand_in(self.path, self.campaign_id)
            if stored.assessor == self.workload.assessor:
                events = {event.id: event for event in stored.events} | events
        return events

    def _missing_from(self, path: Path, known: Container[str]) -> list[Event]:
        other = read_hand_in(path, self.campaign_id)
        if other.assessor != self.workload.assessor:
            raise InputError(path, _("This is the work of {name}.").format(name=other.assessor))
        return [event for event in other.events if event.id not in known]

    def _open_for_answers(self) -> GuardedLog:
        if self._log is None:
            self._close_source()  # the file may be upgraded or repaired now
            self._log, self._new_answers = self._file.open_for_answers(), NewAnswers("")
        return self._log

    def _close_source(self) -> None:
        if source := self.__dict__.pop("source", None):
            source.close()
