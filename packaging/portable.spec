# PyInstaller's recipe for the portable folder: python3 packaging/run.py portable
import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

import notices
import trimming
from desktop import FILE_TYPES, draw_icon
from trial import try_out

from assessor import __version__
from assessor.support.portable import LAYOUTS

# A conda Python that is not activated keeps its DLLs off the path, where PyInstaller looks for them.
os.environ["PATH"] += os.pathsep + str(Path(sys.base_prefix, "Library", "bin"))

root, dist = Path(SPECPATH).parent, Path(DISTPATH)
contents = LAYOUTS[sys.platform].contents if sys.platform in LAYOUTS else "_internal"
icon = None if sys.platform == "linux" else str(draw_icon(Path(workpath, "icon.png")))

print("Building the portable folder", flush=True)
analysis = Analysis(
    [str(root / "assessor" / "__main__.py"), str(root / "packaging" / "trial_assessor.py")],
    pathex=[str(root)],
    datas=[(str(root / "resources"), "assessor/resources"), *trimming.data_files()],
    hiddenimports=trimming.hidden_imports(),
    excludes=trimming.UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["SVG"]}},
)
files = trimming.trim(analysis.binaries + analysis.datas)
trimming.refuse_gpl(files)
modules = PYZ(analysis.pure)


def program(name, console, script="__main__"):
    scripts = [each for each in analysis.scripts if each[0] == script or each[0].startswith("pyi")]
    options = {"name": name, "console": console, "icon": icon, "contents_directory": contents}
    return EXE(modules, scripts, exclude_binaries=True, **options)


programs = [program("assessor", console=True)]
if sys.platform != "linux":
    programs.append(program("assessor-window", console=False))
folder = COLLECT(*programs, files, name="assessor")

if sys.platform == "darwin":
    # Frameworks need symbolic links, which a stick may not hold, so they travel in a disk image.
    documents = [
        {"CFBundleTypeName": title, "CFBundleTypeExtensions": [kind], "CFBundleTypeRole": "Editor"}
        for kind, title in FILE_TYPES.items()
    ]
    plist = {"CFBundleExecutable": "assessor-window", "CFBundleDocumentTypes": documents}
    BUNDLE(folder, name="Assessor.app", icon=icon, version=__version__, info_plist=plist)
    notices.write(dist / "licences", files + analysis.pure)
    sources = ["-srcfolder", dist / "Assessor.app", "-srcfolder", dist / "licences"]
    image = ["-volname", "Assessor", "-ov", dist / "Assessor.dmg"]
    subprocess.run(["hdiutil", "create", *sources, *image], check=True)
else:
    if sys.platform == "linux":
        trimming.strip_debug_tables(dist / "assessor")
    notices.write(dist / "assessor" / contents / "licences", files + analysis.pure)
    trimming.refuse_unfit_for_fat(dist / "assessor")

print("Judging a page with it", flush=True)
try_out(dist / "assessor" / "assessor", Path(program("trial", True, "trial_assessor").name))
size = sum(path.lstat().st_size for path in (dist / "assessor").rglob("*"))
print(f"Built and tried {dist / 'assessor'}: {size / 1e6:.0f} MB")
