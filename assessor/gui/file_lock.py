"""Keeping a second window off a file."""

import hashlib
import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QLockFile

from assessor.support.errors import RefusedError
from assessor.support.i18n import _


def lock(path: Path) -> QLockFile:
    """Lock a file on this machine alone. On a stick, a forgotten lock would shut its owner out."""
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:24]
    held = QLockFile(str(Path(tempfile.gettempdir(), f"assessor-{name}.lock")))
    held.setStaleLockTime(0)  # only its process's death frees it
    # A crash can leave a lock file that names no process. A living owner's cannot be removed.
    is_held = held.tryLock(0) or (held.removeStaleLockFile() and held.tryLock(0))
    if not is_held and held.error() is QLockFile.LockError.LockFailedError:
        raise RefusedError(_("{file} is open in another window.").format(file=path))
    return held
