from contextlib import closing

import pytest
from PySide6.QtCore import QEvent, QSettings

from assessor.gui import theme
from assessor.gui.application import prepare
from assessor.gui.viewer import web_view
from assessor.gui.window import Window
from assessor.judging import presses
from assessor.support.i18n import use_language
from tests.gui.user import User
from tests.gui.viewing import Viewer

prepare()


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.install()


@pytest.fixture(autouse=True)
def private_window_settings(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)


@pytest.fixture(autouse=True)
def patient_viewer(monkeypatch):
    """On a slow or busy machine, a sound page must not give way to its text."""
    monkeypatch.setattr(web_view, "LOAD_TIMEOUT_MS", 50_000)


@pytest.fixture
def user(qtbot, qapp, monkeypatch):
    """Someone at a window, who answers without the pause that the desk's own tests check."""
    monkeypatch.setattr(presses, "SECONDS_TO_SEE", 0)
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
    assert not [message for message in person.messages if "unexpected" in message]


@pytest.fixture
def viewer(qapp, campaign):
    with closing(Viewer(campaign)) as made:
        yield made
