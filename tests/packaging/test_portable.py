import os
import sys
from importlib.metadata import distribution

import pytest

import notices
from tests.portable_folder import make_portable
from trial import try_out

LIBRARIES = ["msgspec", "publicsuffixlist", "python_calamine", "qtawesome", "zstandard"]


def test_each_bundled_library_brings_its_licence(tmp_path):
    sources = [distribution(name).locate_file(f"{name}/__init__.py") for name in LIBRARIES]
    notices.write(tmp_path, [("", str(source), "PYMODULE") for source in sources])
    homes = {path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("LICENSE*")}
    assert {home.partition("-")[0].lower() for home in homes} == {"python", *LIBRARIES}


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize(
    ("window", "complaint"),
    [
        ("exit 3", "exit status 3"),
        ('echo Traceback > "$HOME/errors.log"', "Traceback"),
        ("exit 0", "failed to store an answer"),
    ],
)
def test_a_folder_that_cannot_judge_a_page_fails_the_build(tmp_path, window, complaint):
    program, with_hands = make_portable(tmp_path / "dist", "linux") / "assessor", tmp_path / "trial"
    only_packing = "case $1 in search|report) exit;; esac"
    program.write_text(f'#!/bin/sh\n{only_packing}\nexec "{sys.executable}" -m assessor "$@"\n')
    with_hands.write_text(f"#!/bin/sh\n{window}\n")
    with_hands.chmod(0o755)
    with pytest.raises(SystemExit, match=complaint):
        try_out(program, with_hands)
