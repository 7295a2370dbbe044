"""The collection's browser in a dialog."""

from collections.abc import Callable

from assessor.campaign.campaign import Campaign
from assessor.collection.index import Collection
from assessor.gui.session import Session
from assessor.gui.viewer.browser import Browser
from assessor.gui.viewer.engine import engine
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.dialogs import Form
from assessor.pages.page import Page
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress


def browse(
    session: Session,
    make_form: Callable[[], Form],
    start: str = "",
    picked: Callable[[Page], object] | None = None,
) -> None:
    """`picked` gets the page that is on view when the form is accepted."""

    def connect(campaign: Campaign, _progress: Progress) -> tuple[Collection, Collection]:
        if campaign.collection is None:
            raise RefusedError(_("There is no collection, so no page can be shown."))
        return Collection(campaign.index_path), Collection(
            campaign.index_path
        )  # one for each thread

    def show(sources: tuple[Collection, Collection]) -> None:
        engine().use(sources[0])
        reader, form = Reader(sources[1]), make_form()
        browser = Browser(reader, start)
        form.add(browser)
        form.confirm.setDefault(False)
        form.confirm.setAutoDefault(False)
        form.resize(session.window.size() * 0.92)
        if picked:
            form.confirm.setEnabled(False)
            browser.pane.changed.connect(
                lambda: form.confirm.setEnabled(browser.pane.content is not None)
            )
        browser.search.setFocus()
        accepted, content = form.ask(), browser.pane.content
        browser.pane.clear()
        reader.close()
        engine().use(None)
        sources[0].close()
        if accepted and picked and content:
            picked(content.page)

    session.run(connect, show)
