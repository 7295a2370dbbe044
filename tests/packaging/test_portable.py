import os
from importlib.metadata import distribution
from pathlib import Path

import pytest

import notices
from trial import try_out

LIBRARIES = ["msgspec", "publicsuffixlist", "python_calamine", "qtawesome", "zstandard"]


def test_each_bundled_library_brings_its_licence(tmp_path):
    sources = [distribution(name).locate_file(f"{name}/__init__.py") for name in LIBRARIES]
    notices.write(tmp_path, [("", str(source), "PYMODULE") for source in sources])
    homes = {path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("LICENSE*")}
    assert {home.partition("-")[0].lower() for home in homes} == {"python", *LIBRARIES}


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize(
    "fault", ['[ "$1" != report ]', '[ "$1" != open ] || echo Traceback > "$HOME/errors.log"']
)
def test_a_folder_that_cannot_run_fails_the_build(tmp_path, fault):
    program = Path(tmp_path, "assessor")
    program.write_text(f"#!/bin/sh\n{fault}\n")
    program.chmod(0o755)
    with pytest.raises(SystemExit, match="failed"):
        try_out(program)
