"""What an import notes about its files, besides their content."""

from collections.abc import Iterable
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.formats.raw_ids import by_escaped_id
from assessor.formats.textfile import file_on_disk


def remember(campaign: BaseCampaign, paths: Iterable[Path], raw_ids: Iterable[bytes] = ()) -> None:
    """Keep exports from overwriting the files, and keep the spelling of ids that are not ASCII."""
    campaign.remember_inputs(map(file_on_disk, paths))
    if campaign.collection_signature is None:
        campaign.file.add_raw_ids(by_escaped_id(raw_ids))
