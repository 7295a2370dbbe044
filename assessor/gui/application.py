"""The Qt application around the window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QSettings, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from assessor.gui import language, theme
from assessor.gui.stick import open_own_pack
from assessor.gui.viewer.engine import register_scheme
from assessor.gui.widgets.dialogs import present
from assessor.gui.window import Window
from assessor.support.portable import own_folder
from assessor.support.resources import RESOURCES

_THREAD_TURN_SECONDS = 0.001  # at Python's usual 5 ms, a busy worker makes the window stutter


def prepare() -> None:
    """Set what Qt must know before the application exists."""
    register_scheme()
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    QCoreApplication.setOrganizationName("assessor")
    QCoreApplication.setApplicationName("assessor")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    gc.set_threshold(10_000, 3, 1000)  # a collection stops every thread, so keep each one small
    sys.setswitchinterval(_THREAD_TURN_SECONDS)


class _Application(QApplication):
    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # how macOS passes on a double click
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def make_application() -> _Application:
    prepare()
    application = _Application(sys.argv[:1])
    theme.install()
    application.setDesktopFileName("assessor")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    language.apply()
    gc.freeze()  # a full collection would otherwise walk all of Qt, and stall the window
    return application


def run(path: Path | None, assessor: str | None, guest: str | None) -> None:
    application = make_application()
    window = Window()
    sys.excepthook = lambda _kind, error, _trace: present(window, error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every answer is on disk already
    application.file_opened.connect(window.open_file)
    window.show()
    window.activateWindow()
    if path:
        window.open_file(path, assessor, guest)
    elif stick := own_folder():
        open_own_pack(window, window.worker, stick, window.open_file)
    application.exec()
    # The engine's pages must go before its profile does.
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
