"""Files that are imported together, and what the user has said about each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.formats.runs import name_of_file
from assessor.formats.tables.faults import Roles
from assessor.formats.tables.layouts import JUDGMENTS, KINDS, TARGETS, TOPICS
from assessor.importing.file_kinds import KIND_TITLES, TASK, UNKNOWN, entries_of, kind_of
from assessor.importing.preview import Preview, preview_file
from assessor.importing.run_checks import task_in_path
from assessor.support.arrays import reuse_freed_memory
from assessor.support.errors import AssessorError
from assessor.support.i18n import _
from assessor.support.progress import Progress, track
from assessor.support.threads import work_ahead
from assessor.tasks.files import presets, read_task
from assessor.tasks.task import Task


@dataclass(eq=False)
class BatchFile:
    path: Path
    kind: str
    task: str = ""
    columns: Roles = ()
    """These are the roles that the user gave or confirmed."""
    assessor: str = ""
    is_model: bool = False
    relevant_from: int = 1
    preview: Preview = field(default_factory=Preview)

    @property
    def is_wanted(self) -> bool:
        return self.kind != UNKNOWN and not self.preview.problem

    @property
    def lack(self) -> str:
        """This is what the user has yet to say before the file can be imported."""
        if not self.is_wanted or self.kind not in KINDS:
            return ""
        if self.preview.is_unsure:
            return _("Confirm the columns")
        if not self.task:
            return _("Choose a task")
        needs_name = self.kind == JUDGMENTS.name and not self.assessor.strip()
        return _("Name the assessor") if needs_name else ""


class Batch:
    def __init__(
        self,
        campaign: BaseCampaign,
        paths: Sequence[Path],
        expected: str | None,
        task: str,
        progress: Progress,
    ) -> None:
        """Find each file's kind and task. `expected` and `task` are those on screen."""
        entries = track(entries_of(paths, expected), _("Looking at the files"), progress)
        self.files = [BatchFile(path, kind_of(path, expected)) for path in entries]
        self.files.sort(key=lambda file: list(KIND_TITLES).index(file.kind))
        self._language = campaign.collection_language
        own = {each.name: each for each in [*campaign.tasks.all(), *self._tasks_in_files()]}
        self.tasks = own | {name: each for name, each in presets().items() if name not in own}
        judgments = [file for file in self.files if file.kind == JUDGMENTS.name]
        for file in self.files:
            # The name of a preset is a common word, so only a file's own name can add one.
            file.task = task_in_path(Path(file.path.name), self.tasks) or ""
        in_play = {
            *own,
            *(file.task for file in self.files if file.task and file.kind == TOPICS.name),
        }
        usual = task or (min(in_play) if len(in_play) == 1 else "")
        for file in self.files:
            file.task = task_in_path(file.path, in_play) or usual
            file.assessor = name_of_file(file.path) if len(judgments) > 1 else ""
        self._match_targets(own)
        self.read(self.files, progress)

    def read(self, files: Sequence[BatchFile], progress: Progress) -> None:
        def preview(file: BatchFile) -> Preview:
            task = self.tasks.get(file.task)
            return preview_file(file.path, file.kind, file.columns, task, self._language)

        reuse_freed_memory()
        unread = [file for file in files if file.kind != TASK]
        previews = work_ahead(preview, track(unread, _("Reading the files"), progress))
        for file, outcome in zip(unread, previews, strict=True):
            file.preview = outcome.result()

    def wanted(self, kind: str) -> list[BatchFile]:
        return [file for file in self.files if file.kind == kind and file.is_wanted]

    def give_roles(self, chosen: BatchFile, roles: Roles) -> list[BatchFile]:
        """Give roles to a file, and to all that were read as it was. Return those files."""

        def likeness(file: BatchFile) -> object:
            preview = file.preview
            return file.kind, preview.header, preview.roles, preview.is_unsure, file.columns

        alike = [file for file in self.files if likeness(file) == likeness(chosen)]
        for file in alike:
            file.columns = roles
        return alike

    def _tasks_in_files(self) -> list[Task]:
        tasks = []
        for file in self.wanted(TASK):
            try:
                tasks.append(read_task(file.path))
                file.preview = Preview(summary=tasks[-1].title)
            except AssessorError as error:
                file.preview = Preview(problem=str(error))
        return tasks

    def _match_targets(self, own: dict[str, Task]) -> None:
        names = [*(file.task for file in self.files if file.task), *own]
        fitting = [name for name in names if self.tasks[name].targets]
        for file in self.wanted(TARGETS.name):
            if file.task not in fitting:
                file.task = next(iter(fitting), "")
