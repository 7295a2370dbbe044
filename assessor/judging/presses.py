"""Which presses of a key or a button were meant, and how long a page was looked at."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from assessor.support.i18n import _

Clock = Callable[[], float]
"""It returns seconds, and never goes back."""

SECONDS_TO_SEE = 0.4
_TYPING_PAUSE_SECONDS = 1.0


class Press(NamedTuple):
    at: float
    """This is when the key went down, which on a busy machine is long before we hear of it."""
    is_repeat: bool = False
    """The key is being held, or this is the second half of a double click."""


class PressGate:
    """It lets a press through if that is fresh, and if the question has been seen."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._asked_at, self._shown_at = clock(), inf
        self._pressed_at = self._typed_at = -inf
        self._is_word_open = self._is_unviewable = False

    def ask(self) -> None:
        """Start on a new question, whose page is not on screen yet."""
        self._asked_at, self._shown_at = self._clock(), inf
        self._is_word_open = self._is_unviewable = False

    def show(self) -> None:
        self._shown_at, self._is_unviewable = min(self._shown_at, self._clock()), False

    def hide(self, is_unviewable: bool = False) -> None:
        self._shown_at, self._is_unviewable = inf, is_unviewable

    def note_letter(self, press: Press) -> None:
        self._typed_at, self._is_word_open = press.at, True

    def refusal(self, press: Press, needs_page: bool = True) -> str:
        """Take note of a press. Return why it does not count, or nothing if it does."""
        previous, self._pressed_at = self._pressed_at, press.at
        # Pinyin ends in a digit or Enter, however long the typist waits for the candidates.
        if self._is_word_open or press.at - self._typed_at < _TYPING_PAUSE_SECONDS:
            self._typed_at, self._is_word_open = press.at, False
            return _("Not recorded: that looked like typing. Wait a moment, then press again.")
        if press.is_repeat or press.at - previous < SECONDS_TO_SEE:
            return _("Not recorded: a held key or a double press counts only once.")
        if needs_page and self._is_unviewable:
            return _("Not recorded: a page that cannot be shown cannot be judged.")
        if needs_page and press.at < self._shown_at:
            return _("Not recorded: the page was still loading.")
        if press.at - (self._shown_at if needs_page else self._asked_at) < SECONDS_TO_SEE:
            return _("Not recorded: this had only just appeared. Press again.")
        return ""


class Stopwatch:
    """It counts the time on a page, but not while its reader is in another window."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._started: float | None = None
        self._paused: float | None = None

    def reset(self) -> None:
        self._started = None

    def start(self) -> None:
        if self._started is None:
            self._started = self._now()

    def set_paused(self, is_paused: bool) -> None:
        if self._started is not None:
            self._started += self._clock() - self._now()
        self._paused = self._clock() if is_paused else None

    def seconds(self) -> float:
        return 0.0 if self._started is None else round(self._now() - self._started, 3)

    def _now(self) -> float:
        return self._clock() if self._paused is None else self._paused
