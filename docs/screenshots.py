"""Regenerates the guides' images from the demo campaign: python -m docs.screenshots."""

import os
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import ImageQt
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from assessor.demo import DEMO_ASSESSOR, build_demo
from assessor.gui.launch import configure_qt

IMAGES = Path(__file__).parent / "images"
GUIDE_SCENES = {
    "en": ("desk", "offer", "navigation", "pools", "audit", "ruling", "results"),
    "zh_CN": ("desk", "offer"),
}
_SUFFIXES = {"en": "", "zh_CN": "-zh"}
_SIZE = (1366, 768)
_PAINT_MS = 400
_PATH_COLUMN = 3


def desk_scenes(user) -> Iterator[str]:
    yield "desk"
    user.press("F1")
    yield "keys"
    user.press("Esc", "]")
    yield "preview"
    user.press("Esc", "1")
    yield "offer"
    user.press("Ctrl+Z")
    while not user.desk.flow.place.binder.sheet.target:
        user.press("Ctrl+Right")
    yield "navigation"


def campaign_scenes(user) -> Iterator[str]:
    from assessor.gui.widgets.tables import TableView
    from assessor.gui.workspace import SCREENS

    for kind in SCREENS:
        user.go_to(kind.title)
        name = kind.title.lower()
        if name == "collection":
            user.screen.findChild(TableView).view.hideColumn(_PATH_COLUMN)
        if name == "pools":  # the demo is pooled already, so only a deeper round adds pages
            user.screen.amount.setValue(20)
        yield name
        if tabs := getattr(user.screen, "tabs", None):
            for number in range(1, tabs.count()):
                tabs.setCurrentIndex(number)
                yield f"{name}-{number + 1}"
    user.go_to("Audit")
    user.screen.ask_lead = lambda: "lead"
    user.screen.rule_on(None)
    yield "ruling"


def scenes(user, demo: Path) -> Iterator[str]:
    """Takes the window to each screen in turn, and gives its name."""
    yield "start"
    user.open(demo, guest=DEMO_ASSESSOR)
    yield from desk_scenes(user)
    yield from campaign_scenes(user)


def use_theme(theme: str) -> None:
    """A bare display has no colour schemes, so a palette stands in for the dark one."""
    scheme = Qt.ColorScheme.Dark if theme == "dark" else Qt.ColorScheme.Light
    QApplication.styleHints().setColorScheme(scheme)
    palette = QPalette()
    if theme == "dark" and QApplication.styleHints().colorScheme() != scheme:
        palette = QPalette(QColor("#3c3c3c"), QColor("#323232"))
        for role, colour in (
            (QPalette.ColorRole.Base, "#242424"),
            (QPalette.ColorRole.AlternateBase, "#2b2b2b"),
            (QPalette.ColorRole.PlaceholderText, "#909090"),
            (QPalette.ColorRole.Highlight, "#308cc6"),
        ):
            palette.setColor(role, QColor(colour))
    QApplication.setPalette(palette)


def photograph(code: str, theme: str, paths: dict[str, Path] | Path) -> None:
    """Saves the scenes named in `paths`, or all of them if it is a folder."""
    from assessor.gui import language
    from assessor.gui.window import Window
    from tests.gui.user import User, pause

    with TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        language.choose(code)
        use_theme(theme)
        user = User(Window())
        user.window.setFixedSize(*_SIZE)
        user.window.showNormal()
        user.window.resize(1366, 768)
        for name in scenes(user, build_demo(Path(folder))):
            pause(_PAINT_MS)
            user.wait()
            path = (
                paths / f"{code}-{theme}-{name}.png" if isinstance(paths, Path) else paths.get(name)
            )
            if path:
                pause(_PAINT_MS)
                image = ImageQt.fromqpixmap(user.window.grab()).convert("RGB")
                path.parent.mkdir(parents=True, exist_ok=True)
                image.quantize(kmeans=1).save(path, optimize=True)
        user.window.close()


@click.command()
@click.option(
    "--all",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Instead write every screen here, in English and Chinese, light and dark.",
)
def main(folder: Path | None) -> None:
    """Regenerate docs/images from the demo campaign."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    configure_qt()
    from assessor.gui.application import make_application

    _application = make_application()
    if folder:
        for code, theme in product(GUIDE_SCENES, ("light", "dark")):
            photograph(code, theme, folder)
    else:
        for code, names in GUIDE_SCENES.items():
            paths = {name: IMAGES / f"{name}{_SUFFIXES[code]}.png" for name in names}
            photograph(code, "light", paths)
    os._exit(0)  # spares the web engine's teardown


if __name__ == "__main__":
    main()
