"""A release: the final qrels and scores, with all that it takes to check them."""

import hashlib
import json
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from assessor.campaign.base import BaseCampaign
from assessor.campaign.obstacles import NotFinalError
from assessor.campaign.part import Part
from assessor.judging.events import now
from assessor.publishing.manifest import describe_task
from assessor.publishing.release_files import Grades, changes, readme, task_files, write_within
from assessor.publishing.teams import TeamFolders, write_team_folders
from assessor.report.analysis import Analysis
from assessor.store.records import ReleaseRow
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, in_english, listed
from assessor.support.output import whole_folder
from assessor.support.progress import Progress, silent
from assessor.support.version import __version__


class Release(NamedTuple):
    folder: Path
    number: int
    """This rises with each release whose qrels differ from those of the one before."""
    tasks: list[str]
    not_begun: list[str]
    """These tasks have neither a pool nor a verdict, and are left out."""

    def summary(self) -> str:
        text = _("Released {tasks} in {folder}.")
        sentences = [text.format(tasks=listed(self.tasks), folder=self.folder)]
        if self.not_begun:
            text = _("Left out, with neither a pool nor a verdict: {tasks}.")
            sentences.append(text.format(tasks=listed(self.not_begun)))
        return " ".join(sentences)


class Releases(Part):
    def check(self, progress: Progress = silent) -> list[str]:
        """Return the tasks that a release would hold, or raise what stands in its way."""
        with self._campaign.at_one_moment() as campaign:
            return [analysis.task.name for analysis in _begun_tasks(campaign, progress)]

    def write(self, folder: Path | str, progress: Progress = silent) -> Release:
        """Fill a new or empty folder and record the release in the campaign, or do neither."""
        self._file.verify()
        stage = _("Writing the release")  # the stages within are named in English, like the files
        with self._campaign.at_one_moment() as campaign, ExitStack() as undo:
            analyses = _begun_tasks(campaign, lambda _step, *counts: progress(stage, *counts))
            with whole_folder(Path(folder)) as draft:
                with in_english():
                    release, row = _fill(campaign, analyses, draft)
                # A reader can make the record fail, so it comes before the folder appears.
                if row and self._file.releases.add([row]):
                    undo.callback(self._file.releases.delete, id=row.id)
            undo.pop_all()
        return release._replace(folder=Path(folder))

    def write_teams(
        self, folder: Path | str, progress: Progress = silent, *, draft: bool = False
    ) -> TeamFolders:
        """Fill a new or empty folder with one for each team, which names no other's run."""
        self._file.verify()
        with self._campaign.at_one_moment() as campaign:
            analyses = _begun_tasks(campaign, progress, draft=draft)
            return write_team_folders(Path(folder), analyses, progress)


def _begun_tasks(
    campaign: BaseCampaign, progress: Progress, *, draft: bool = False
) -> list[Analysis]:
    """Return the tasks that have been begun. Without `draft`, refuse unless all are final."""
    analyses = [Analysis(campaign, task.name, progress) for task in campaign.tasks.in_use()]
    begun = [a for a in analyses if any(state.pool or state.tally.verdicts for state in a.states)]
    if not begun:
        raise RefusedError(_("No page has a verdict yet."))
    for analysis in begun:
        if analysis.is_draft and not draft:
            raise NotFinalError(analysis.task.name, analysis.obstacles)
    return begun


def _fill(
    campaign: BaseCampaign, analyses: list[Analysis], folder: Path
) -> tuple[Release, ReleaseRow | None]:
    """Write the files, and return the release with its record, if its qrels are new."""
    digests = {}

    def write(name: str, data: bytes) -> None:
        write_within(folder, name, data)
        digests[name] = hashlib.sha256(data).hexdigest()

    grades: Grades = {}
    for analysis in analyses:
        task = analysis.task.name
        qrels = campaign.qrels.make(task, states=analysis.states)
        grades[task] = {f"{topic} {doc}": grade for topic, doc, grade in qrels.lines}
        for name, data in task_files(analysis, qrels):
            write(f"{task}/{name}", data)
    records = campaign.file.releases.select("id")
    earlier = [json.loads(zlib.decompress(record.qrels)) for record in records[-2:]]
    is_new = grades not in earlier[-1:]
    # Writing a release again gives the same changes, in case the first folder was lost.
    previous: Grades = next((each for each in reversed(earlier) if each != grades), {})
    write("changes.tsv", changes(previous, grades))
    write("README.txt", readme(analyses))
    not_begun = [task.name for task in campaign.tasks.in_use() if task.name not in grades]
    release = Release(folder, len(records) + is_new, list(grades), not_begun)
    manifest = {
        "assessor": __version__,
        "campaign": campaign.id,
        "release": release.number,
        "collection": campaign.collection_signature,
        "overlap": campaign.assignments.overlap if campaign.assignments.people() else 0.0,
        "withdrawn_assessors": campaign.people.names(withdrawn=True),
        "tasks_not_begun": not_begun,
        "tasks": {analysis.task.name: describe_task(analysis) for analysis in analyses},
        "sha256": digests,
    }
    text = json.dumps(manifest, ensure_ascii=False, indent=1)
    write("manifest.json", text.encode("utf-8", "replace"))
    if not is_new:
        return release, None
    return release, ReleaseRow(release.number, now(), zlib.compress(json.dumps(grades).encode()))
