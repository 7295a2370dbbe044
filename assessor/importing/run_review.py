"""Reading and checking runs, and working out what they would add to a campaign."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.campaign.rankings import Numbering, TopicRankings, number_ids
from assessor.campaign.resolved_ids import Resolver
from assessor.campaign.runs import Counts
from assessor.formats.runs import Order, RunFile, note_repeats, read_run
from assessor.formats.tables.faults import ColumnsError
from assessor.formats.textfile import unpacked
from assessor.importing.run_checks import RunChecker
from assessor.importing.run_names import meet_stored, name_runs
from assessor.importing.runs import RunImport, ranked_id_state
from assessor.importing.submission import Submission
from assessor.store.records import RankingRow
from assessor.support.arrays import reuse_freed_memory
from assessor.support.errors import InputError, RefusedError, explain
from assessor.support.i18n import _
from assessor.support.lines import Lines
from assessor.support.progress import Progress, track
from assessor.support.threads import work_ahead
from assessor.tasks.task import Task

Columns = Sequence[str] | Mapping[Path, Sequence[str]] | None
"""These are the roles of the columns of all files, or of each file that needs them."""
_Rankings = dict[str, dict[Submission, Lines]]
"""For each topic, this has the ids that each run ranks."""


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
    rankings = _read(review, files, order, columns, progress)
    name_runs(review.submissions, stored, team.strip(), name)
    for submission in review.submissions:
        meet_stored(submission, team.strip(), stored)
    _work_out_additions(review, rankings, progress)
    for each in review.submissions:
        if each.counts.repeated:
            each.notes += note_repeats(each.path, _roles_for(each.path, columns))
    return review


def _roles_for(path: Path, columns: Columns) -> Sequence[str] | None:
    return columns.get(path) if isinstance(columns, Mapping) else columns


def _read(
    review: RunImport, files: list[Path], order: Order | None, columns: Columns, progress: Progress
) -> _Rankings:
    """Add each file to the review's submissions, or to its refusals."""
    checker = RunChecker(review.campaign, review.task)
    rankings: _Rankings = defaultdict(dict)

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
        for topic, ids in by_topic.items():
            rankings[topic][submission] = ids
    return rankings


def _work_out_additions(review: RunImport, rankings: _Rankings, progress: Progress) -> None:
    """Empty `rankings` topic by topic, so that the runs' text is not held twice."""
    file, task = review.campaign.file, review.task.name
    with_ids = {topic for topic, _start, _checksum in file.ranked_id_chunks(task)}

    def stored_ids() -> Iterator[tuple[str, TopicRankings, Lines]]:
        for topic in track(list(rankings), _("Checking the results"), progress):
            stored = (TopicRankings if topic in with_ids else TopicRankings.blank)(
                file, task, topic
            )
            yield topic, stored, stored.submitted_lines

    def number(job: tuple[str, TopicRankings, Lines]) -> tuple[str, TopicRankings, Numbering]:
        topic, stored, ids = job
        return topic, stored, number_ids(ids, list(rankings[topic].values()))

    rows: dict[Submission, list[RankingRow]] = defaultdict(list)
    for outcome in work_ahead(number, stored_ids()):
        topic, stored, numbering = outcome.result()
        addition = stored.add_numbered(numbering, review.resolver)
        submissions = list(rankings.pop(topic))
        review.additions.append((addition, submissions))
        for each, row in zip(submissions, addition.rankings, strict=True):
            rows[each].append(row)
    for each, its_rows in rows.items():
        each.counts = Counts.of(its_rows)
