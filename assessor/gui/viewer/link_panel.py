"""A page's links, with those that tell most about its site first."""

from collections.abc import Sequence

from assessor.collection.links import MAX_LINKS, LinkGroup, Outlink, Reach, grouped, outlinks
from assessor.collection.source import PageSource
from assessor.gui.viewer.evidence_panel import EvidencePanel
from assessor.gui.viewer.page_list import PageRow, Section
from assessor.gui.viewer.reader import Reader
from assessor.pages.content import Content, Via
from assessor.support.i18n import N_, _, plural

_VIA = {Via.FRAME: N_("frame"), Via.REFRESH: N_("redirect"), Via.SCRIPT_REDIRECT: N_("script")}
_MOST_UNREACHED = 300


class LinkPanel(EvidencePanel[Outlink]):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        self._hits: dict[str, int] = {}

    def _look_up(self, source: PageSource, content: Content) -> list[Outlink]:
        return outlinks(source, content)

    def _docs(self, found: list[Outlink]) -> list[str]:
        links = (link for members in grouped(found, {}).values() for link in members)
        return [link.doc for link in links if link.reach is Reach.CACHED]

    def _describe(self, found: list[Outlink]) -> None:
        if not self.pages.is_in_use:  # rows must not change places under the user's hand
            self._hits = {doc: summary.hits for doc, summary in self._summaries.items()}
        groups = grouped(found, self._hits)
        near = [link.doc for link in groups.get(LinkGroup.SAME_SITE, ())]
        unfolded = LinkGroup.SAME_SITE if near else LinkGroup.SAME_DOMAIN
        sections = []
        for group, links in groups.items():
            section = Section(group, _heading(group, links), rows=(), folds=group is not unfolded)
            is_open = self.pages.is_open(section)  # hundreds of hidden rows would cost time
            sections.append(section._replace(rows=self._rows(links)) if is_open else section)
        self.pages.show_sections(sections)
        finding = self._finding_on(near) if found else _("This page has no links.")
        if found and self._content and len(self._content.links) > MAX_LINKS:
            finding += " " + _("Only its first {count} links are listed.").format(count=MAX_LINKS)
        self.finding.setText(finding.strip())

    def _finding_on(self, near: Sequence[str]) -> str:
        mentions, read = self._count_mentions(near)
        if not near:
            return _("It links to no cached page on this site.")
        if not self._words:
            return ""
        return plural(
            "{mentions} of {count} linked page on this site mentions the topic.",
            "{mentions} of {count} linked pages on this site mention the topic.",
            read or len(near),
            mentions=mentions if read else "…",
        )

    def _rows(self, links: Sequence[Outlink]) -> list[PageRow]:
        cached = sum(link.reach is Reach.CACHED for link in links)
        return [self._link_row(link) for link in links[: cached + _MOST_UNREACHED]]

    def _link_row(self, link: Outlink) -> PageRow:
        row = self._row(link.doc if link.reach is Reach.CACHED else "", link.url, link.anchor)
        if link.via in _VIA:
            return row._replace(place=" · ".join(filter(None, [_(_VIA[link.via]), row.place])))
        return row


def _heading(group: LinkGroup, links: Sequence[Outlink]) -> str:
    headings = {
        LinkGroup.SAME_SITE: _("Same site"),
        LinkGroup.SAME_DOMAIN: _("{count} on the same domain"),
        LinkGroup.NOT_IN_PACK: _("{count} not in this pack"),
        LinkGroup.NOT_CRAWLED: _("{count} not crawled"),
        LinkGroup.OTHER_SITES: _("{count} on other sites"),
    }
    return headings[group].format(count=len(links))
