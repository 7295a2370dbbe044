"""Opens a real window, gives its user to the function `MODULE:NAME`, and prints what it returns."""

import json
import os
import sys
import tempfile
from pkgutil import resolve_name

_LAPTOP = 1366, 768


def main():
    from assessor.gui.launch import configure_qt, has_display

    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["XDG_CONFIG_HOME"] = tempfile.mkdtemp()
    configure_qt()
    from assessor.gui.application import make_application
    from assessor.gui.window import Window
    from assessor.judging import presses
    from tests.gui.user import User

    presses.SECONDS_TO_SEE = 0  # each measurement sets its own pace
    _application = make_application()
    window = Window()
    window.showNormal()
    window.resize(*_LAPTOP)  # the offscreen platform's screen is only 800 pixels wide
    window.activateWindow()
    measurement = resolve_name(f"{__package__}.{sys.argv[1]}")
    print(json.dumps(measurement(User(window), *sys.argv[2:])), flush=True)
    os._exit(0)  # the windows and their threads are of no more interest


if __name__ == "__main__":
    main()
