"""The desk's keys, and the overlay that lists them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from assessor.gui.widgets.basics import label
from assessor.support.i18n import N_, _


class Key(NamedTuple):
    name: str
    sequences: tuple[str, ...]
    help: str
    repeats: bool = False


# An input method may swallow letters, so each answer also has a digit.
KEYS = {
    N_("Judging"): (
        Key("yes", ("1", "Y"), N_("Yes")),
        Key("no", ("0", "N"), N_("No")),
        Key("off_topic", ("7",), N_("No: off topic")),
        Key("not_credible", ("8",), N_("No: not credible")),
        Key("part", ("9",), N_("No: part of a larger site")),
        Key("later", ("2", "L"), N_("Later")),
        Key("cannot_view", ("3", "X"), N_("Cannot view; for a lead, unjudgeable")),
        Key("accept", ("Return", "Enter"), N_("Accept the offer below the page")),
        Key("offer_list", ("F6",), N_("Go to the offer's list, where Space unticks")),
        Key("reject_site", ("Ctrl+R",), N_("Reject the rest of the site")),
        Key("nominate", ("Ctrl+Return", "Ctrl+Enter"), N_("Nominate the linked page")),
        Key("note", ("Ctrl+N",), N_("Write a note")),
        Key("undo", ("Ctrl+Z",), N_("Undo")),
        Key("redo", ("Ctrl+Y", "Ctrl+Shift+Z"), N_("Redo")),
    ),
    N_("Moving"): (
        Key("next", ("Ctrl+Down", "J"), N_("Next page in the list"), True),
        Key("previous", ("Ctrl+Up", "K"), N_("Previous page in the list"), True),
        Key("next_topic", ("Ctrl+Right",), N_("Next topic")),
        Key("previous_topic", ("Ctrl+Left",), N_("Previous topic")),
        Key("next_open", ("Ctrl+G",), N_("Next open page")),
        Key("filter", ("Ctrl+L",), N_("Next filter")),
        Key("next_link", ("]", "Alt+Down"), N_("Preview the next link"), True),
        Key("previous_link", ("[", "Alt+Up"), N_("Preview the previous link"), True),
        Key("back", ("Alt+Left",), N_("Back")),
        Key("forward", ("Alt+Right",), N_("Forward")),
        Key("escape", ("Esc",), N_("Back to the page being judged")),
        Key("names", ("Ctrl+I",), N_("For a lead: show or hide names")),
        Key("hand_in", ("Ctrl+S",), N_("In a pack: write the hand-in")),
        Key("help", ("F1", "?"), N_("Show or hide these keys")),
    ),
    N_("Reading"): (
        Key("page_down", ("Space", "PgDown"), N_("Scroll down"), True),
        Key("page_up", ("Shift+Space", "PgUp"), N_("Scroll up"), True),
        Key("next_hit", (".", "F3"), N_("Next marked word"), True),
        Key("previous_hit", (",", "Shift+F3"), N_("Previous marked word"), True),
        Key("words", ("Ctrl+K",), N_("Add words to mark")),
        Key("find", ("Ctrl+F",), N_("Find")),
        Key("text", ("Ctrl+T",), N_("Text view")),
        Key("source", ("Ctrl+U",), N_("Source view")),
        Key("encoding", ("Ctrl+E",), N_("Next encoding")),
        Key("zoom_in", ("Ctrl+=", "Ctrl++"), N_("Zoom in"), True),
        Key("zoom_out", ("Ctrl+-",), N_("Zoom out"), True),
        Key("zoom_reset", ("Ctrl+0",), N_("Normal size")),
    ),
}


def bind(desk: QWidget, actions: Mapping[str, Callable[[], object]]) -> dict[str, QShortcut]:
    shortcuts = {}
    for key in (key for group in KEYS.values() for key in group):
        shortcut = shortcuts[key.name] = QShortcut(desk)
        shortcut.setKeys([QKeySequence(sequence) for sequence in key.sequences])
        shortcut.setAutoRepeat(key.repeats)
        shortcut.activated.connect(actions[key.name])
    return shortcuts


class HelpOverlay(QFrame):
    def __init__(self, desk: QWidget) -> None:
        super().__init__(desk, frameShape=QFrame.Shape.Box, lineWidth=2)
        self.setAutoFillBackground(True)
        self._desk = desk
        grid = QGridLayout(self)
        grid.setContentsMargins(24, 18, 24, 18)
        grid.setHorizontalSpacing(14)
        for position, (title, keys) in enumerate(KEYS.items()):
            grid.addWidget(label(_(title), scale=1.2), 0, 2 * position, 1, 2)
            for line, key in enumerate(keys, 1):
                spelled = dict.fromkeys(
                    s.replace("Return", "Enter") for s in key.sequences if s != "Ctrl++"
                )
                names = (
                    QKeySequence(s).toString(QKeySequence.SequenceFormat.NativeText)
                    for s in spelled
                )
                grid.addWidget(
                    label("  ".join(names), scale=1),
                    line,
                    2 * position,
                    Qt.AlignmentFlag.AlignRight,
                )
                grid.addWidget(label(_(key.help)), line, 2 * position + 1)
        self.hide()

    def toggle(self) -> None:
        self.adjustSize()
        self.move(self._desk.rect().center() - self.rect().center())
        self.setVisible(self.isHidden())
        self.raise_()
