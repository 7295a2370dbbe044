"""Storing a batch of files, kind by kind. Anything that the preview could not show is asked."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QRadioButton

from assessor import Campaign
from assessor.campaign.topics import Change
from assessor.formats.tables.layouts import JUDGMENTS, RUNS, TARGETS, TOPICS
from assessor.gui.importing.files_form import FilesForm
from assessor.gui.importing.language import language_sentence
from assessor.gui.importing.runs_form import RunsForm
from assessor.gui.session import Session, Work
from assessor.gui.widgets.dialogs import Form, pick_files, tell
from assessor.importing.batch import Batch, BatchFile
from assessor.importing.collection import size_sentence
from assessor.importing.file_kinds import COLLECTION, TASK
from assessor.importing.judgments import JudgmentImport
from assessor.importing.runs import Outcome, RunImport
from assessor.importing.targets import TargetImport
from assessor.importing.topics import TopicImport
from assessor.support.errors import AssessorError, CancelledError, WouldChangeError
from assessor.support.i18n import _, abbreviate, plural
from assessor.support.progress import Progress

T = TypeVar("T")


def start_import(
    session: Session, paths: Sequence[Path] = (), kind: str | None = None, task: str | None = None
) -> None:
    """Preview and import files, which are asked for if none are given. `kind` is only expected."""

    def preview(batch: Batch) -> None:
        has_no_columns = kind in (COLLECTION, TASK) and batch.wanted(kind) == batch.files
        if has_no_columns or FilesForm(session, batch).ask():
            _Import(session, batch).go_on()

    name = task or session.task_name
    if chosen := paths or pick_files(session.window, _("Import")):
        session.run(
            lambda campaign, progress: Batch(campaign, chosen, kind, name, progress), preview
        )


class _Import:
    """A refused file does not stop the others. Cancelling stops all that is not stored yet."""

    def __init__(self, session: Session, batch: Batch) -> None:
        self._session, self._batch = session, batch
        self._stored: list[str] = []
        self._remarks: list[str] = []
        self._left_out = list(batch.files)
        """A file leaves this list once it is stored."""
        self._tasks: list[str] = []
        self._steps = deque[Callable[[], object]]()
        self._steps += (partial(self._task, file) for file in batch.wanted(TASK))
        if batch.wanted(COLLECTION):
            self._steps.append(self._collection)
        self._steps += (partial(self._topics, file) for file in batch.wanted(TOPICS.name))
        self._steps += (partial(self._targets, file) for file in batch.wanted(TARGETS.name))
        if batch.wanted(RUNS.name):
            self._steps.append(self._runs)
        self._steps += (partial(self._judgments, file) for file in batch.wanted(JUDGMENTS.name))

    def go_on(self) -> None:
        if self._steps:
            self._steps.popleft()()
            return
        session = self._session
        if self._left_out and self._stored:
            self._remarks.append(
                plural(
                    "This file was left out: {files}.",
                    "These files were left out: {files}.",
                    len(self._left_out),
                    files=abbreviate(file.path.name for file in self._left_out),
                )
            )
        if self._tasks and session.task_name not in self._tasks:
            session.choose_task(self._tasks[0])
        if len(self._stored) == 1 and not self._remarks:
            session.said.emit(self._stored[0])
        else:
            tell(session.window, "\n".join(self._stored + self._remarks))

    def _finish_step(self, files: list[BatchFile], summary: str, tasks: list[str]) -> None:
        self._left_out = [file for file in self._left_out if file not in files]
        self._stored.append(summary)
        self._tasks += tasks
        self.go_on()

    def _fail(self, error: BaseException) -> None:
        refusals: list[str] = []
        if not isinstance(error, CancelledError):
            self._session.fail(error, refusals.append)
        self._remarks += refusals
        if not (refusals and isinstance(error, AssessorError | OSError)):
            self._steps.clear()
        if refusals or isinstance(error, CancelledError):
            self.go_on()

    def _review(self, work: Work[T], then: Callable[[T], object]) -> None:
        self._session.run(work, then, self._fail)

    def _store(self, file: BatchFile, store: Callable[[], object], summary: str) -> None:
        def finish(_outcome: object) -> None:
            self._finish_step([file], f"{file.path.name}: {summary}", [file.task])

        self._session.write(lambda _campaign, _progress: store(), finish, self._fail)

    def _form(self, file: BatchFile, lines: list[str], action: str) -> Form:
        return Form(self._session.window, file.path.name, "\n".join(lines), action)

    def _confirm(
        self, file: BatchFile, store: Callable[[], object], summary: str, news: list[str]
    ) -> None:
        """Store a file, after asking if the check found something that the preview did not."""
        news = [note for note in news if note not in file.preview.notes]
        if not news or self._form(file, [summary, *news], _("Import")).ask():
            self._store(file, store, summary)
        else:
            self.go_on()

    def _task(self, file: BatchFile, replace: bool = False) -> None:
        def finish(name: str) -> None:
            self._finish_step([file], _("The task “{task}” is stored.").format(task=name), [name])

        def failed(error: BaseException) -> None:
            if not isinstance(error, WouldChangeError):
                self._fail(error)
            elif self._form(file, [str(error)], _("Replace")).ask():
                self._task(file, replace=True)
            else:
                self.go_on()

        self._session.write(
            lambda campaign, _progress: campaign.imports.task(file.path, replace).name,
            finish,
            failed,
        )

    def _collection(self) -> None:
        def index(campaign: Campaign, progress: Progress) -> list[str]:
            paths = [file.path for file in self._batch.wanted(COLLECTION)]
            notes = campaign.imports.collection(paths, progress=progress)
            pages = size_sentence(campaign)
            return [f"{pages} {language_sentence(campaign.imports.language)}", *notes]

        def finish(lines: list[str]) -> None:
            self._remarks += lines[1:]
            self._finish_step(self._batch.wanted(COLLECTION), lines[0], [])

        self._session.write(index, finish, self._fail)

    def _topics(self, file: BatchFile) -> None:
        def decide(review: TopicImport) -> None:
            if not review.reworded:
                self._store(file, review.store, review.summary())
                return
            form = self._form(file, [review.summary(), review.change_warning()], _("Import"))
            keep = QRadioButton(_("The meaning is the same: keep their judgments"))
            reopen = QRadioButton(_("The meaning has changed: reopen their judgments"))
            form.confirm.setEnabled(False)
            for choice in (keep, reopen):
                choice.toggled.connect(lambda: form.confirm.setEnabled(True))
                form.fields.addRow(choice)
            if form.ask():
                change = Change.COSMETIC if keep.isChecked() else Change.SUBSTANTIVE
                self._store(file, partial(review.store, change), review.summary())
            else:
                self.go_on()

        self._review(
            lambda campaign, _progress: campaign.imports.topics(
                file.path, file.task, columns=file.columns
            ),
            decide,
        )

    def _targets(self, file: BatchFile) -> None:
        def decide(review: TargetImport) -> None:
            self._confirm(file, partial(review.store, replace=True), review.summary(), review.notes)

        self._review(
            lambda campaign, _progress: campaign.imports.targets(
                file.path, file.task, columns=file.columns
            ),
            decide,
        )

    def _judgments(self, file: BatchFile) -> None:
        def check(campaign: Campaign, progress: Progress) -> JudgmentImport:
            is_binary = self._batch.tasks[file.task].is_binary
            return campaign.imports.judgments(
                file.path,
                file.task,
                assessor=file.assessor,
                relevant_from=file.relevant_from if is_binary else None,
                model=file.is_model,
                columns=file.columns,
                progress=progress,
            )

        def decide(review: JudgmentImport) -> None:
            news = [review.change_warning(), *review.notes] if review.changed else review.notes
            self._confirm(file, partial(review.store, replace=True), review.summary(), news)

        self._review(check, decide)

    def _runs(self) -> None:
        files = self._batch.wanted(RUNS.name)
        columns = {file.path: file.columns for file in files}

        def check(campaign: Campaign, progress: Progress) -> list[RunImport]:
            return [
                campaign.imports.runs(
                    [file.path for file in files if file.task == task],
                    task,
                    progress=progress,
                    columns=columns,
                )
                for task in dict.fromkeys(file.task for file in files)
            ]

        self._review(check, self._store_runs)

    def _store_runs(self, reviews: list[RunImport]) -> None:
        def store(_campaign: Campaign, _progress: Progress) -> int:
            outcomes = [each for review in reviews for each in review.store(replace).values()]
            return len(outcomes) - outcomes.count(Outcome.UNCHANGED) + joining

        def finish(count: int) -> None:
            self._remarks += [text for review in reviews for text in review.refusals]
            self._finish_step(
                self._batch.wanted(RUNS.name),
                plural("{count} run is stored.", "{count} runs are stored.", count),
                [review.task.name for review in reviews],
            )

        form = RunsForm(self._session, reviews)
        if form.ask():
            replace, joining = form.replace.isChecked(), len(form.joining_teams)
            self._session.write(store, finish, self._fail)
        else:
            self._steps.clear()
            self.go_on()
