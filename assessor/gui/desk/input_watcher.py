"""Keys and clicks as they reach the window, with the time at which they really happened."""

import time
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QInputEvent, QKeyEvent, QKeySequence, QMouseEvent

from assessor.judging.presses import Press

_EVENTS_REMEMBERED = 32
_REPEAT_GAP_MS = 20


class _EventClock:
    """It turns the window system's time stamps into `time.monotonic`.

    The event that reached us soonest tells best how far apart the two clocks are.
    """

    def __init__(self) -> None:
        self._lags: deque[float] = deque(maxlen=_EVENTS_REMEMBERED)

    def time_of(self, event: QInputEvent) -> float:
        stamp = event.timestamp() / 1000
        self._lags.append(time.monotonic() - stamp)
        return stamp + min(self._lags)


class InputWatcher(QObject):
    """Install it on a `QWindow`, where it sees every key before the focused widget does."""

    def __init__(self, parent: QObject, handle_key: Callable[[str, Press], bool]) -> None:
        """`handle_key` is given a name such as "Ctrl+Z", and tells whether it used the key."""
        super().__init__(parent)
        self._handle_key = handle_key
        self._key_clock, self._mouse_clock = _EventClock(), _EventClock()
        self._released_at: dict[int, int] = {}
        self._click: Press | None = None

    def take_click(self) -> Press:
        """Return the mouse press behind a button's signal."""
        click, self._click = self._click, None
        return click or Press(time.monotonic())

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return self._filter_key(event)
        if isinstance(event, QMouseEvent):
            at = self._mouse_clock.time_of(event)
            if event.isBeginEvent() or event.type() is QEvent.Type.MouseButtonDblClick:
                self._click = Press(at, event.type() is QEvent.Type.MouseButtonDblClick)
        return False

    def _filter_key(self, event: QKeyEvent) -> bool:
        at = self._key_clock.time_of(event)
        if event.type() is QEvent.Type.KeyRelease:
            self._released_at[event.key()] = event.timestamp()
        if event.type() is not QEvent.Type.KeyPress:
            return False
        # X11 sends a held key as a release and a press at one instant, and Qt misses some.
        released = self._released_at.get(event.key())
        is_held = released is not None and 0 <= event.timestamp() - released <= _REPEAT_GAP_MS
        return self._handle_key(_name_of(event), Press(at, event.isAutoRepeat() or is_held))


def _name_of(event: QKeyEvent) -> str:
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    is_sign = Qt.Key.Key_Space < event.key() <= Qt.Key.Key_AsciiTilde
    if is_sign and not chr(event.key()).isalpha():  # layouts differ in which of them need Shift
        modifiers &= ~Qt.KeyboardModifier.ShiftModifier
    combination = QKeyCombination(modifiers, Qt.Key(event.key()))
    return QKeySequence(combination).toString().replace("Return", "Enter")
