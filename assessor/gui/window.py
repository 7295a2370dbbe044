"""The one window: the start screen, a campaign's screens, or a desk alone."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QLockFile
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFontDatabase, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from assessor import Campaign
from assessor.campaign.merging import holds_hand_ins
from assessor.demo import DEFAULT_FOLDER, DEMO_ASSESSOR, build_demo
from assessor.gui import geometry, language, menus
from assessor.gui.actions.work import desk_of, merge
from assessor.gui.desk.session import DeskSession, open_campaign_desk, open_pack
from assessor.gui.desk.view import DeskView
from assessor.gui.file_lock import lock
from assessor.gui.jobs import Worker
from assessor.gui.places import Place
from assessor.gui.recovery import Change, offer_backups, offer_copy
from assessor.gui.session import Session
from assessor.gui.start import StartScreen, recent_files, remember_file
from assessor.gui.theme import Tone
from assessor.gui.widgets.basics import label
from assessor.gui.widgets.dialogs import describe, pick_file, pick_new_file, present, tell
from assessor.gui.workspace import Position, Workspace
from assessor.store.backups import backups_folder
from assessor.store.kinds import PACK
from assessor.support.errors import DamagedFileError, ReadOnlyError, RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress

_MESSAGE_MS = 12_000
T = TypeVar("T")


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.worker = Worker()
        self._lock: QLockFile | None = None
        self._path: Path | None = None
        self._assessor: str | None = None
        geometry.restore(self)
        self._build_menus()
        self.statusBar().messageChanged.connect(self._fit_status_bar)
        self._lacks_font = not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
        if self._lacks_font:
            warning = _(
                "No Chinese font is installed, so Chinese would show as boxes. On Debian or "
                "Ubuntu, run:"
            )
            self.statusBar().addPermanentWidget(
                label(f"{warning} sudo apt install fonts-wqy-microhei", tone=Tone.WARNING)
            )
        self._fit_status_bar()
        self._show_start()

    @property
    def workspace(self) -> Workspace | None:
        content = self.centralWidget()
        return content if isinstance(content, Workspace) else None

    def open_file(self, path: Path, assessor: str | None = None, guest: str | None = None) -> None:
        """Open a pack or a campaign.

        A campaign shows the desk alone of an `assessor`, or starts at the desk of a `guest`.
        """
        if self._may_close():
            self._open(path, assessor, Position(make_desk=desk_of(guest) if guest else None))

    def close_file(self) -> None:
        if self._may_close():
            self._show_start()

    def event(self, event: QEvent) -> bool:
        """Hold the interpreter's lock through a whole painting, which calls Python very often.

        Otherwise each of those calls would wait for a busy worker to let go of the lock.
        """
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close():
            event.ignore()
            return
        geometry.save(self)
        self.worker.close()
        self._shut()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        workspace, suffix = self.workspace, paths[0].suffix.lower()
        if not workspace or workspace.desk:
            if suffix in (".campaign", ".pack"):
                self.open_file(paths[0])
            else:
                self._say(_("Only a campaign or a pack can be dropped here."))
        elif any(
            holds_hand_ins(path, are_expected=workspace.current.place is Place.ASSESSORS)
            for path in paths
        ):
            merge(workspace.session, paths)
        elif suffix in (".campaign", ".pack"):
            self.open_file(paths[0])
        else:
            workspace.current.drop(paths)

    def _open(self, path: Path, assessor: str | None, position: Position) -> None:
        self._show_start()
        recent = recent_files()

        def load(progress: Progress) -> DeskSession | Campaign:
            if PACK.matches(path):
                return open_pack(path, recent)
            if assessor:
                return open_campaign_desk(path, lambda own: desk_of(assessor)(own, progress))
            return Campaign(path)

        def show(opened: DeskSession | Campaign) -> None:
            self._path, self._assessor = path, assessor
            remember_file(path)
            self.setWindowTitle(f"{path.name} – Assessor")
            if isinstance(opened, DeskSession):
                desk = DeskView(self, opened)
                desk.reopen_requested.connect(self._reopen)
                self.setCentralWidget(desk)
            else:
                self._show_campaign(opened, position)

        self._start_locked(path, load, show, partial(self._offer_way_out, path))

    def _start_locked(
        self,
        path: Path,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        failed: Callable[[BaseException], object],
    ) -> None:
        """Keep other windows off a file from now until it is shut, or until the work fails."""
        try:
            self._lock = lock(path)
        except RefusedError as error:
            present(self, error)
            return

        def unlock_and_fail(error: BaseException) -> None:
            self._unlock()
            failed(error)

        self.worker.start_modal(self, work, then, unlock_and_fail)

    def _reopen(self) -> None:
        if self._path:
            position = self.workspace.position if self.workspace else Position()
            self._open(self._path, self._assessor, position)
        else:
            self._show_start()

    def _offer_way_out(self, path: Path, error: BaseException) -> None:
        is_campaign = path.suffix.lower() == ".campaign"
        is_gone = isinstance(error, FileNotFoundError) and backups_folder(path).is_dir()
        if is_campaign and (is_gone or isinstance(error, DamagedFileError)):
            self._offer_backups(path, describe(error))
        elif isinstance(error, ReadOnlyError) and not is_campaign:
            offer_copy(self, self.worker, path, self.open_file)
        else:
            present(self, error)

    def _offer_backups(self, path: Path, damage: str = "") -> None:
        def apply(change: Change) -> None:
            if self._may_close():
                self._show_start()
                self._start_locked(path, lambda _progress: change(), finish, fail)

        def finish(summary: str) -> None:
            tell(self, summary)
            self.open_file(path)

        def fail(error: BaseException) -> None:
            present(self, error)
            self.open_file(path)

        offer_backups(self, self.worker, path, apply, damage)

    def _show_campaign(self, campaign: Campaign, position: Position) -> None:
        session = Session(campaign, self)
        session.said.connect(self._say)
        session.reopen_requested.connect(self._reopen)
        session.damaged.connect(partial(self._offer_way_out, campaign.path))
        self.setCentralWidget(Workspace(session, position))

    def _show_start(self) -> None:
        self._shut()
        self.statusBar().clearMessage()
        self.setWindowTitle("Assessor")
        self.setCentralWidget(
            StartScreen(self.open_file, pick=self._pick, create=self._create, demo=self._open_demo)
        )

    def _may_close(self) -> bool:
        content = self.centralWidget()
        return not isinstance(content, Workspace | DeskView) or content.may_close()

    def _shut(self) -> None:
        content = self.centralWidget()
        self.setCentralWidget(QWidget())  # taking it out instead would style all its parts anew
        if isinstance(content, Workspace | DeskView):
            content.shut()
        self._path = self._assessor = None
        self._unlock()

    def _unlock(self) -> None:
        if self._lock:
            self._lock.unlock()
            self._lock = None

    def _create(self) -> None:
        if path := pick_new_file(self, _("New campaign"), "new.campaign", confirm=False):
            self.worker.start_modal(
                self,
                lambda _progress: Campaign.create(path).close(),
                lambda _nothing: self.open_file(path),
            )

    def _pick(self) -> None:
        for path in pick_file(self, _("Open a campaign or a pack…"), "*.campaign *.pack"):
            self.open_file(path)

    def _pick_backups(self) -> None:
        if self.workspace:
            self._offer_backups(self.workspace.session.path)
        else:
            for path in pick_file(self, _("Which campaign's backups?"), "*.campaign"):
                self._offer_backups(path)

    def _save_table(self) -> None:
        if self.workspace:
            self.workspace.save_table()

    def _open_demo(self) -> None:
        self.worker.start_modal(
            self,
            lambda _progress: build_demo(DEFAULT_FOLDER),
            lambda path: self.open_file(path, guest=DEMO_ASSESSOR),
        )

    def _build_menus(self) -> None:
        self.menuBar().clear()
        files = self.menuBar().addMenu(_("File"))
        files.addAction(_("New campaign…"), self._create)
        files.addAction(_("Open a campaign or a pack…"), QKeySequence.StandardKey.Open, self._pick)
        files.addAction(_("Save the table as CSV…"), self._save_table)
        files.addAction(_("Backups…"), self._pick_backups)
        files.addAction(_("Close"), QKeySequence("Ctrl+W"), self.close_file)
        files.addSeparator()
        files.addAction(_("Quit"), QKeySequence("Ctrl+Q"), self.close)
        menus.add_preferences(self, self._switch_language)
        menus.add_help(self)

    def _switch_language(self, code: str) -> None:
        language.choose(code)
        self._build_menus()
        self._reopen()

    def _say(self, text: str) -> None:
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _fit_status_bar(self) -> None:
        """The pages need the room, so the bar shows only while it has something to say."""
        self.statusBar().setVisible(self._lacks_font or bool(self.statusBar().currentMessage()))
