"""Run benchmarks on inputs made from a seed, and print their tables as Markdown."""

import argparse
import os
import platform
import secrets
import sys
import tempfile
import time
from pathlib import Path
from pkgutil import resolve_name

from tests.benchmarks.bench import Bench, Skipped, print_tables

# Each is a function from a `Bench` to rows. They load late, as only some need Qt.
BENCHMARKS = {
    "import": "importing:against_trectools",
    "import-gbk": "importing:raw_urls",
    "from-files": "scoring:from_files",
    "score": "scoring:five_measures",
    "leave-out": "scoring:leave_team_out",
    "tianwang": "indexing:tianwang",
    "warc": "indexing:gzipped_warc",
    "gzipped": "indexing:gzipped_whole",
    "pack": "packing:against_version_1",
    "reading": "reading:plain_and_gzipped",
    "agreement": "agreement:two_labels",
    "agreement-graded": "agreement:four_grades",
    "search": "searching:titles",
    "wide": "wide:every_command",
    "keys": "window:real_pages",
    "keys-linked": "window:well_linked_pages",
    "links": "window:link_previews",
    "answers": "answers:small_and_large_topic",
    "stalls": "answers:stalls",
    "memory": "window:memory",
    "screens": "screens:every_screen",
    "buttons": "buttons:against_commands",
    "decisions": "decisions:key_presses",
    "strategies": "strategies:replay",
}


def parse_arguments():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)}; by default all")
    add("--seed", type=int, default=secrets.randbelow(10**6), help="by default a fresh one")
    add("--scale", type=float, default=1.0, help="the size of the inputs; the goals are for 1")
    add("--folder", type=Path, help="work here, and keep the wide campaigns")
    add("--peers", type=Path, metavar="PYTHON", help="a separate Python with the peers extra")
    add("--old", type=Path, metavar="FOLDER", help="a checkout of Assessor 1.0, as a peer")
    add("--data", type=Path, help="the folder that holds chinese-web and dl19")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - BENCHMARKS.keys():
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    return arguments


def machine():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (
        f"{next(models, platform.machine())}, {os.cpu_count()} cores, {memory / 2**30:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}"
    )


def run(name, options):
    started = time.perf_counter()
    benchmark = resolve_name(f"{__package__}.{BENCHMARKS[name]}")
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        scratch = Path(folder).resolve()
        kept = (options.folder or scratch).resolve()
        try:
            given = options.peers, options.data, options.old
            yield from benchmark(Bench(options.seed, options.scale, scratch, kept, *given))
        except Skipped as reason:
            yield {"Skipped": name, "Why": reason}
    print(f"{name} took {time.perf_counter() - started:.0f} s", file=sys.stderr)


def main():
    options = parse_arguments()
    if options.folder:
        options.folder.mkdir(parents=True, exist_ok=True)
    print(f"Seed {options.seed}, scale {options.scale:g}. {machine()}.", flush=True)
    print_tables(row for name in options.names or BENCHMARKS for row in run(name, options))


if __name__ == "__main__":
    main()
