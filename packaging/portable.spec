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

# A conda Python that is not activated keeps its DLLs off the path, where PyInstaller looks for them.
os.environ["PATH"] += os.pathsep + str(Path(sys.base_prefix, "Library", "bin"))

root, dist = Path(SPECPATH).parent, Path(DISTPATH)
icon = None if sys.platform == "linux" else str(draw_icon(Path(workpath, "icon.png")))

analysis = Analysis(
    [str(root / "assessor" / "__main__.py")],
    pathex=[str(root)],
    datas=[(str(root / "resources"), "assessor/resources"), *trimming.data_files()],
    hiddenimports=trimming.hidden_imports(),
    excludes=trimming.UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["SVG"]}},
)
files = trimming.trim(analysis.binaries + analysis.datas)
trimming.refuse_gpl(files)
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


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
    notices.write(dist / "assessor" / "licences", files + analysis.pure)
    trimming.refuse_unfit_for_fat(dist / "assessor")

try_out(dist / "assessor" / "assessor")
