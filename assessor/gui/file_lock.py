"""Keeping a second window off a file."""

import hashlib
import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QLockFile

from assessor.support.errors import RefusedError
from assessor.support.i18n import _


def lock(path: Path) -> QLockFile:
    """The lock stays on this machine: on a stick, a forgotten one would shut its owner out."""
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:24]
    held = QLockFile(str(Path(tempfile.gettempdir(), f"assessor-{name}.lock")))
    held.setStaleLockTime(0)  # only its process's death frees it
    if not held.tryLock(0) and held.error() is QLockFile.LockError.LockFailedError:
        raise RefusedError(_("{file} is open in another window.").format(file=path))
    return held
