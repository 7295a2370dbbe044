"""Writing out qrels, releases and the report."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path

from assessor.campaign.obstacles import NotFinalError
from assessor.campaign.qrels import Qrels
from assessor.gui.places import Place
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import pick_new_file, tell
from assessor.support.i18n import _


def export_qrels(session: Session, *, draft: bool) -> None:
    task = session.task_name

    def save(qrels: Qrels) -> None:
        session.export(
            f"draft-{task}.qrels" if draft else f"{task}.qrels",
            lambda _campaign, _progress: qrels.data,
            lambda: tell(session.window, "\n".join(map(str, qrels.notes))),
        )

    session.run(
        lambda campaign, progress: campaign.qrels.make(task, draft, progress=progress),
        save,
        partial(_refuse, session),
    )


def release(session: Session) -> None:
    def write(folder: Path) -> None:
        session.write(
            lambda campaign, progress: campaign.releases.write(folder, progress),
            lambda written: tell(session.window, written.summary()),
        )

    _ask_folder_if_final(session, _("A new folder for the release"), "release", write)


def save_report(session: Session, measures: list[str]) -> None:
    session.export(
        f"{session.path.stem}-report.html",
        lambda campaign, progress: campaign.reports.html(measures, progress=progress),
    )


def write_teams(session: Session) -> None:
    def write(folder: Path) -> None:
        session.run(
            lambda campaign, progress: campaign.releases.write_teams(folder, progress),
            lambda written: tell(session.window, written.summary()),
        )

    _ask_folder_if_final(session, _("A new folder for the teams' results"), "teams", write)


def export_judgments(session: Session) -> None:
    task = session.task_name
    session.export(
        f"judgments-{task}.csv", lambda campaign, _progress: campaign.reports.judgments(task)
    )


def _ask_folder_if_final(
    session: Session, title: str, name: str, write: Callable[[Path], None]
) -> None:
    def ask(_tasks: object) -> None:
        # Given a folder that exists, the dialog would open inside it.
        names = chain([name], (f"{name}-{number}" for number in count(2)))
        unused = next(path for path in map(session.beside, names) if not path.exists())
        if folder := pick_new_file(session.window, title, unused, confirm=False):
            write(folder)

    session.run(
        lambda campaign, progress: campaign.releases.check(progress),
        ask,
        partial(_refuse, session),
    )


def _refuse(session: Session, error: BaseException) -> None:
    """Lead from qrels that are not final to the list of what stands in their way."""
    if isinstance(error, NotFinalError):
        session.choose_task(error.task)
        session.place_requested.emit(Place.OVERVIEW)
        title = next(_(task.title) for task in session.tasks if task.name == error.task)
        text = _("The qrels of “{task}” are not final. The Overview lists what is left to do.")
        tell(session.window, text.format(task=title))
    else:
        session.fail(error)
