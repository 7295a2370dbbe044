"""The organizers' report: one self-contained HTML file."""

from contextlib import suppress
from dataclasses import replace

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assessor import __version__
from assessor.campaign.campaign import Campaign
from assessor.campaign.status import read_status
from assessor.judging.events import now
from assessor.judging.tasks import TASKS
from assessor.report import campaign_tables
from assessor.report.sections import AUDITS, RESULTS, Analysis
from assessor.report.table import Figure, Part, Table, heat, local_time, number_in, show
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, current_language
from assessor.support.progress import Progress, silent, track
from assessor.support.resources import RESOURCES

_COLUMNS_ON_PAPER = 20


def render_report(campaign: Campaign, progress: Progress = silent) -> bytes:
    with campaign.db.atomic():
        status = read_status(campaign, progress)
        chapters: dict[str, list[Part]] = {
            _("Progress"): [
                campaign_tables.progress_table(status),
                campaign_tables.people_table(status),
            ]
        }
        for task in campaign.tasks:
            chapters[_(TASKS[task].title)] = _task_parts(campaign, task, progress)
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
        title=_("Report on {campaign}").format(campaign=campaign.path.stem),
        byline=f"Assessor {__version__}, {local_time(now())}",
        chapters=chapters,
    )
    return page.encode("utf-8", "replace")


def _task_parts(campaign: Campaign, task: str, progress: Progress) -> list[Part]:
    parts: list[Part] = [
        replace(campaign_tables.topics_table(campaign, task), empty=""),
        replace(campaign_tables.runs_table(campaign, task), empty=""),
        campaign_tables.rounds_table(campaign, task),
    ]
    analysis = Analysis(campaign, task, progress)
    for section in track([*AUDITS.values(), *RESULTS.values()], _("Writing the report"), progress):
        with suppress(RefusedError):  # nothing to score yet, which the progress table says
            parts += section(analysis)
    return parts


def _slices(table: Table) -> list[list[int]]:
    """The columns to print side by side. A wide table is cut up, and repeats its first."""
    rest = list(range(1, len(table.columns)))
    return [
        [0, *rest[start : start + _COLUMNS_ON_PAPER]]
        for start in range(0, len(rest), _COLUMNS_ON_PAPER)
    ]
