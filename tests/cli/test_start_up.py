"""Commands import only what they need, since importing is most of a quick command's time."""

import subprocess
import sys

READERS_OF_PAGES = {"assessor.collection.index", "assessor.formats.archives", "lxml"}
SLOW = {"PySide6", "jinja2", "matplotlib", "multiprocessing", "numpy.ma", "rich.console"}
READERS_OF_TABLES = {"assessor.formats.tables.columns", "chardet"}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "assessor", *map(str, arguments)]
    log = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_help_loads_no_campaign():
    assert imported_by("--help") & {"numpy", "sqlite_utils", *SLOW} == set()


def test_the_way_from_runs_to_scores_loads_no_reader_of_pages(tmp_path):
    file = tmp_path / "a.campaign"
    for name, text in {"topics": "1\ttea", "run": "1 Q0 a 1 2 t", "qrels": "1 0 a 1"}.items():
        (tmp_path / name).write_text(text)
    importing = (
        imported_by("new", file)
        | imported_by("import", "topics", file, tmp_path / "topics", "--task", "adhoc")
        | imported_by("import", "runs", file, tmp_path / "run")
        | imported_by("import", "judgments", file, tmp_path / "qrels", "--assessor", "ana")
    )
    reading = imported_by("pool", file) | imported_by("score", file)
    assert importing & (READERS_OF_PAGES | SLOW) == set()
    assert reading & (READERS_OF_PAGES | SLOW | READERS_OF_TABLES) == set()
    assert "assessor.stats.measures" in reading
