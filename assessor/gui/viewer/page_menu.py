"""The menu of other ways to see a page, and the keys that do the same."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from assessor.gui.viewer.card import Mode
from assessor.pages.decoding import choices_for
from assessor.support.i18n import N_, _

if TYPE_CHECKING:
    from assessor.gui.viewer.pane import Pane

_MODES = {
    Mode.UNTOUCHED: (N_("Untouched layout"), "Ctrl+R"),
    Mode.TEXT: (N_("Text"), "Ctrl+T"),
    Mode.SOURCE: (N_("Source"), "Ctrl+U"),
}
_ENCODING_NAMES = {
    "gb18030": "GBK",
    "big5hkscs": "Big5",
    "cp932": "Shift_JIS",
    "euc_jis_2004": "EUC-JP",
    "iso2022_jp_2": "ISO-2022-JP",
    "cp949": "EUC-KR",
}


def fill_menu(menu: QMenu, pane: "Pane") -> None:
    menu.clear()
    for mode, (name, keys) in _MODES.items():
        _add(menu, f"{_(name)}\t{keys}", partial(pane.toggle_mode, mode), pane.mode is mode)
    if content := pane.content:
        encodings = menu.addMenu(_("Encoding"))
        _add(encodings, f"{_('Try the next')}\tCtrl+E", pane.next_encoding)
        encodings.addSeparator()
        for codec in choices_for(content.language):
            name = _ENCODING_NAMES.get(codec, codec.upper().replace("CP", "Windows-"))
            _add(encodings, name, partial(pane.set_encoding, codec), codec == pane.encoding)
        menu.addSeparator()
        if pane.page_above:
            _add(menu, f"{_('Go up')}\tAlt+↑", pane.go_up)
        address = content.page.url or content.page.id
        _add(menu, _("Copy the address"), partial(QApplication.clipboard().setText, address))


def bind_keys(owner: QWidget, *panes: "Pane") -> None:
    """Make the menu's keys work within `owner`. The desk handles its keys itself."""

    def bind(keys: str, action: Callable[["Pane"], object], in_all: bool = False) -> None:
        def act() -> None:
            chosen = [pane for pane in panes if in_all or pane.underMouse()]
            for pane in chosen or panes[:1]:
                action(pane)

        shortcut = QShortcut(QKeySequence(keys), owner)
        shortcut.activated.connect(act)

    for mode, (_name, keys) in _MODES.items():
        bind(keys, methodcaller("toggle_mode", mode), in_all=True)
    bind("Ctrl+E", methodcaller("next_encoding"))
    bind("Ctrl+F", methodcaller("find_text"))
    bind("F3", methodcaller("jump", 1))
    bind("Shift+F3", methodcaller("jump", -1))
    bind("Alt+Up", methodcaller("go_up"))


def _add(
    menu: QMenu, text: str, action: Callable[[], object], is_checked: bool | None = None
) -> None:
    item = menu.addAction(text)
    item.setCheckable(is_checked is not None)
    item.setChecked(bool(is_checked))
    item.triggered.connect(lambda: action())
