"""What a benchmark is given, and how its rows are shown."""

from pathlib import Path
from typing import NamedTuple


class Skipped(Exception):
    """Says what a benchmark lacks."""


class Bench(NamedTuple):
    seed: int
    scale: float
    scratch: Path
    """Empty, and deleted when the benchmark ends."""
    kept: Path
    """The `--folder`, or else `scratch`."""
    peers: Path | None
    data: Path | None
    old: Path | None = None

    def scaled(self, count):
        return max(1, round(count * self.scale))

    def peer_python(self):
        if not self.peers:
            # Beside pandas, which trectools needs, sqlite-utils and so Assessor start slowly.
            raise Skipped("give --peers the Python of a separate venv with the peers extra")
        return self.peers

    def peer_script(self, name):
        return [self.peer_python(), Path(__file__).with_name("peers") / f"{name}.py"]

    def data_set(self, name):
        if not (self.data and (self.data / name).is_dir()):
            raise Skipped(f"give --data a folder that holds {name}")
        return self.data / name


def print_tables(rows):
    """A row maps headings to cells. Where the headings change, a new table starts."""
    headings = None
    for row in rows:
        if list(row) != headings:
            headings = list(row)
            print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)
