"""The commands and options that get past a refusal, which the layers below never name."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from assessor.support.errors import DamagedFileError, WhichTaskError, WouldChangeError
from assessor.support.i18n import _

if TYPE_CHECKING:
    from assessor.campaign.obstacles import Obstacle


def hints_for(error: BaseException) -> list[str]:
    from assessor import NotFinalError

    if isinstance(error, WhichTaskError):
        return [_("Say --task and its name.")]
    if isinstance(error, NotFinalError):
        return ways_out({error.task: error.obstacles})
    if isinstance(error, DamagedFileError) and error.path.suffix == ".campaign":
        return [_("See “assessor backups --help” and “assessor repair --help”.")]
    return []


def ways_out(obstacles: dict[str, list["Obstacle"]]) -> list[str]:
    """Return the commands that clear each task's obstacles, under a heading."""
    from assessor.campaign.obstacles import ObstacleKind

    pool, withdraw = "pool FILE --task {task}", "withdraw FILE topic ID --task {task}"
    rule = "rule FILE TOPIC URL ANSWER --lead NAME --task {task}"
    commands = {
        ObstacleKind.LATE_RUNS: [pool],
        ObstacleKind.LATE_TOPICS: [pool, withdraw],
        ObstacleKind.LATE_PAGES: [pool],
        ObstacleKind.OUTDATED_POOL: [pool],
        ObstacleKind.UNPOOLED_TOPICS: [pool, withdraw],
        ObstacleKind.ABSENT_TARGETS: ["import targets FILE TARGETS --replace", withdraw],
        ObstacleKind.OPEN_PAGES: ["assign FILE NAME...", "pack FILE -o DIR", "merge FILE PATH..."],
        ObstacleKind.UNDONE_WORK: ["merge FILE PATH...", "assign FILE [NAME]... --from NAME"],
        ObstacleKind.DISPUTES: ["assign FILE --ties", "disputes FILE --task {task}", rule],
        ObstacleKind.OPEN_PAIRS: ["compare FILE --task {task}"],
        ObstacleKind.UNCOMPARED: ["import collection FILE PATH..."],
        ObstacleKind.NO_VERDICTS: [
            pool,
            "import judgments FILE QRELS --assessor NAME --task {task}",
        ],
    }
    lines = dict.fromkeys(
        f"  assessor {command.format(task=task)}"
        for task, of_task in obstacles.items()
        for obstacle in of_task
        for command in commands[obstacle.kind]
    )
    return [_("These commands lead on:"), *lines] if lines else []


@contextmanager
def allowed_by(hint: str) -> Iterator[None]:
    """Add to the refusal of a change the option that allows it."""
    try:
        yield
    except WouldChangeError as error:
        raise WouldChangeError(f"{error} {hint}") from error
