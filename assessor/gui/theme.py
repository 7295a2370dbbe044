"""The one theme of every screen, light or dark. Its style sheet is resources/theme/style.qss."""

import sys
from enum import Enum, StrEnum
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from PySide6.QtCore import QObject, QSettings, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from assessor.support.i18n import N_
from assessor.support.resources import RESOURCES

GRID = 8
"""Margins and gaps are multiples of this many pixels."""
MODES = {"": N_("As the system"), "light": N_("Light"), "dark": N_("Dark")}


class Colour(Enum):
    """A colour by its use, with its light and its dark value."""

    WINDOW = "#f4f5f7", "#16191e"
    PANEL = "#ffffff", "#1f232a"
    FILL = "#e9ecf0", "#2d333c"
    BORDER = "#dfe3e8", "#313741"
    OUTLINE = "#c5ccd5", "#48505d"
    TEXT = "#1c2430", "#e6e9ee"
    MUTED = "#5d6877", "#9ba5b3"
    DISABLED = "#9aa3af", "#68717e"
    ACCENT = "#1f5fb8", "#7ab0f8"
    ACCENT_TINT = "#e4edfc", "#22344f"
    SELECTION = "#cfe0fa", "#2b4569"
    ON_ACCENT = "#ffffff", "#0d1b2e"
    TICK = "#1f5fb8", "#3b7bd4"
    GREEN = "#15753f", "#62cf8e"
    GREEN_TINT = "#dff3e6", "#1c3828"
    RED = "#bb3227", "#f58d84"
    RED_TINT = "#fce6e3", "#45241f"
    AMBER = "#8f5800", "#f0bb5c"
    AMBER_TINT = "#fdf0d2", "#3d3118"

    @property
    def now(self) -> QColor:
        """The colour in the current theme. Read it when painting."""
        return QColor(_theme().colours[self])


class Tone(StrEnum):
    """What a label, a chip or a notice means. Always say the same in words or with an icon."""

    PLAIN = "plain"
    MUTED = "muted"
    ACCENT = "accent"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"

    @property
    def colour(self) -> Colour:
        return _TONE_COLOURS[self]


_TONE_COLOURS = {
    Tone.PLAIN: Colour.TEXT,
    Tone.MUTED: Colour.MUTED,
    Tone.ACCENT: Colour.ACCENT,
    Tone.GOOD: Colour.GREEN,
    Tone.WARNING: Colour.AMBER,
    Tone.BAD: Colour.RED,
}
_ROLE = QPalette.ColorRole
_PALETTE = {
    Colour.WINDOW: (_ROLE.Window, _ROLE.AlternateBase),
    Colour.PANEL: (_ROLE.Base, _ROLE.Button, _ROLE.ToolTipBase, _ROLE.Light),
    Colour.FILL: (_ROLE.Midlight,),
    Colour.OUTLINE: (_ROLE.Mid, _ROLE.Dark),
    Colour.TEXT: (_ROLE.WindowText, _ROLE.Text, _ROLE.ButtonText, _ROLE.ToolTipText),
    Colour.MUTED: (_ROLE.PlaceholderText,),
    Colour.ACCENT: (_ROLE.Highlight, _ROLE.Accent, _ROLE.Link, _ROLE.LinkVisited),
    Colour.ON_ACCENT: (_ROLE.HighlightedText,),
}


class _Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        # Icons hold these very objects, so changing them in place recolours every icon.
        self.colours = {colour: QColor(colour.value[0]) for colour in Colour}


@cache
def _theme() -> _Theme:
    return _Theme()


def install() -> None:
    """Give the application its theme, and keep it in step with the system's."""
    QApplication.setStyle("Fusion")
    QGuiApplication.styleHints().colorSchemeChanged.connect(_apply)
    _apply()


def chosen() -> str:
    """Return the key in `MODES` that the user chose."""
    mode = str(QSettings().value("theme", ""))
    return mode if mode in MODES else ""


def choose(mode: str) -> None:
    QSettings().setValue("theme", mode)
    _apply()


def is_dark() -> bool:
    if mode := chosen():
        return mode == "dark"
    return QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark


def changed() -> SignalInstance:
    """Return the signal that follows a switch between light and dark."""
    return _theme().changed


@cache
def icon(name: str, colour: Colour = Colour.TEXT) -> QIcon:
    """Return a Material Design icon, such as "magnify", that follows the theme by itself."""
    colours = _theme().colours
    made: QIcon = _icon_font().icon(
        f"mdi6.{name}",
        color=colours[colour],
        color_disabled=colours[Colour.DISABLED],
        scale_factor=1.14,  # QtAwesome leaves a margin, and these glyphs have their own
    )
    return made


@cache
def _icon_font() -> Any:
    """Load one font. `qtawesome.icon` loads twelve, and on Windows installs them for the user."""
    # Its QtPy would load this module for no use, and the module is under the GPL only.
    sys.modules.setdefault("PySide6.QtDataVisualization", None)  # type: ignore[arg-type]
    import qtawesome

    folder = Path(qtawesome.__file__).with_name("fonts")
    font, names = (next(folder.glob(f"materialdesignicons6-*.{end}")) for end in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font.name, names.name, str(folder)))


def _apply() -> None:
    dark, palette = is_dark(), QPalette()
    for colour, current in _theme().colours.items():
        current.setRgb(QColor(colour.value[dark]).rgb())
        for role in _PALETTE.get(colour, ()):
            palette.setColor(role, current)
    for role in _PALETTE[Colour.TEXT]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, Colour.DISABLED.now)
    folder = RESOURCES / "theme"
    sheet = Template((folder / "style.qss").read_text("utf-8")).substitute(
        {colour.name: colour.now.name() for colour in Colour}, IMAGES=folder.as_posix()
    )
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setPalette(palette)
    application.setStyleSheet(sheet)
    _theme().changed.emit()
