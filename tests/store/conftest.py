import shutil

import pytest

from tests.builders import org
from tests.store.files import VERSION_1

__all__ = ["org"]


@pytest.fixture
def old(tmp_path):
    """A folder of files that Assessor 1.0.0 wrote."""
    return shutil.copytree(VERSION_1, tmp_path / "old")
