import msgspec
import pytest

from assessor import Campaign
from assessor.judging.events import Basis, Event, Role, new_ids

TEMPLATE = Event("td", "1", "安", Role.VOTE, 1, Basis.IMPORTED, "", 0, "-", "-", seconds=2)


@pytest.fixture
def file(tmp_path):
    with Campaign.create(tmp_path / "a.campaign") as campaign:
        yield campaign.file


@pytest.mark.parametrize("count", [0, 1, 200, 450])
def test_events_that_are_added_by_column_read_back_with_their_checksums(file, count):
    ids, docs, grades = new_ids(count), [f"d{n}" for n in range(count)], [1, 0] * count
    file.events.add_alike(TEMPLATE, id=ids, answer=grades[:count], doc=docs)
    assert set(file.events.select()) == {
        msgspec.structs.replace(TEMPLATE, id=id_, doc=doc, answer=grade)
        for id_, doc, grade in zip(ids, docs, grades, strict=False)
    }
    assert file.events.count() == len(set(ids)) == count


def test_a_column_that_could_not_be_read_back_stores_nothing(file):
    with pytest.raises(msgspec.ValidationError):
        file.events.add_alike(TEMPLATE, id=new_ids(2), doc=["a", "b c"])
    assert file.events.count() == 0
