"""Time on a page, counted only while the window is the active one."""

import time

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication


class Stopwatch(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._started = time.monotonic()
        self._paused: float | None = None
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._follow)

    def restart(self) -> None:
        self._started, self._paused = time.monotonic(), None

    def seconds(self) -> float:
        return round((self._paused or time.monotonic()) - self._started, 3)

    def _follow(self, state: Qt.ApplicationState) -> None:
        if state is not Qt.ApplicationState.ApplicationActive:
            self._paused = self._paused or time.monotonic()
        elif self._paused:
            self._started, self._paused = self._started + time.monotonic() - self._paused, None
