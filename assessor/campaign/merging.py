"""Merging hand-ins and packs: a set union of events, after a backup."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from assessor.campaign.changed_pages import find_changed
from assessor.campaign.people import name_key
from assessor.campaign.resolved_ids import Resolver
from assessor.formats.textfile import files_within
from assessor.judging.events import Basis, Event, Role, now
from assessor.store.backups import Occasion
from assessor.store.hand_in import read_hand_in
from assessor.store.kinds import HAND_IN, PACK
from assessor.support.errors import (
    CancelledError,
    CollectionAwayError,
    InputError,
    RefusedError,
    explain,
)
from assessor.support.i18n import _, abbreviate, plural
from assessor.support.progress import Progress, track
from assessor.tasks.task import Grade

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign

_ENDINGS = (".handin", ".pack")


class Merged(NamedTuple):
    path: Path
    assessor: str
    events: int
    new: int


@dataclass
class MergeReport:
    merged: list[Merged] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    backup: Path | None = None


def merge(campaign: "BaseCampaign", paths: Sequence[Path], progress: Progress) -> MergeReport:
    """Damage costs only the damaged events, and a refused file does not stop the others."""
    files = [file for file in files_within(paths) if file in paths or _may_be_hand_in(file)]
    if not files:
        raise RefusedError(_("No hand-in or pack was found."))
    union = _Union(campaign)
    for path in track(files, _("Reading the hand-ins"), progress):
        try:
            union.add(path)
        except (InputError, OSError) as error:
            union.report.refusals.append(str(explain(error)))
    if union.new:
        union.report.backup = campaign.file.back_up(Occasion.MERGE)
        _store(campaign, union.new, [each.assessor for each in union.report.merged if each.new])
        with suppress(CancelledError):  # the merge itself is stored
            campaign.comparisons.prepare(progress)
    return union.report


class _Union:
    """It gathers the events that a campaign lacks."""

    def __init__(self, campaign: "BaseCampaign") -> None:
        self.report = MergeReport()
        self.new: list[Event] = []
        self._campaign = campaign
        self._checksums = campaign.file.events.checksums()
        self._grades = {task.name: task.grades for task in campaign.tasks.all()}
        self._wordings = {(row.task, row.id): row.wording for row in campaign.file.topics.select()}
        self._spellings: dict[str, str] = {}

    def add(self, path: Path) -> None:
        hand_in = read_hand_in(path, self._campaign.id)
        try:
            names = {name: self._spell(name) for name in {e.assessor for e in hand_in.events}}
        except RefusedError as error:
            raise InputError(path, _("It does not say whose work it is.")) from error
        before, unfit, reworded = len(self.new), 0, set()
        for event in hand_in.events:
            # After a restore, nobody can tell which question such an event answers.
            if event.wording > self._wordings.get((event.task, event.topic), 1):
                reworded.add(event.topic)
                continue
            if names[event.assessor] != event.assessor:
                event = replace(event, assessor=names[event.assessor])
            unfit += not self._take(event)
        owner = names.get(hand_in.assessor, hand_in.assessor)
        self.report.merged.append(Merged(path, owner, len(hand_in.events), len(self.new) - before))
        reasons = [hand_in.damage] if hand_in.damage else []
        if unfit:
            reasons.append(
                plural(
                    "{count} answer is damaged or does not fit this campaign, and was left out.",
                    "{count} answers are damaged or do not fit this campaign, and were left out.",
                    unfit,
                )
            )
        if reworded:
            reason = _(
                "The answers on these topics were left out, since the campaign lacks the wording or"
                " target that they were given under: {topics}. Make that change again, then merge"
                " this file."
            )
            reasons.append(reason.format(topics=abbreviate(sorted(reworded))))
        self.report.refusals += [str(InputError(path, reason)) for reason in reasons]

    def _take(self, event: Event) -> bool:
        """Return False for an event that is off its task's scale, or differs from its namesake."""
        checksum = self._campaign.file.events.checksum_of(event)
        if event.id in self._checksums:
            return self._checksums[event.id] == checksum
        grades = self._grades.get(event.task)
        if grades is None or (isinstance(event.answer, Grade) and event.answer not in grades):
            return False
        self._checksums[event.id] = checksum
        self.new.append(event)
        return True

    def _spell(self, name: str) -> str:
        spelled = self._campaign.people.spell(name)
        if spelled in self._campaign.people.names(withdrawn=None):
            return spelled
        return self._spellings.setdefault(name_key(spelled), spelled)


def holds_hand_ins(path: Path, *, are_expected: bool) -> bool:
    """Tell by names alone whether a file or folder is to be merged.

    Packs, and what lies in deeper folders, count only where hand-ins are expected.
    """
    endings, inner = (_ENDINGS, "**/*") if are_expected else ((".handin",), "*")
    return any(file.suffix.lower() in endings for file in chain([path], path.glob(inner)))


def _may_be_hand_in(path: Path) -> bool:
    return path.suffix in _ENDINGS or HAND_IN.matches(path) or PACK.matches(path)


def _may_be_unpooled(event: Event) -> bool:
    return event.basis in (Basis.NOMINATED, Basis.IMPORTED) or event.role == Role.RULING


def _store(campaign: "BaseCampaign", events: list[Event], senders: list[str]) -> None:
    file, changed = campaign.file, []
    # A merge must not wait for the collection. Its copies of a retrieved page are known already.
    resolver = Resolver.if_at_hand(campaign, {e.doc for e in events if _may_be_unpooled(e)})
    if resolver.source and "collection_changed" in file.meta.read():
        with suppress(CollectionAwayError):
            changed = find_changed(resolver.source, {(e.doc, e.digest) for e in events if e.digest})
    with file.transaction():
        for name in {event.assessor for event in events}:
            campaign.people.enrol(name)
        for name in senders:
            file.people.update({"name": name}, handed_in=now())
        file.events.add(events)
        resolver.store(file)
        file.changed_pages.put(changed)
