"""What goes into the portable folder, and what must not."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its place in the bundle, its source and its kind."""

# The web engine links to QML's libraries, but their Python modules would bring every QML plugin.
UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Qml", "Quick", "QuickWidgets", "Positioning", "OpenGL")),
    # QtAwesome's QtPy takes these where it finds them, and the first is under the GPL only.
    *(f"PySide6.Qt{name}" for name in ("DataVisualization", "OpenGLWidgets")),
    *("_curses", "_dbm", "_gdbm", "pkg_resources", "readline", "setuptools", "tkinter"),
    # Nothing here opens a connection, colours source code or shows Python's own help.
    *("_ssl", "pydoc_data", "pygments", "ssl"),
    *(f"lxml.{name}" for name in ("html", "isoschematron", "objectify", "sax")),
    # Matplotlib imports Pillow, but our charts are SVG.
    *(f"PIL._{name}" for name in ("avif", "imagingcms", "imagingft", "imagingtk", "webp")),
]

_UNUSED = re.compile(
    r"""
      PySide6/(Qt/)?qml/
    | /plugins/(egldevice.*|generic|networkinformation|position|printsupport|qmltooling|tls)/
    | /plugins/.*(direct2d|eglfs|gtk3|linuxfb|minimal|qpdf|virtualkeyboard|vkkhrdisplay|vnc)
    # The web engine decodes the pages' images itself, and draws without a graphics card.
    | /plugins/imageformats/(?!(lib)?qsvg)
    | opengl32sw\.dll
    | /translations/(?!qt(base|webengine)?_zh_(CN|TW))[^/]*\.qm$
    | locales/(?!en-US|zh-CN|zh-TW)[^/]*\.pak$
    | qtwebengine_devtools_resources
    | \.debug\.(pak|bin)$
    | ^(libssl|tzdata/)
    | babel/locale-data/(?!root|en\.|en_US|zh|LICENSE)
    | mpl-data/(sample_data|images|fonts/(afm|pdfcorefonts))/
    | mpl-data/fonts/ttf/(?!DejaVuSans(-Bold)?\.ttf|LastResort|LICENSE)
    | qtawesome/fonts/(?!materialdesignicons6)
    | zstandard/_cffi
    # The machine's graphics drivers need its own versions of these.
    | ^lib(stdc\+\+|gcc_s|gbm)\.so
    """,
    re.VERBOSE,
)
_GPL_ONLY = re.compile(
    r"""
      Qt6?(CanvasPainter|Charts|Coap|DataVisualization|Graphs|Grpc|HttpServer|Lottie|Mqtt
          |NetworkAuth|QmlCompiler|Quick3D|QuickTimeline|VirtualKeyboard|WaylandCompositor)
    | (^|/)(lib)?(readline|_?gdbm)[^/]*\.(so|dylib|dll|pyd)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def hidden_imports() -> list[str]:
    """Imports made by name or from compiled code are invisible to PyInstaller."""
    from PyInstaller.utils.hooks import collect_submodules

    packages = ("assessor", "chardet", "msgspec", "python_calamine", "zlib_ng")
    return [module for package in packages for module in collect_submodules(package)]


def data_files() -> list[tuple[str, str]]:
    """Return the files that libraries read from their own folders."""
    from PyInstaller.utils.hooks import collect_data_files

    return [
        *collect_data_files("publicsuffixlist", includes=["*.dat"]),
        *collect_data_files("qtawesome", includes=["fonts/*"]),
    ]


def is_unused(place: str) -> bool:
    return bool(_UNUSED.search(Path(place).as_posix()))


def trim(files: list[Entry]) -> list[Entry]:
    """Drop the unused files, and the libraries that only they link to."""
    unused = [file for file in files if is_unused(file[0])]
    kept = [file for file in files if not is_unused(file[0])]
    doubtful = _linked_from(unused, files)
    orphans = doubtful - _linked_from([f for f in kept if _name(f) not in doubtful], files)
    kept = [file for file in kept if orphans.isdisjoint(_owners(file))]
    # Only macOS finds libraries through links; elsewhere each library knows its neighbours.
    return [file for file in kept if file[2] != "SYMLINK" or sys.platform == "darwin"]


def strip_debug_tables(folder: Path) -> None:
    """Leave alone the libraries that a wheel has patched, which `strip` can break."""
    libraries = [path for path in folder.rglob("*.so*") if path.parent.suffix != ".libs"]
    for library in libraries:
        if library.is_file() and b"\0.debug_info\0" in library.read_bytes():
            subprocess.run(["strip", "--strip-debug", library], check=True)


def refuse_gpl(files: Iterable[Entry]) -> None:
    if found := [place for place, _, _ in files if _GPL_ONLY.search(Path(place).as_posix())]:
        sys.exit("\n  ".join(["These files are under the GPL only:", *found]))


def refuse_unfit_for_fat(folder: Path) -> None:
    """FAT and exFAT have no links, ignore case, and forbid some characters."""
    seen: set[str] = set()
    for path in folder.rglob("*"):
        folded = str(path).lower()
        if path.is_symlink() or folded in seen or re.search(r'[<>:"\\|?*]', path.name):
            sys.exit(f"A USB stick cannot hold {path}")
        seen.add(folded)


def _linked_from(starts: list[Entry], files: list[Entry]) -> set[str]:
    from PyInstaller.depend.bindepend import get_imports

    libraries = {_name(file): file for file in files if file[2] == "BINARY"}
    waiting = [file for file in starts if file[2] in ("BINARY", "EXTENSION")]
    found: set[str] = set()
    while waiting:
        linked = {Path(name).name.lower() for name, _ in get_imports(waiting.pop()[1])}
        new = (linked & libraries.keys()) - found
        found |= new
        waiting += [libraries[name] for name in new]
    return found


def _name(file: Entry) -> str:
    return Path(file[0]).name.lower()


def _owners(file: Entry) -> list[str]:
    """On macOS a library is a whole folder, its framework."""
    return [part.lower().removesuffix(".framework") for part in Path(file[0]).parts]
