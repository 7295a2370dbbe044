from contextlib import ExitStack, closing

import pytest

from assessor.collection.building import updated_index
from assessor.collection.index import Collection
from assessor.support.progress import silent


@pytest.fixture
def index(tmp_path):
    (tmp_path / "campaign").mkdir()
    return tmp_path / "campaign" / "test.index"


@pytest.fixture
def indexed(index):
    """Add paths to the index, and open it."""
    with ExitStack() as stack:

        def build(*paths, replace=False, progress=silent):
            stack.close()
            with updated_index(index, paths, replace, progress):
                pass
            return stack.enter_context(closing(Collection(index)))

        yield build


@pytest.fixture
def collection_of(tmp_path, indexed):
    """The collection in one file of these records."""

    def build(*records):
        path = tmp_path / "网页.raw"
        path.write_bytes(b"".join(records))
        return indexed(path)

    return build
