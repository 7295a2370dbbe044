"""Files and folders appear whole or not at all, and are on disk before they appear."""

import errno
import os
from pathlib import Path

import pytest

from assessor.support.errors import RefusedError, explain
from assessor.support.output import distinct_names, path_from_bytes, whole_file, whole_folder

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def fill(draft):
    (draft / "td").mkdir()
    (draft / "td" / "qrels.txt").write_text("1 0 a 1")
    (draft / "manifest.json").write_text("{}")


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_failed_write_keeps_the_earlier_file_and_is_named_after_it(tmp_path):
    path = tmp_path / "qrels.txt"
    path.write_text("earlier")
    with pytest.raises(OSError) as caught, whole_file(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device", str(draft))
    assert explain(caught.value).startswith(f"{path}: The disk is full.")
    assert listing(tmp_path) == ["qrels.txt"] and path.read_text() == "earlier"


@pytest.mark.parametrize("name", [".", "new", "new/deeper"])
def test_a_folder_is_filled_and_never_replaced(tmp_path, monkeypatch, name):
    """The current folder stands for a stick's root as well, since neither may be renamed over."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "System Volume Information").mkdir()
    with whole_folder(Path(name)) as draft:
        fill(draft)
    assert Path.cwd() == tmp_path and (tmp_path / "System Volume Information").is_dir()
    found = [path for path in listing(Path(name)) if not path.startswith("System")]
    assert found == ["manifest.json", "td", "td/qrels.txt"]


@pytest.mark.parametrize("name", [".", "new"])
def test_a_failure_leaves_nothing_of_a_folder(tmp_path, name):
    with pytest.raises(KeyboardInterrupt), whole_folder(tmp_path / name) as draft:
        fill(draft)
        raise KeyboardInterrupt
    assert listing(tmp_path) == []


def test_a_folder_that_holds_anything_is_refused(tmp_path):
    (tmp_path / "thesis.tex").touch()
    for taken in (tmp_path, tmp_path / "thesis.tex"):
        with pytest.raises(RefusedError, match="exists already"), whole_folder(taken):
            pass
    assert listing(tmp_path) == ["thesis.tex"]


def test_names_become_files_that_any_system_tells_apart():
    names = ["ana", "Ana", "../up", "con", "a:b", "a?b", "博", ""]
    expected = ["ana", "Ana-2", "_._up", "_con", "a_b", "a_b-2", "博", "_"]
    assert distinct_names(names) == expected


def test_a_stored_path_keeps_bytes_of_any_encoding():
    stored = "评估/run.txt".encode("gbk")
    assert path_from_bytes(stored).as_posix().encode("utf-8", "surrogateescape") == stored
