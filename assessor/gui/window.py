"""The one window: the start screen, a campaign's screens, or a desk alone."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QLockFile, QSettings, QSize, Qt
from PySide6.QtGui import (
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QFontDatabase,
    QKeySequence,
)
from PySide6.QtWidgets import QMainWindow, QWidget

from assessor import __version__
from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import assessor_desk
from assessor.demo import DEFAULT_FOLDER, DEMO_ASSESSOR, build_demo
from assessor.gui import language
from assessor.gui.desk.sitting import Sitting, sit_at_campaign, sit_at_pack
from assessor.gui.desk.view import DeskView
from assessor.gui.file_lock import lock
from assessor.gui.jobs import Worker
from assessor.gui.screens.assessors import AssessorsScreen
from assessor.gui.session import Session
from assessor.gui.start import StartScreen, recent_files, remember_file
from assessor.gui.widgets.basics import NOTICE_STYLE, label
from assessor.gui.widgets.dialogs import pick_file, pick_new_file, present, tell
from assessor.gui.workspace import Workspace
from assessor.judging.pack import PACK
from assessor.support.i18n import LANGUAGES, _
from assessor.support.progress import Progress

_USUAL_SIZE, _FRAME_HEIGHT = QSize(1366, 768), 60
_MESSAGE_MS = 12_000
_OPENABLE = (".campaign", ".pack")


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.worker = Worker()
        self._lock: QLockFile | None = None
        self._reopen: Callable[[], None] = self.close_file
        self.resize(_USUAL_SIZE)
        room = self.screen().availableSize()
        if isinstance(saved := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(saved)
        elif (room - _USUAL_SIZE).height() < _FRAME_HEIGHT or room.width() < _USUAL_SIZE.width():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._build_menus()
        self.statusBar().messageChanged.connect(self._fit_status_bar)
        self._lacks_font = not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
        if self._lacks_font:
            warning = _(
                "No Chinese font is installed, so Chinese would show as boxes. On Debian or "
                "Ubuntu, run:"
            )
            self.statusBar().addPermanentWidget(
                label(f"{warning} sudo apt install fonts-wqy-microhei", style=NOTICE_STYLE)
            )
        self._fit_status_bar()
        self.close_file()

    def open_file(self, path: Path, assessor: str | None = None, guest: str | None = None) -> None:
        """With `assessor`, or on a pack, the desk alone. With `guest`, a campaign at their desk."""
        self.close_file()
        try:
            held, is_pack = lock(path), PACK.matches(path)
        except Exception as error:
            present(self, error)
            return

        recent = recent_files()

        def load(progress: Progress) -> Sitting | Campaign:
            if is_pack:
                return sit_at_pack(path, recent)
            if assessor:
                return sit_at_campaign(
                    path, lambda campaign: assessor_desk(campaign, assessor, progress)
                )
            return Campaign(path)

        def show(opened: Sitting | Campaign) -> None:
            self._lock, self._reopen = held, partial(self.open_file, path, assessor, guest)
            remember_file(path)
            self.setWindowTitle(f"{path.name} – Assessor")
            self._show_desk(opened) if isinstance(opened, Sitting) else self._show_campaign(
                opened, guest
            )

        self.worker.start_modal(self, load, show, failed=held.unlock)

    def close_file(self) -> None:
        self._shut()
        self._reopen = self.close_file
        self.setWindowTitle("Assessor")
        actions = {
            _("New campaign…"): self._create,
            _("Open a campaign or a pack…"): self._pick,
            _("Try the demo"): self._open_demo,
        }
        self.setCentralWidget(StartScreen(dict(actions), self.open_file))

    def closeEvent(self, event: QCloseEvent) -> None:
        QSettings().setValue("geometry", self.saveGeometry())
        self.worker.close()
        self._shut()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        content = self.centralWidget()
        screen = content.current if isinstance(content, Workspace) else None
        is_merge = isinstance(screen, AssessorsScreen) and paths[0].suffix == ".pack"
        if screen and (is_merge or paths[0].suffix.lower() not in _OPENABLE):
            screen.drop(paths)
        elif paths[0].suffix.lower() in _OPENABLE:
            self.open_file(paths[0])

    def _show_campaign(self, campaign: Campaign, guest: str | None) -> None:
        session = Session(campaign, self)
        session.said.connect(lambda text: self.statusBar().showMessage(text, _MESSAGE_MS))
        self.setCentralWidget(Workspace(session, guest))

    def _show_desk(self, sitting: Sitting) -> None:
        desk = DeskView(sitting)
        self.setCentralWidget(desk)
        if desk.pack_bar:
            desk.pack_bar.offer(sitting.left_behind)
            desk.pack_bar.carried_over.connect(self._reopen)

    def _shut(self) -> None:
        content: QWidget | None = self.takeCentralWidget()
        if isinstance(content, Workspace | DeskView):
            content.shut()
        elif content:
            content.deleteLater()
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
        files.addAction(_("Close"), QKeySequence("Ctrl+W"), self.close_file)
        files.addSeparator()
        files.addAction(_("Quit"), QKeySequence("Ctrl+Q"), self.close)
        languages, choices = self.menuBar().addMenu("Language / 语言"), QActionGroup(self)
        for code, name in {"": _("As the system"), **LANGUAGES}.items():
            action = languages.addAction(name, partial(self._switch_language, code))
            action.setCheckable(True)
            action.setChecked(code == language.chosen())
            choices.addAction(action)
        about = f"Assessor {__version__}\n" + _(
            "On the judging desk, F1 lists the keys. Every answer is stored at once, so there is "
            "nothing to save."
        )
        self.menuBar().addMenu(_("Help")).addAction(_("About"), lambda: tell(self, about))

    def _switch_language(self, code: str) -> None:
        language.choose(code)
        self._build_menus()
        self._reopen()

    def _fit_status_bar(self) -> None:
        """The pages need the room, so it shows only while it has something to say."""
        self.statusBar().setVisible(self._lacks_font or bool(self.statusBar().currentMessage()))
