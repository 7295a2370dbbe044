"""The two tasks of the track."""

from typing import NamedTuple

from assessor.support.errors import RefusedError
from assessor.support.i18n import N_, _


class Task(NamedTuple):
    title: str
    question: str
    yes: str
    max_results: int
    measures: tuple[str, ...]
    """The official measure first."""


TD, NAV = "td", "nav"
TASKS = {
    TD: Task(
        N_("Topic distillation"),
        N_("Entry page of a site that is on topic, credible, and not part of a larger such site?"),
        N_("Key resource"),
        1000,
        ("P@10", "AP@10", "Judged@10"),
    ),
    NAV: Task(
        N_("Navigation"),
        N_("Is this the page that the topic names, or that page under another URL?"),
        N_("Named page"),
        50,
        ("RR", "Success@1", "Success@5", "Success@10", "Judged@10"),
    ),
}
CRITERIA = {1: N_("Off topic"), 2: N_("Not credible"), 3: N_("Part of a larger site")}
"""Why a page is not a key resource."""


def choose_task(named: str | None, present: list[str]) -> str:
    """The task named, or the only one present."""
    if named is None and len(present) != 1:
        raise RefusedError(_("Say which task is meant: --task td or --task nav."))
    return named or present[0]
