"""The part of a campaign that brings files in."""

from collections.abc import Sequence
from pathlib import Path

from assessor.campaign.part import Part
from assessor.formats.runs import Order
from assessor.importing.judgments import JudgmentImport, review_judgments
from assessor.importing.run_review import Columns, review_runs
from assessor.importing.runs import RunImport
from assessor.importing.targets import TargetImport, review_targets
from assessor.importing.topics import TopicImport, review_topics
from assessor.pages.decoding import CHINESE
from assessor.support.progress import Progress, silent
from assessor.tasks.files import read_task
from assessor.tasks.task import Task

Paths = Path | str | Sequence[Path | str]


class Imports(Part):
    """A method that returns a review has stored nothing yet. Look at it, and call its `store`.

    `columns` gives the role of each column, such as `["topic", "-", "id", "grade"]`. A file that
    needs it raises `ColumnsError`, which holds the choices.
    """

    def task(self, path: Path | str, replace: bool = False) -> Task:
        """Store the task that a TOML file defines."""
        task = self._campaign.tasks.add(read_task(Path(path)), replace)
        self._campaign.remember_inputs([Path(path)])
        return task

    def collection(
        self,
        paths: Paths = (),
        replace: bool = False,
        progress: Progress = silent,
        *,
        language: str | None = None,
    ) -> list[str]:
        """Add files to the collection, or find moved ones, and return notes on what was found.

        With `replace`, the files that are not named are forgotten. A new collection's `language` is
        proposed from its pages unless it is given. To change only that, name no paths.
        """
        from assessor.importing.collection import import_collection  # its readers load slowly

        return import_collection(self._campaign, _listed(paths), replace, language, progress)

    @property
    def language(self) -> str:
        """This is the collection's language, a key of `LANGUAGES`."""
        return self._campaign.collection_language or CHINESE

    def topics(
        self, path: Path | str, task: str | None = None, *, columns: Sequence[str] | None = None
    ) -> TopicImport:
        return review_topics(self._campaign, Path(path), self._campaign.tasks.get(task), columns)

    def targets(
        self, path: Path | str, task: str | None = None, *, columns: Sequence[str] | None = None
    ) -> TargetImport:
        return review_targets(
            self._campaign, Path(path), self._campaign.tasks.with_targets(task), columns
        )

    def runs(
        self,
        paths: Paths,
        task: str | None = None,
        team: str = "",
        order: Order | None = None,
        progress: Progress = silent,
        *,
        columns: Columns = None,
        name: str = "",
    ) -> RunImport:
        definition = self._campaign.tasks.get(task)
        return review_runs(
            self._campaign, _listed(paths), definition, team, order, columns, name, progress
        )

    def judgments(
        self,
        path: Path | str,
        task: str | None = None,
        *,
        assessor: str,
        relevant_from: int | None = None,
        model: bool = False,
        columns: Sequence[str] | None = None,
        progress: Progress = silent,
    ) -> JudgmentImport:
        """Review qrels as one person's votes, or as a model's labels."""
        campaign, definition = self._campaign, self._campaign.tasks.get(task)
        return review_judgments(
            campaign, Path(path), definition, assessor, relevant_from, model, columns, progress
        )


def _listed(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, Path | str) else list(map(Path, paths))
