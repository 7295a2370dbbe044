"""The pages on which a person's answers have changed since their last hand-in."""

from assessor.judging.events import Basis, Event, NoGrade, Role

_Key = tuple[str, str, str, Role]
_NOTHING = (NoGrade.NONE, Basis.DIRECT, "", 0, "")


class NewAnswers:
    """It looks at each event only once. `since` is the last action that was handed in."""

    def __init__(self, since: str) -> None:
        self.since, self._seen = since, 0
        self._handed_in: dict[_Key, Event] = {}
        self._latest: dict[_Key, Event] = {}
        self._changed: set[_Key] = set()

    def count(self, events: list[Event]) -> int:
        """Count the pages. `events` must start with those of the last call."""
        for event in events[self._seen :]:
            self._take_in(event)
        self._seen = len(events)
        return len(self._changed)

    def _take_in(self, event: Event) -> None:
        key = event.task, event.topic, event.doc, event.role
        kept = self._latest if event.action > self.since else self._handed_in
        if key not in kept or kept[key].action <= event.action:
            kept[key] = event
        if latest := self._latest.get(key):
            is_undone = latest.reverts and _gist(latest) == _gist(self._handed_in.get(key))
            (self._changed.discard if is_undone else self._changed.add)(key)


def _gist(event: Event | None) -> tuple[object, ...]:
    if event is None:
        return _NOTHING
    return event.answer, event.basis, event.parent, event.reason, event.note
