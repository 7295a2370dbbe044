"""One person's actions, as stacks for undo and redo that can be rebuilt from their events."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from assessor.judging.events import Basis, Event, NoGrade, new_id, now


class History:
    """An action is the events of one press. `is_undoable` tells if one still bears on the work."""

    def __init__(self, owner: str, is_undoable: Callable[[list[Event]], bool]) -> None:
        self._owner, self._is_undoable = owner, is_undoable
        self.events: dict[str, Event] = {}
        self.actions: dict[str, list[Event]] = {}
        self.undo: list[str] = []
        self.redo: list[str] = []
        self.seconds, self.timed_answers = 0.0, 0
        self._serial = 0

    def next_action(self) -> str:
        # A counter orders actions, since clocks go wrong; the random part keeps forks apart.
        return f"{self._serial + 1:08d}-{secrets.token_hex(4)}"

    def add(self, events: Iterable[Event]) -> None:
        """Take in whole actions, which follow all that were added before."""
        actions = defaultdict(list)
        for event in events:
            self.events[event.id] = event
            self.seconds += event.seconds
            self.timed_answers += event.seconds > 0
            if event.action and event.assessor == self._owner:
                actions[event.action].append(event)
        self.actions.update(actions)
        for action in sorted(actions):
            self._stack(action)
            self._serial = int(action.partition("-")[0])

    def reversal(self, event: Event, current: list[Event]) -> list[Event]:
        """Return the events that bring back what `event` replaced, in place of `current`."""
        before = [self.events[old] for old in event.supersedes.split() if old in self.events]
        before = [old for old in before if old.basis != Basis.RETRACTION]
        blank = replace(
            event, answer=NoGrade.NONE, basis=Basis.DIRECT, parent="", reason=0, note=""
        )
        if any(old.assessor != event.assessor for old in before):
            # Another lead's ruling must come back as theirs, and not as a copy under our name.
            before = [replace(blank, basis=Basis.RETRACTION)]
            current = [old for old in current if old.assessor == event.assessor]
        supersedes = " ".join(old.id for old in current)
        return [
            replace(old, id=new_id(), supersedes=supersedes, seconds=0.0, at=now())
            for old in before or [blank]
        ]

    def _stack(self, action: str) -> None:
        reverts = self.actions[action][0].reverts
        for source, destination in ((self.undo, self.redo), (self.redo, self.undo)):
            if reverts and source[-1:] == [reverts]:
                source.pop()
                destination.append(action)
                return
        if self._is_undoable(self.actions[action]):
            self.undo.append(action)
        self.redo.clear()
