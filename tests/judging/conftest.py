import pytest

from assessor.store.event_log import EventLog
from assessor.store.kinds import PACK
from tests.builders import org
from tests.judging.assessor_at_flow import Person, workload

__all__ = ["org"]


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "ann.pack"
    with PACK.create(path):
        pass
    with PACK.open(path) as db:
        yield db


@pytest.fixture
def log(database, tmp_path):
    return EventLog(database, tmp_path / "ann.pack")


@pytest.fixture
def sit(log):
    """Seat a person at some topics, past the first card."""
    return lambda *topics, **options: Person(log, workload(*topics, **options)).press("Enter")
