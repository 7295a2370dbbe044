"""The people and models whose judgments a campaign holds."""

import unicodedata

from assessor.campaign.part import Part
from assessor.store.event_log import Timings
from assessor.store.records import PersonRow
from assessor.support.errors import RefusedError
from assessor.support.i18n import _


def name_key(name: str) -> str:
    """Return what all spellings of a name share, whatever their case, width and spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


class People(Part):
    def all(self) -> list[PersonRow]:
        return self._file.people.select("name")

    def names(self, *, withdrawn: bool | None = False) -> list[str]:
        return [person.name for person in self.all() if withdrawn in (None, person.withdrawn)]

    def spell(self, typed: str) -> str:
        """Return a name as the campaign has it, or would. Another spelling is no second voter."""
        name = " ".join(unicodedata.normalize("NFKC", typed).split())
        if not name or not name.isprintable():
            raise RefusedError(_("Give a name."))
        known = self.names(withdrawn=None)
        if name in known:
            return name
        return next((each for each in known if name_key(each) == name_key(name)), name)

    def spell_active(self, typed: str) -> str:
        """Do as `spell` does, for someone who is about to be given work."""
        name = self.spell(typed)
        if name in self.names(withdrawn=True):
            reason = _("The votes of {name} are withdrawn. Restore them first.")
            raise RefusedError(reason.format(name=name))
        return name

    def find(self, typed: str) -> str:
        name = self.spell(typed)
        if name not in self.names(withdrawn=None):
            raise RefusedError(_("The campaign knows nobody called “{name}”.").format(name=name))
        return name

    def spell_for_desk(self, typed: str) -> str:
        """Once work is assigned, a new name has nothing to judge, and is likely a slip."""
        return self.spell_active(self.find(typed) if self._campaign.assignments.people() else typed)

    def enrol(self, typed: str) -> str:
        name = self.spell(typed)
        if name not in self.names(withdrawn=None):
            self._file.people.add([PersonRow(name)])
        return name

    def set_withdrawn(self, name: str, withdrawn: bool) -> None:
        """Stop a person's votes and rulings from counting, or let them count again."""
        self._file.people.update({"name": self.find(name)}, withdrawn=withdrawn)

    def set_left(self, name: str, has_left: bool) -> None:
        """Someone who has left keeps their votes. Their open work goes to the others."""
        name, assignments = self.find(name), self._campaign.assignments
        if has_left:
            assignments.move(name, [other for other in assignments.people() if other != name])
        else:
            self._file.people.update({"name": name}, has_left=False)

    def timings(self, task: str | None = None) -> dict[str, Timings]:
        """Return each person's direct answers at the desk."""
        name, memory = self._task_name(task), self._campaign.memory
        return memory.remember(("timings", name), lambda: self._file.events.timings(name))
