"""The licences of all that the portable folder holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from trimming import Entry

_LICENCE = re.compile(r"licen[cs]e|copying|notice|\.spdx$|^sboms/", re.IGNORECASE)


def write(folder: Path, files: list[Entry]) -> None:
    sources = {Path(source) for _, source, _ in files if source}
    shutil.copytree(Path(__file__).with_name("licences"), folder, dirs_exist_ok=True)
    for name, text in (_of_python(), *_of_distributions(sources), *_of_system(sources)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text, folder / name)


def _of_python() -> tuple[str, Path]:
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):  # conda has the second
            if (text := Path(place, name)).exists():
                return "Python/LICENSE.txt", text
    sys.exit(f"Python's licence is not in {sys.base_prefix}")


def _of_distributions(sources: set[Path]) -> Iterator[tuple[str, Path]]:
    for distribution in filter(lambda each: _is_bundled(each, sources), distributions()):
        for file in distribution.files or []:
            home, *inside = file.parts
            if home.endswith(".dist-info") and (
                file.name == "METADATA" or _LICENCE.search("/".join(inside))
            ):
                yield "/".join([home.removesuffix(".dist-info"), *inside]), Path(file.locate())


def _is_bundled(distribution: Distribution, sources: set[Path]) -> bool:
    return any(Path(file.locate()) in sources for file in distribution.files or [])


def _of_system(sources: set[Path]) -> Iterator[tuple[str, Path]]:
    """The libraries taken from the building machine, where Debian's records name their owners."""
    names = [f"*/{path.name}" for path in sources if path.parts[1:2] in (("lib",), ("usr",))]
    libraries = [name for name in names if ".so" in name]
    if libraries and shutil.which("dpkg-query"):
        found = subprocess.run(["dpkg-query", "-S", *libraries], capture_output=True, text=True)
        for package in {line.split(":")[0] for line in found.stdout.splitlines()}:
            if (text := Path("/usr/share/doc", package, "copyright")).exists():
                yield f"system/{package}.txt", text
