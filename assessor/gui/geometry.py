"""The window's size and position, which are kept from one start to the next."""

from PySide6.QtCore import QByteArray, QRect, QSettings, QSize, Qt
from PySide6.QtWidgets import QWidget

_USUAL_SIZE, _SMALLEST_SIZE, _FRAME = QSize(1366, 768), QSize(640, 320), QSize(0, 60)


def save(window: QWidget) -> None:
    QSettings().setValue("geometry", window.saveGeometry())


def restore(window: QWidget) -> None:
    """Take the size of last time. The screen may have shrunk since, by a change of scale."""
    window.setMinimumSize(_SMALLEST_SIZE)
    window.resize(_USUAL_SIZE)
    if isinstance(saved := QSettings().value("geometry"), QByteArray):
        window.restoreGeometry(saved)
    room = window.screen().availableGeometry()
    fitting = window.size().boundedTo(room.size() - _FRAME)
    if fitting != window.size():
        window.setGeometry(QRect(room.topLeft(), fitting).translated(0, _FRAME.height() // 2))
        window.setWindowState(Qt.WindowState.WindowMaximized)
