"""The campaign with all of its parts."""

from functools import cached_property
from typing import TYPE_CHECKING

from assessor.campaign.base import BaseCampaign

if TYPE_CHECKING:
    from assessor.importing.imports import Imports
    from assessor.publishing.releases import Releases
    from assessor.report.reports import Reports


class Campaign(BaseCampaign):
    """An evaluation campaign. Its larger parts load when first used, to keep commands quick."""

    @cached_property
    def imports(self) -> "Imports":
        from assessor.importing.imports import Imports

        return Imports(self)

    @cached_property
    def reports(self) -> "Reports":
        from assessor.report.reports import Reports

        return Reports(self)

    @cached_property
    def releases(self) -> "Releases":
        from assessor.publishing.releases import Releases

        return Releases(self)
