"""The name and the team under which each submitted run is stored."""

import re
from collections import Counter, defaultdict

import msgspec

from assessor.formats.runs import as_tag, name_of_file
from assessor.importing.submission import Submission
from assessor.store.records import RunRow
from assessor.support.i18n import Note, note


def name_runs(runs: list[Submission], stored: list[RunRow], team: str, name: str) -> None:
    """Runs that share a tag take their files' names. A file that comes again meets its old self."""
    by_tag = defaultdict(list)
    for run in runs:
        by_tag[run.name].append(run)
    stored = [row for row in stored if row.team == team or not team]
    for tag, sharing in by_tag.items():
        is_shared = len({run.digest for run in sharing}) > 1
        file_names = Counter(name_of_file(run.path) for run in sharing)
        for run in sharing:
            names = _names_of_file(run)
            earlier = [row.name for row in stored if row.name in names and _had_tag(row, tag)]
            if name.strip():
                run.name = as_tag(name)
            elif tag == names[0] or any((r.name, r.digest) == (tag, run.digest) for r in stored):
                continue
            elif is_shared or earlier:
                run.name = earlier[-1] if earlier else names[file_names[names[0]] > 1]
                reason = note(
                    "Other runs also have the tag “{tag}”, so this one is named after its file.",
                    tag=tag,
                )
                run.notes.append(reason)


def meet_stored(run: Submission, team: str, stored: list[RunRow]) -> None:
    """With no team given, a file is the one stored run of its name, whichever team that has."""
    namesakes = [row for row in stored if row.name == run.name]
    fits = [row for row in namesakes if row.digest == run.digest] or namesakes
    run.team = team or (fits[0].team if len(fits) == 1 else "")
    twins = [(row.team, row.name) for row in stored if row.digest == run.digest]
    if twins and {(run.team, run.name), ("", run.name)}.isdisjoint(twins):
        twin = "/".join(filter(None, twins[0]))
        run.notes.append(note("Its results are exactly those of the stored run “{run}”.", run=twin))


def team_from_folder(run: Submission) -> str:
    return name_of_file(run.path.absolute().parent)


def team_from_name(run: Submission) -> str:
    return re.split(r"[-_.]", run.name)[0]


def _names_of_file(run: Submission) -> tuple[str, str]:
    """Return a run's name by its file, and by its folder and file."""
    return name_of_file(run.path), f"{team_from_folder(run)}-{name_of_file(run.path)}"


def _had_tag(row: RunRow, tag: str) -> bool:
    notes = msgspec.json.decode(row.notes or "[]", type=list[Note])
    return any(each.fields == {"tag": tag} for each in notes)
