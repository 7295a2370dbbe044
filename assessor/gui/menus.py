"""The window's View and Help menus, which are the same whatever is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from assessor import __version__
from assessor.gui import language, theme
from assessor.gui.widgets.dialogs import tell
from assessor.support.i18n import LANGUAGES, _


def add_preferences(window: QMainWindow, switch_language: Callable[[str], object]) -> None:
    modes = {mode: _(name) for mode, name in theme.MODES.items()}
    _fill(window.menuBar().addMenu(_("View")), modes, theme.chosen(), theme.choose)
    languages = {"": _("As the system"), **LANGUAGES}
    # Its title must be found by someone who cannot read the current language.
    menu = window.menuBar().addMenu("Language / 语言")
    _fill(menu, languages, language.chosen(), switch_language)


def add_help(window: QMainWindow) -> None:
    about = f"Assessor {__version__}\n" + _(
        "On the judging desk, F1 lists the keys. Every answer is stored at once, so there is "
        "nothing to save."
    )
    window.menuBar().addMenu(_("Help")).addAction(_("About"), lambda: tell(window, about))


def _fill(menu: QMenu, names: dict[str, str], chosen: str, choose: Callable[[str], object]) -> None:
    group = QActionGroup(menu)
    for key, name in names.items():
        action = menu.addAction(name, partial(choose, key))
        action.setCheckable(True)
        action.setChecked(key == chosen)
        group.addAction(action)
