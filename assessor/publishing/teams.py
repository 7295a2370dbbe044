"""Writing a folder of results for each team."""

from pathlib import Path
from typing import NamedTuple

from assessor.campaign.runs import Run
from assessor.publishing.release_files import write_within
from assessor.report.analysis import Analysis
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, in_english, plural
from assessor.support.output import distinct_names, whole_folder
from assessor.support.progress import Progress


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


class _Team(NamedTuple):
    name: str
    is_lone_run: bool
    """A run with no team is a team of its own, even if another team has its name."""

    @classmethod
    def of(cls, run: Run) -> "_Team":
        return cls(run.given_team or run.name, not run.given_team)


def write_team_folders(folder: Path, analyses: list[Analysis], progress: Progress) -> TeamFolders:
    # Jinja is slow to import.
    from assessor.publishing.team_files import Submitted, draw_charts, team_files

    scored = [analysis for analysis in analyses if analysis.can_score]
    teams = sorted({_Team.of(run) for analysis in scored for run in analysis.runs})
    if not teams:
        raise RefusedError(_("No run has a score yet."))
    names = dict(zip(teams, distinct_names(team.name for team in teams), strict=True))
    stage = _("Writing the teams' folders")
    with whole_folder(folder) as draft, in_english():
        qrels = {analysis: _qrels(analysis) for analysis in scored}
        charts = draw_charts(scored, stage, progress)
        for team in teams:
            tasks = [
                Submitted(runs, analysis, qrels[analysis])
                for analysis in scored
                if (runs := [run for run in analysis.runs if _Team.of(run) == team])
            ]
            for name, data in team_files(team.name, tasks, charts):
                write_within(draft / names[team], name, data)
    is_draft = any(analysis.is_draft for analysis in scored)
    return TeamFolders(folder, list(names.values()), is_draft)


def _qrels(analysis: Analysis) -> bytes:
    return analysis.campaign.qrels.make(analysis.task.name, analysis.is_draft, analysis.states).data
