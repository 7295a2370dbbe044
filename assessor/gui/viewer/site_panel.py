"""The cached pages under a page's folder, and how many of them mention the topic."""

from assessor.collection.source import PageSource
from assessor.collection.surroundings import Folder, folder_of
from assessor.gui.viewer.evidence_panel import EvidencePanel
from assessor.gui.viewer.page_list import Section
from assessor.pages.content import Content
from assessor.support.i18n import _, plural


class SitePanel(EvidencePanel[Folder]):
    def _look_up(self, source: PageSource, content: Content) -> list[Folder]:
        return [folder_of(source, content.page.url)]

    def _docs(self, found: list[Folder]) -> list[str]:
        return [entry.id for folder in found for entry in (*folder.above, *folder.pages)]

    def _describe(self, found: list[Folder]) -> None:
        for folder in found:
            groups = {
                _("Above this folder"): folder.above,
                _("Under {folder}").format(folder=folder.name): folder.pages,
            }
            self.pages.show_sections(
                [
                    Section(heading, heading, [self._row(e.id, e.url, "") for e in entries])
                    for heading, entries in groups.items()
                    if entries
                ]
            )
            self.finding.setText(" ".join(self._sentences(folder)))

    def _sentences(self, folder: Folder) -> list[str]:
        mentions, read = self._count_mentions([entry.id for entry in folder.pages])
        sentences = []
        if self._words:
            sentences.append(
                plural(
                    "{mentions} of {count} cached page under this folder mentions the topic.",
                    "{mentions} of {count} cached pages under this folder mention the topic.",
                    read or len(folder.pages),
                    mentions=mentions if read else "…",
                )
            )
        if folder.left_out:
            sentences.append(
                plural(
                    "{count} more page is not in this pack.",
                    "{count} more pages are not in this pack.",
                    folder.left_out,
                )
            )
        if not folder.is_complete:
            sentences.append(_("The folder has more pages than are counted here."))
        return sentences
