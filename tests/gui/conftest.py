import pytest
from PySide6.QtCore import QEvent, QSettings

from assessor.gui.application import prepare
from assessor.gui.window import Window
from assessor.support.i18n import use_language
from tests.gui.user import User

prepare()


@pytest.fixture
def user(qtbot, qapp, monkeypatch, tmp_path):
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings")
    )
    window = Window()
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    person = User(window, monkeypatch)
    yield person
    window.close()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    use_language("en")
    assert not any("unexpected" in message for message in person.messages)
