"""Listing and restoring a campaign's backups, which works while the campaign is damaged."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from assessor.store import backups
from assessor.store.backups import Backup, Occasion
from assessor.store.campaign_file import CampaignFile
from assessor.store.hand_in import read_hand_in
from assessor.support.errors import InputError, RefusedError
from assessor.support.i18n import _, plural


class Restored(NamedTuple):
    kept: Path | None
    """The campaign as it was before is kept here."""
    later_events: int
    """So many of its events were not in the backup."""
    are_merged: bool
    damage: str
    """This says which of its events could not be read."""
    refusals: list[str]
    """These say which of the sound ones the backup cannot take."""

    def summary(self) -> str:
        lines = [_("The backup is restored.")]
        if self.kept:
            lines.append(_("The campaign as it was is kept as {file}.").format(file=self.kept))
        if self.damage:
            lines += [self.damage, _("Merge the hand-ins again to bring back what is lost.")]
        if self.later_events and self.are_merged:
            lines.append(
                plural(
                    "{count} later answer was kept.",
                    "{count} later answers were kept.",
                    self.later_events,
                )
            )
        elif self.later_events:
            lines.append(
                plural(
                    "It holds {count} later answer. Merge it to bring that back.",
                    "It holds {count} later answers. Merge it to bring them back.",
                    self.later_events,
                )
            )
        return " ".join(lines + self.refusals)


class Backups:
    """Close the campaign before `restore` and `repair`, which put another file in its place."""

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)

    def all(self) -> list[Backup]:
        """Return the newest first."""
        return backups.list_backups(self._path)

    def find(self, name: str) -> Backup:
        """Return a backup by its file's name, or by its number in the list."""
        for number, backup in enumerate(self.all(), 1):
            if Path(name).name in (str(number), backup.path.name, backup.path.stem):
                return backup
        raise RefusedError(_("The campaign has no backup “{name}”.").format(name=name))

    def make(self) -> Path:
        with closing(CampaignFile.open(self._path)) as file:
            return file.back_up(Occasion.REQUEST)

    def restore(self, backup: Backup, keep_judgments: bool = False) -> Restored:
        """Go back to a backup. `keep_judgments` merges into it the sound answers given since."""
        from assessor.campaign.base import BaseCampaign  # which imports this module

        kept, later, damage = backups.restore(self._path, backup.path), 0, ""
        refusals = []
        with BaseCampaign(self._path) as campaign:
            if kept:
                later, damage = _count_later_events(campaign.file, campaign.id, kept)
            if kept and later and keep_judgments:
                report = campaign.judgments.merge([kept])
                later = sum(each.new for each in report.merged)
                refusals = [text for text in report.refusals if not (damage and damage in text)]
        return Restored(kept, later, keep_judgments, damage, refusals)

    def repair(self) -> str:
        """Drop a campaign's damaged events, and return what happened."""
        damage, kept = backups.repair(self._path)
        done = _("The campaign is repaired. As it was, it is kept as {file}.").format(file=kept)
        return f"{damage} {done}".strip()


def _count_later_events(file: CampaignFile, campaign_id: str, kept: Path) -> tuple[int, str]:
    """Return how many of a replaced campaign's events the file lacks, and what is damaged."""
    try:
        replaced = read_hand_in(kept, campaign_id)
    except InputError:
        return 0, _("Its answers could not be read.")
    known = file.events.checksums()
    return sum(event.id not in known for event in replaced.events), replaced.damage
