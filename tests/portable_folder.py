"""A few bytes in the shape of a portable folder."""

from assessor.support.portable import LAYOUTS


def make_portable(folder, platform="win32"):
    layout = LAYOUTS[platform]
    files = {
        "assessor.exe": "console",
        layout.window: "window",
        f"{layout.contents}/python.dll": "python",
        f"{layout.contents}/Qt/engine.dll": "engine",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / layout.window).chmod(0o755)
    return folder
