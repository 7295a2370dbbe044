"""What the parts of a campaign have in common."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign


class Part:
    """A part keeps nothing itself, so it always answers from the file as it is now."""

    def __init__(self, campaign: "BaseCampaign") -> None:
        self._campaign, self._file = campaign, campaign.file

    def _task_name(self, task: str | None) -> str:
        return self._campaign.tasks.get(task).name
