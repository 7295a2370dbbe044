"""The desk's keys, and the dialog that lists them. The answers' keys come with each question."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from assessor.gui.theme import GRID
from assessor.gui.widgets.basics import STRETCH, button, column, label, row
from assessor.gui.widgets.surfaces import scrolling
from assessor.judging.choices import Key
from assessor.support.i18n import N_, _


class Command(NamedTuple):
    name: str
    keys: tuple[str, ...]
    help: str
    repeats: bool = False


ANSWER_KEYS: dict[str, str] = {
    **{digit: digit for digit in "0123456789"},
    **{key.value: key for key in Key},
    "-": Key.LATER,
    "*": Key.CANNOT_VIEW,
    "Backspace": Key.REJECT,
}
_ANSWER_HELP = (
    ("0 … 9", N_("Give the answer that shows this digit")),
    ("+", N_("Yes, with the marked pages beneath")),
    ("F2  -", N_("Later")),
    ("F4  *", N_("Cannot view; for a lead, unjudgeable")),
    ("Del", N_("No to the whole site, or to the selection")),
    ("Ctrl+P", N_("The selection is part of a key resource")),
    ("=", N_("In an offer: a copy, or a part")),
    ("Ctrl+Enter", N_("Nominate the linked page")),
    ("Esc", N_("Back to the page being judged")),
)
COMMANDS = {
    N_("Judging"): (
        Command("note", ("Ctrl+N",), N_("Write a note")),
        Command("undo", ("Ctrl+Z",), N_("Undo")),
        Command("redo", ("Ctrl+Y", "Ctrl+Shift+Z"), N_("Redo")),
        Command("hand_in", ("Ctrl+S",), N_("In a pack: write the hand-in")),
        Command("carry_over", ("Ctrl+B",), N_("Carry answers over from another pack")),
        Command("names", ("Ctrl+I",), N_("For a lead: show or hide names")),
    ),
    N_("Moving"): (
        Command("next", ("Ctrl+Down",), N_("Next page in the list"), True),
        Command("previous", ("Ctrl+Up",), N_("Previous page in the list"), True),
        Command("select_next", ("Shift+Down",), N_("Select downwards"), True),
        Command("select_previous", ("Shift+Up",), N_("Select upwards"), True),
        Command("next_open", ("Ctrl+G",), N_("Next open page")),
        Command("next_topic", ("Ctrl+Right",), N_("Next topic")),
        Command("previous_topic", ("Ctrl+Left",), N_("Previous topic")),
        Command("filter", ("Ctrl+L",), N_("Next filter")),
        Command("review", ("Ctrl+J",), N_("Review the topic's yeses")),
        Command("side", ("F6",), N_("Links, whole site or instructions")),
        Command("next_link", ("]",), N_("Preview the next link"), True),
        Command("previous_link", ("[",), N_("Preview the previous link"), True),
        Command("go_up", ("Alt+Up",), N_("Preview the page above")),
        Command("back", ("Alt+Left",), N_("Back")),
        Command("forward", ("Alt+Right",), N_("Forward")),
    ),
    N_("Reading"): (
        Command("page_down", ("Space", "PgDown"), N_("Scroll down"), True),
        Command("page_up", ("Shift+Space", "PgUp"), N_("Scroll up"), True),
        Command("down", ("Down",), N_("Scroll down a little"), True),
        Command("up", ("Up",), N_("Scroll up a little"), True),
        Command("next_hit", (".", "F3"), N_("Next marked word"), True),
        Command("previous_hit", (",", "Shift+F3"), N_("Previous marked word"), True),
        Command("next_difference", ("Ctrl+D",), N_("Next difference from the target"), True),
        Command("find", ("Ctrl+F",), N_("Find")),
        Command("words", ("Ctrl+K",), N_("Add words to mark")),
        Command("untouched", ("Ctrl+R",), N_("The page as it was crawled")),
        Command("text", ("Ctrl+T",), N_("Text view")),
        Command("source", ("Ctrl+U",), N_("Source view")),
        Command("encoding", ("Ctrl+E",), N_("Next encoding")),
        Command("zoom_in", ("Ctrl+=", "Ctrl++"), N_("Zoom in"), True),
        Command("zoom_out", ("Ctrl+-",), N_("Zoom out"), True),
        Command("zoom_reset", ("Ctrl+0",), N_("Normal size")),
        Command("help", ("F1", "?"), N_("Show these keys")),
    ),
}
COMMAND_KEYS = {key: each for group in COMMANDS.values() for each in group for key in each.keys}
_ARROWS = {"Down": "↓", "Up": "↑", "Left": "←", "Right": "→"}


def show_keys(desk: QWidget) -> None:
    grid = QGridLayout()
    grid.setVerticalSpacing(GRID // 2)
    for position, (title, commands) in enumerate(COMMANDS.items()):
        lines = [("  ".join(map(_spelled, each.keys)), each.help) for each in commands]
        grid.addWidget(label(_(title), scale=1.2), 0, 2 * position, 1, 2)
        for line, (keys, text) in enumerate([*(() if position else _ANSWER_HELP), *lines], 1):
            grid.addWidget(label(keys, scale=1), line, 2 * position, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(label(_(text)), line, 2 * position + 1)
    dialog = QDialog(desk)
    dialog.setWindowTitle(_("Keys"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    closer = button(_("Close"), dialog.accept, primary=True)
    closer.setDefault(True)
    dialog.setLayout(column(scrolling(grid), row(STRETCH, closer), margin=GRID))
    dialog.resize(grid.sizeHint().grownBy(grid.contentsMargins() * 4).boundedTo(desk.size()))
    dialog.open()


def _spelled(key: str) -> str:
    modifier, plus, name = key.rpartition("+")
    return modifier + plus + _ARROWS.get(name, name)
