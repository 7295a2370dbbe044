"""Searching a campaign's collection."""

from assessor.campaign.part import Part
from assessor.collection.search import Hit, search
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent


class Search(Part):
    def find(self, words: str, limit: int = 20, progress: Progress = silent) -> list[Hit]:
        """Return the pages whose title or URL has all the words, best first.

        The first search builds an index beside the campaign, and goes on with it after a cancel.
        """
        collection = self._campaign.collection
        if collection is None:
            raise RefusedError(_("There is no collection to search. Import one first."))
        return search(collection, words, limit, progress)
