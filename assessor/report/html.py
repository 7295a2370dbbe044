"""The organizers' report: a summary, each task's results and audits, and what they rest on."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from assessor.campaign.base import BaseCampaign
from assessor.campaign.status import Status, read_status
from assessor.judging.events import now
from assessor.report import campaign_tables, lead_tables, score_findings, status_tables
from assessor.report.analysis import Analysis
from assessor.report.drafts import draft_title, evidence_sentence
from assessor.report.page import Chapter, render_page
from assessor.report.sections import AUDITS, RESULTS, Section
from assessor.report.table import Block, Finding, local_time
from assessor.stats.measures import parse_measure
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, current_language
from assessor.support.progress import Progress, track
from assessor.support.version import __version__
from assessor.tasks.task import Task


def render_report(campaign: BaseCampaign, measures: Sequence[str], progress: Progress) -> bytes:
    """Return the report as HTML. A task whose scale fits none of the `measures` keeps its own."""
    tasks = campaign.tasks.in_use()
    for typed in measures:
        parse_measure(typed, max((task.top_grade for task in tasks), default=1))
    status = read_status(campaign, progress)
    summaries, results, audits, inputs = [], [], [], []
    for task in tasks:
        analysis = Analysis(campaign, task.name, progress, _fitting(measures, task))
        results.append(_chapter(analysis, _("{task}: results"), RESULTS.values()))
        audits.append(_chapter(analysis, _("{task}: audits"), AUDITS.values()))
        inputs.append(_inputs(analysis, status))
        summaries.append(_summary(analysis, [*results[-1].blocks, *audits[-1].blocks]))
    tables = status_tables.progress_table, status_tables.obstacles_table, status_tables.people_table
    chapters = [
        *summaries,
        *results,
        *audits,
        Chapter(_("Progress"), [table(status) for table in tables]),
        *inputs,
    ]
    return render_page(
        _("Report on {campaign}").format(campaign=campaign.path.stem),
        f"Assessor {__version__}, {local_time(now())}",
        [chapter for chapter in chapters if chapter.blocks],
        is_draft=not all(each.final for each in status.tasks.values()),
        language=current_language(),
    )


def _fitting(measures: Sequence[str], task: Task) -> list[str]:
    fitting = []
    for typed in measures:
        with suppress(RefusedError):
            fitting.append(str(parse_measure(typed, task.top_grade)))
    return fitting


def _chapter(analysis: Analysis, title: str, sections: Iterable[Section]) -> Chapter:
    blocks: list[Block] = []
    for section in track(list(sections), _("Writing the report"), analysis.progress):
        with suppress(RefusedError):  # there is nothing to score yet, which the summary says
            blocks += [p for p in section(analysis) if not (isinstance(p, Finding) and p in blocks)]
    return Chapter(_title(analysis, title), blocks)


def _summary(analysis: Analysis, blocks: list[Block]) -> Chapter:
    """Say where a task stands, which run leads, and all that needs attention."""
    state = [evidence_sentence(analysis.evidence), *(each.text for each in analysis.obstacles)]
    findings = [Finding(" ".join(state), analysis.is_draft)]
    findings += score_findings.scores(analysis) if analysis.can_score else []
    findings += [block for block in blocks if isinstance(block, Finding) and block.needs_attention]
    return Chapter(_title(analysis, _("{task}: summary")), list(dict.fromkeys(findings)))


def _title(analysis: Analysis, title: str) -> str:
    return draft_title(title.format(task=_(analysis.task.title)), analysis.is_draft)


def _inputs(analysis: Analysis, status: Status) -> Chapter:
    campaign, task = analysis.campaign, analysis.task
    tables = [
        replace(lead_tables.practice_table(campaign, task.name), empty=""),
        campaign_tables.rounds_table(campaign, task.name),
        replace(campaign_tables.runs_table(campaign, task.name), empty=""),
        campaign_tables.topics_table(campaign, task.name, status),
    ]
    return Chapter(_("{task}: pool, runs and topics").format(task=_(task.title)), tables)
