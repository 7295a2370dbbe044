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
from assessor.campaign.runs import Run
from assessor.judging.events import now
from assessor.publishing.manifest import describe_task
from assessor.publishing.release_files import Grades, changes, readme, task_files
from assessor.report.analysis import Analysis
from assessor.store.records import ReleaseRow
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, in_english, listed, plural
from assessor.support.output import distinct_names, whole_folder
from assessor.support.progress import Progress, silent, track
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


class TeamFolders(NamedTuple):
    folder: Path
    teams: list[str]
    """These are the names of the folders."""
    is_draft: bool

    def summary(self) -> str:
        text = plural(
            "Wrote the folder of {count} team in {folder}.",
            "Wrote the folders of {count} teams in {folder}.",
            len(self.teams),
            folder=self.folder,
        )
        return f"{text} {_('These scores are a draft.')}" if self.is_draft else text


class Releases(Part):
    def check(self, progress: Progress = silent) -> list[str]:
        """Return the tasks that a release would hold, or raise what stands in its way."""
        with self._campaign.snapshot() as campaign:
            return [analysis.task.name for analysis in _final_tasks(campaign, progress)]

    def write(self, folder: Path | str, progress: Progress = silent) -> Release:
        """Fill a new or empty folder and record the release in the campaign, or do neither."""
        self._file.verify()
        stage = _("Writing the release")  # the stages within are named in English, like the files
        with self._campaign.snapshot() as campaign, ExitStack() as undo:
            analyses = _final_tasks(campaign, lambda _step, *counts: progress(stage, *counts))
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
        from assessor.publishing.teams import team_files  # matplotlib is slow to import

        self._file.verify()
        stage = _("Writing the teams' folders")
        with self._campaign.snapshot() as campaign:
            begun = _final_tasks(campaign, progress, draft=draft)
            scored = [analysis for analysis in begun if analysis.can_score]
            teams = sorted({_team(run) for analysis in scored for run in analysis.runs})
            if not teams:
                raise RefusedError(_("No run has a score yet."))
            named = dict(zip(teams, distinct_names(name for name, _own in teams), strict=True))
            with whole_folder(Path(folder)) as root, in_english():
                qrels = [campaign.qrels.make(a.task.name, draft, a.states).data for a in scored]
                for team, name in track(named.items(), stage, progress):
                    own = [[run for run in a.runs if _team(run) == team] for a in scored]
                    for path, data in team_files(
                        team[0], list(zip(scored, own, qrels, strict=True))
                    ):
                        _write(root / name / path, data)
        return TeamFolders(
            Path(folder), list(named.values()), any(analysis.is_draft for analysis in scored)
        )


def _team(run: Run) -> tuple[str, bool]:
    """A run with no team is one of its own, even if another team has its name."""
    return run.given_team or run.name, not run.given_team


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _final_tasks(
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
        _write(folder / name, data)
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
    write("changes.tsv", changes(next((e for e in earlier[::-1] if e != grades), {}), grades))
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
