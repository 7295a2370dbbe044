"""The organizers' report: one self-contained HTML file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assessor import __version__
from assessor.campaign.base import BaseCampaign
from assessor.campaign.status import read_status
from assessor.judging.events import now
from assessor.report import campaign_tables, status_tables
from assessor.report.analysis import Analysis
from assessor.report.drafts import draft_title
from assessor.report.sections import AUDITS, RESULTS
from assessor.report.table import Figure, Part, Table, heat, local_time, number_in, show
from assessor.stats.measures import parse_measure
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, current_language
from assessor.support.progress import Progress, track
from assessor.support.resources import RESOURCES
from assessor.tasks.task import Task

_COLUMNS_ON_PAPER = 20


class _Chapter(NamedTuple):
    title: str
    parts: list[Part]
    warnings: Sequence[str] = ()


def render_report(campaign: BaseCampaign, measures: Sequence[str], progress: Progress) -> bytes:
    """A task whose scale fits none of the `measures` is scored on its own."""
    tasks = campaign.tasks.in_use()
    for typed in measures:
        parse_measure(typed, max((task.top_grade for task in tasks), default=1))
    status = read_status(campaign, progress)
    tables = status_tables.progress_table, status_tables.obstacles_table, status_tables.people_table
    chapters = [_Chapter(_("Progress"), [table(status) for table in tables])]
    chapters += [
        _task_chapter(Analysis(campaign, task.name, progress, _fitting(measures, task)))
        for task in tasks
    ]
    is_draft = not all(each.final for each in status.tasks.values())
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(show=show, heat=heat, number_in=number_in, slices=_slices)
    environment.tests["figure"] = lambda part: isinstance(part, Figure)
    page = environment.get_template("report.html").render(
        language=current_language().replace("_", "-"),
        title=draft_title(_("Report on {campaign}").format(campaign=campaign.path.stem), is_draft),
        byline=f"Assessor {__version__}, {local_time(now())}",
        banner=_("Draft: these figures can still change.") if is_draft else "",
        chapters=chapters,
    )
    return page.encode("utf-8", "replace")


def _fitting(measures: Sequence[str], task: Task) -> list[str]:
    fitting = []
    for typed in measures:
        with suppress(RefusedError):
            fitting.append(str(parse_measure(typed, task.top_grade)))
    return fitting


def _task_chapter(analysis: Analysis) -> _Chapter:
    campaign, task, parts = analysis.campaign, analysis.task, list[Part]()
    sections = [*RESULTS.values(), *AUDITS.values()]
    for section in track(sections, _("Writing the report"), analysis.progress):
        with suppress(RefusedError):  # nothing to score yet, which the warnings say
            parts += section(analysis)
    parts += [
        replace(status_tables.practice_table(campaign, task.name), empty=""),
        campaign_tables.rounds_table(campaign, task.name),
        replace(campaign_tables.runs_table(campaign, task.name), empty=""),
        campaign_tables.topics_table(campaign, task.name),
    ]
    warnings = [obstacle.text for obstacle in analysis.obstacles]
    return _Chapter(draft_title(_(task.title), analysis.is_draft), parts, warnings)


def _slices(table: Table) -> list[list[int]]:
    """Return the columns to print side by side. A wide table is cut up, and repeats its first."""
    rest = list(range(1, len(table.columns)))
    return [
        [0, *rest[start : start + _COLUMNS_ON_PAPER]]
        for start in range(0, len(rest), _COLUMNS_ON_PAPER)
    ]
