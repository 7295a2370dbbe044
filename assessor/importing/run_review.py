"""Reading and checking runs, and working out what they would add to a campaign."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.campaign.resolved_ids import Resolver
from assessor.formats.runs import Order, RunFile, note_repeats, read_run
from assessor.formats.tables.faults import ColumnsError
from assessor.formats.textfile import unpacked
from assessor.importing.new_rankings import NewRankings
from assessor.importing.run_checks import RunChecker
from assessor.importing.run_names import meet_stored, name_runs
from assessor.importing.runs import RunImport, ranked_id_state
from assessor.importing.submission import Submission
from assessor.support.arrays import reuse_freed_memory
from assessor.support.errors import InputError, RefusedError, explain
from assessor.support.i18n import _
from assessor.support.lines import Lines
from assessor.support.progress import Progress
from assessor.support.threads import work_ahead
from assessor.tasks.task import Task

Columns = Sequence[str] | Mapping[Path, Sequence[str]] | None
"""These are the roles of the columns of all files, or of each file that needs them."""


def review_runs(
    campaign: BaseCampaign,
    paths: Sequence[Path],
    task: Task,
    team: str,
    order: Order | None,
    columns: Columns,
    name: str,
    progress: Progress,
) -> RunImport:
    files = unpacked(paths)
    if not files:
        raise RefusedError(_("The folder holds no files."))
    if not "".join((team + name).split()).isprintable():
        raise RefusedError(_("Give a name."))
    if name and len(files) > 1:
        reason = _("One name cannot serve {count} files. Import them one by one.")
        raise RefusedError(reason.format(count=len(files)))
    stored, basis = campaign.file.runs.select(task=task.name), ranked_id_state(campaign, task.name)
    review = RunImport(campaign, task, Resolver(campaign.collection), basis, stored)
    reuse_freed_memory()
    rankings = NewRankings(campaign.file, task.name)
    _read(review, rankings, files, order, columns, progress)
    name_runs(review.submissions, stored, team.strip(), name)
    for submission in review.submissions:
        meet_stored(submission, team.strip(), stored)
    review.additions = rankings.additions(review.resolver, progress)
    for each in review.submissions:
        if each.counts.repeated:
            each.notes += note_repeats(each.path, _roles_for(each.path, columns))
    return review


def _roles_for(path: Path, columns: Columns) -> Sequence[str] | None:
    return columns.get(path) if isinstance(columns, Mapping) else columns


def _read(
    review: RunImport,
    rankings: NewRankings,
    files: list[Path],
    order: Order | None,
    columns: Columns,
    progress: Progress,
) -> None:
    """Add each file to the review's submissions, or to its refusals."""
    checker = RunChecker(review.campaign, review.task)

    def read(path: Path) -> tuple[RunFile, Submission, dict[str, Lines]]:
        run = read_run(path, order, _roles_for(path, columns))
        return run, *checker.check(run)

    for done, reading in enumerate(work_ahead(read, files)):
        progress(_("Reading the runs"), done, len(files))
        try:
            run, submission, by_topic = reading.result()
        except (InputError, OSError) as error:
            review.refusals.append(str(explain(error)))
            if isinstance(error, ColumnsError) and error.choices:
                review.choices[error.path] = error.choices
            continue
        if review.resolver.source is None:
            review.raw_ids.update(run.raw_ids)
        review.submissions.append(submission)
        rankings.add(submission, by_topic)
