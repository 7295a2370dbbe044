"""The web engine, cut off from everything but the collection.

Pages load under a private scheme. One interceptor redirects http(s) to it and blocks the rest;
`launch.configure_qt` closes the gaps that no interceptor sees.
"""

import html
import re
import secrets
from contextlib import suppress
from functools import cache

from PySide6.QtCore import QBuffer, QCoreApplication, QObject, QUrl
from PySide6.QtWebEngineCore import (
    QWebEngineProfile,
    QWebEngineScript,
    QWebEngineSettings,
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlScheme,
    QWebEngineUrlSchemeHandler,
)

from assessor.collection.source import PageSource
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.page import Page
from assessor.support.errors import AssessorError
from assessor.support.i18n import _
from assessor.support.resources import RESOURCES

SCHEME = "cached"
WORLD = QWebEngineScript.ScriptWorldId.ApplicationWorld.value
_TICKET = "assessor-page="
_REFRESH = re.compile(r"http-equiv(?=\s*=\s*[\"']?\s*(refresh|&))", re.IGNORECASE)
_PLAIN_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,4})?")
_NOTE_PAGE = '<body style="font: 11px sans-serif; color: #888; margin: 3px; overflow: hidden">'
_SWITCHED_OFF = (
    "JavascriptEnabled",
    "LocalStorageEnabled",
    "PdfViewerEnabled",
    "WebGLEnabled",
    "AutoLoadIconsForPage",
    "DnsPrefetchEnabled",
    "HyperlinkAuditingEnabled",
    "FocusOnNavigationEnabled",
    "NavigateOnDropEnabled",
    "ErrorPageEnabled",
)

Reply = tuple[bytes, bytes]
"""A content type and a body."""


def register_scheme() -> None:
    """Must run before the application exists."""
    if QWebEngineUrlScheme.schemeByName(SCHEME.encode()).name().isEmpty():
        scheme = QWebEngineUrlScheme(SCHEME.encode())
        scheme.setSyntax(QWebEngineUrlScheme.Syntax.HostAndPort)
        scheme.setDefaultPort(80)
        QWebEngineUrlScheme.registerScheme(scheme)


def web_url(url: QUrl) -> str:
    """The URL that a page meant, from the one that the engine asks for."""
    text = bytes(url.toEncoded().data()).decode().partition("#")[0]
    return re.sub(f"^{SCHEME}:", "http:", text)


def reply_for(content: Content) -> Reply:
    """Text goes out as we decoded it, so that the page and its text view always agree."""
    page = content.page
    if not page.is_text:
        return page.media_type.encode("ascii", "replace"), page.body
    # A refresh would replace the page under the assessor's eyes. It is offered as a link.
    text = _REFRESH.sub("data-equiv", content.source) if page.is_html else content.source
    kind = "html" if page.is_html else "css" if page.media_type == "text/css" else "plain"
    return f"text/{kind};charset=utf-8".encode(), text.encode("utf-8", "replace")


class _Interceptor(QWebEngineUrlRequestInterceptor):
    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        url = info.requestUrl()
        if url.scheme() in ("http", "https"):
            url.setScheme(SCHEME)
            url.setAuthority(
                url.authority(QUrl.ComponentFormattingOption.FullyEncoded).rpartition("@")[2]
            )
            info.redirect(url)
        elif url.scheme() not in (SCHEME, "data"):
            info.block(True)


class Engine(QWebEngineUrlSchemeHandler):
    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.source: PageSource | None = None
        self.encodings: dict[str, str] = {}
        """What the assessor chose, by page id."""
        self._pinned: dict[str, Reply] = {}
        self.profile = QWebEngineProfile(self)  # off the record
        self.profile.installUrlSchemeHandler(SCHEME.encode(), self)
        self._interceptor = _Interceptor()  # the profile does not keep it alive
        self.profile.setUrlRequestInterceptor(self._interceptor)
        settings = self.profile.settings()
        for name in _SWITCHED_OFF:
            settings.setAttribute(QWebEngineSettings.WebAttribute[name], False)
        settings.setUnknownUrlSchemePolicy(
            QWebEngineSettings.UnknownUrlSchemePolicy.DisallowUnknownUrlSchemes
        )
        script = QWebEngineScript()
        script.setSourceCode((RESOURCES / "page.js").read_text("utf-8"))
        script.setWorldId(WORLD)
        script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentReady)
        script.setRunsOnSubFrames(True)
        self.profile.scripts().insert(script)

    def use(self, source: PageSource | None) -> None:
        self.source, self.encodings = source, {}

    def content_of(self, page: Page) -> Content:
        return Content(page, self.encodings.get(page.id))

    def pin(self, page: Page, reply: Reply) -> QUrl:
        """An address for exactly this page, in the folder that its relative links expect."""
        ticket = secrets.token_hex(8)
        self._pinned[ticket] = reply
        host, _slash, path = urls.key(page.url).partition("?")[0].partition("/")
        host = host if _PLAIN_HOST.fullmatch(host) else "document"
        return QUrl(f"{SCHEME}://{host}/{path}?{_TICKET}{ticket}")

    def unpin(self, address: QUrl) -> None:
        self._pinned.pop(address.query().removeprefix(_TICKET), None)

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        url = job.requestUrl()
        kind, body = self._pinned.get(url.query().removeprefix(_TICKET)) or self._fetch(
            web_url(url)
        )
        buffer = QBuffer(job)
        buffer.setData(body)
        job.reply(kind, buffer)

    def _fetch(self, url: str) -> Reply:
        """A frame, a style sheet or an image. For a missing one, a note that only a frame shows."""
        note = _("not crawled")
        with suppress(OSError):
            try:
                if page := self.source and self.source.page(url):
                    return reply_for(self.content_of(page))
            except AssessorError as error:
                note = str(error)
        text = _NOTE_PAGE + html.escape(f"{note}: {urls.readable(url)}")
        return b"text/html;charset=utf-8", text.encode("utf-8", "replace")


@cache
def engine() -> Engine:
    return Engine(QCoreApplication.instance())
