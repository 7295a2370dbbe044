"""Regenerates the guides' images from the demo campaign: python -m docs.screenshots.

It needs the font Noto Sans CJK, which Debian has in fonts-noto-cjk.
"""

import os
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import ImageQt
from PySide6.QtCore import QSettings
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

from assessor import Campaign
from assessor.demo import DEMO_ASSESSOR, build_demo
from assessor.gui.launch import configure_qt
from assessor.judging.desk import DeskPage
from assessor.tasks.files import presets

IMAGES = Path(__file__).parent / "images"
GUIDE_SCENES = {
    "en": (
        "desk",
        "offer",
        "navigation",
        "overview",
        "task",
        "pools",
        "audit-3",
        "ruling",
        "compare",
        "results",
    ),
    "zh_CN": ("desk", "offer", "navigation", "overview"),
}
_SUFFIXES = {"en": "", "zh_CN": "-zh"}
_FONT = "Noto Sans CJK SC"
_SIZE = (1366, 768)
_PAINT_MS, _LOOK_MS = 400, 600
_VENDOR = "http://www.xinghuo-linux.test/"
_NAMED_PAGE_TOPIC = "102"
_PATH_COLUMN = 3
_PAGES_DONE = {"sample-a": 9, "sample-b": 3}


def desk_scenes(user) -> Iterator[str]:
    from tests.gui.user import pause

    def answer(key: str) -> None:
        pause(_LOOK_MS)
        user.press(key)

    yield "card"
    user.press("Ctrl+Right")  # past the practice topic
    answer("Return")
    while user.doc != _VENDOR:
        user.press("Ctrl+Down")
    yield "desk"
    user.press("]")
    yield "preview"
    user.press("Esc")
    answer("1")
    yield "offer"
    user.press("Ctrl+Z")


def navigation_scenes(user) -> Iterator[str]:
    from tests.gui.user import pause

    while user.desk.flow.route.topic.topic.id != _NAMED_PAGE_TOPIC:
        user.press("Ctrl+Right")
    pause(_LOOK_MS)
    user.press("Return")
    yield "navigation"


def begin_work(demo: Path) -> None:
    """Assign the open pages, and answer a few, so that the Overview has progress to show."""
    with Campaign(demo) as campaign:
        campaign.assignments.deal(list(_PAGES_DONE))
        for name, count in _PAGES_DONE.items():
            desk = campaign.judgments.desk(name)
            topic = next(each for each in desk.topics if each.topic.key == ("td", "1"))
            for item in topic.items[:count]:
                desk.answer(DeskPage(topic, item), int(item.doc == _VENDOR))


def campaign_scenes(user) -> Iterator[str]:
    from assessor.gui.actions.ruling import rule_on
    from assessor.gui.places import Place
    from tests.gui.user import pause

    for place in Place:
        name = place.name.lower()
        user.go_to(name)
        if place is Place.COLLECTION:
            user.screen.files.view.hideColumn(_PATH_COLUMN)
        if place is Place.POOLS:  # the demo is pooled already, so only a deeper round adds pages
            user.screen.amount.setValue(20)
        yield name
        if tabs := getattr(user.screen, "tabs", None):
            for number in range(1, tabs.count()):
                tabs.setCurrentIndex(number)
                yield f"{name}-{number + 1}"
    session = user.window.workspace.session
    session.lead = "sample-lead"
    rule_on(session)
    user.wait()
    pause(_LOOK_MS)
    next(user.pages())
    yield "ruling"


def dialog_scenes(user, demo: Path) -> Iterator[str]:
    from assessor.gui.actions.comparing import ComparisonForm
    from assessor.gui.actions.task_form import TaskForm
    from assessor.gui.viewer.reader import Reader

    with Campaign(demo) as campaign:
        for doc in (_VENDOR, f"{_VENDOR}chanpin/"):
            state = campaign.judgments.state("td", "1")
            campaign.judgments.record_ruling(state, doc, 1, "sample-lead", "")
        pairs, reader = dict.fromkeys(campaign.comparisons.open("td")), Reader(campaign.collection)
        session = user.window.workspace.session
        for name, form in (
            ("task", TaskForm(user.window, presets()["graded"])),
            ("compare", ComparisonForm(session, reader, pairs, {"1": "linux"})),
        ):
            form.open()
            yield name
            form.reject()
        reader.close()


def scenes(user, demo: Path) -> Iterator[str]:
    """Take the window to each scene in turn, and yield its name."""
    yield "start"
    user.open(demo, guest=DEMO_ASSESSOR)
    yield from desk_scenes(user)
    user.open(demo, guest=DEMO_ASSESSOR)
    yield from navigation_scenes(user)
    begin_work(demo)
    user.open(demo)
    yield from campaign_scenes(user)
    user.open(demo)
    yield from dialog_scenes(user, demo)


def photograph(code: str, mode: str, paths: dict[str, Path] | Path) -> None:
    """Save the scenes named in `paths`, or all of them if it is a folder."""
    from assessor.gui import language, theme
    from assessor.gui.window import Window
    from tests.gui.user import User, pause

    with TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        language.choose(code)
        theme.choose(mode)
        user = User(Window())
        user.window.showNormal()
        pause(_PAINT_MS)
        user.window.setFixedSize(*_SIZE)
        for name in scenes(user, build_demo(Path(folder))):
            pause(_PAINT_MS)
            user.wait()
            path = (
                paths / f"{code}-{mode}-{name}.png" if isinstance(paths, Path) else paths.get(name)
            )
            if path:
                pause(_PAINT_MS)
                shown = QApplication.activeModalWidget() or user.window
                image = ImageQt.fromqpixmap(shown.grab()).convert("RGB")
                path.parent.mkdir(parents=True, exist_ok=True)
                image.save(path, optimize=True)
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

    application = make_application()
    if not QFontDatabase.hasFamily(_FONT):
        raise click.ClickException(f"Install the font {_FONT} first.")
    application.setFont(QFont(_FONT, application.font().pointSize()))
    if folder:
        for code, mode in product(GUIDE_SCENES, ("light", "dark")):
            photograph(code, mode, folder)
    else:
        for code, names in GUIDE_SCENES.items():
            paths = {
                name: IMAGES / f"{name.partition('-')[0]}{_SUFFIXES[code]}.png" for name in names
            }
            photograph(code, "light", paths)
    os._exit(0)  # spares the web engine's teardown


if __name__ == "__main__":
    main()
