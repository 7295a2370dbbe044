"""The program, with a pair of hands that judges one page and quits. `trial.py` runs it."""

import sys
import time
from itertools import cycle
from pathlib import Path

from assessor import Pack
from assessor.cli import main
from assessor.gui.launch import configure_qt

configure_qt()

from PySide6.QtCore import QEvent, QSettings, Qt, QTimer  # noqa: E402
from PySide6.QtGui import QKeyEvent  # noqa: E402
from PySide6.QtWebEngineWidgets import QWebEngineView  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from assessor.gui import application  # noqa: E402

STICK = Path(sys.executable).parent
_MS_BETWEEN_KEYS = 1200


class JudgedWindow(application.Window):
    def __init__(self) -> None:
        super().__init__()
        self._keys = cycle([Qt.Key.Key_Return, Qt.Key.Key_0])
        self._texts: list[str] = []
        QTimer(self, interval=_MS_BETWEEN_KEYS, timeout=self._act).start()

    def _act(self) -> None:
        with Pack(next(STICK.glob("*.pack"))) as pack:
            if pack.answers_not_handed_in and any(self._texts):
                QApplication.exit()
                return
        for view in self.findChildren(QWebEngineView):
            view.page().toPlainText(self._texts.append)
        key = next(self._keys)
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier)
            event.setTimestamp(int(1000 * time.monotonic()))
            QApplication.sendEvent(self.windowHandle(), event)


QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.home()))
application.Window = JudgedWindow
main()
