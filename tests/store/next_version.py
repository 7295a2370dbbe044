"""The command line of a future Assessor, whose migration adds a column to the events."""

from assessor.judging import events


class Event(events.Event, frozen=True):
    confidence: int = 3


def add_confidence(db):
    db.execute("ALTER TABLE events ADD COLUMN confidence INTEGER NOT NULL DEFAULT 3")


if __name__ == "__main__":
    events.Event = Event

    from assessor.cli import main
    from assessor.store.kinds import CAMPAIGN, HAND_IN, PACK

    for kind in (CAMPAIGN, PACK, HAND_IN):
        kind.migrations(name="next_version")(add_confidence)
    main()
