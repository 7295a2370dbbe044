"""The packs on a stick, and which of them each person goes on with."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from assessor.campaign.pack import Pack
from assessor.judging.events import Role
from assessor.support.errors import AssessorError
from assessor.support.output import is_left_by_system, safe_name


class OwnedPack(NamedTuple):
    path: Path
    owner: str = ""
    """This is empty for a pack that cannot be read."""
    role: Role = Role.VOTE


def newest_packs(folder: Path) -> list[OwnedPack]:
    """Return each person's last pack of each campaign and role, and any that cannot be read."""
    newest: dict[object, OwnedPack] = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() == ".pack" and not is_left_by_system(path):
            work, found = _identify(path)
            newest[work] = max(newest.get(work, found), found, key=_number)
    return sorted(newest.values(), key=lambda pack: pack.path.stem.casefold())


def _identify(path: Path) -> tuple[object, OwnedPack]:
    """Return a key that the packs of one person's work share, and whose this one is."""
    with suppress(AssessorError, OSError), Pack(path) as pack:
        owner, role = pack.workload.assessor, pack.workload.role
        return (pack.campaign_id, owner, role), OwnedPack(path, owner, role)
    return path, OwnedPack(path)


def _number(pack: OwnedPack) -> int:
    """Return the n of NAME-n.pack, or 0 for a renamed copy. Judging changes a file's time."""
    ending = pack.path.stem.removeprefix(safe_name(pack.owner))
    if not ending:
        return 1
    return int(ending[1:]) if ending[0] == "-" and ending[1:].isdecimal() else 0
