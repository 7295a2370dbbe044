"""Tasks as TOML files, of which the presets are a few."""

import tomllib
from functools import cache
from pathlib import Path

from assessor.support.errors import InputError, TaskError
from assessor.support.i18n import _
from assessor.support.resources import RESOURCES
from assessor.tasks.task import Task

_MAX_TASK_BYTES = 2**20


def read_task(path: Path) -> Task:
    from assessor.formats.textfile import decode, read_bytes  # the readers are slow to import

    text, _encoding = decode(path, read_bytes(path, _MAX_TASK_BYTES))
    try:
        return Task.from_fields(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(path, _("This is not TOML: {detail}").format(detail=error)) from error
    except TaskError as error:
        raise InputError(path, str(error)) from error


@cache
def presets() -> dict[str, Task]:
    """Return the tasks that come with Assessor, in the order of their files' names."""
    files = sorted((RESOURCES / "tasks").glob("*.toml"))
    tasks = (Task.from_fields(tomllib.loads(file.read_text("utf-8"))) for file in files)
    return {task.name: task for task in tasks}
