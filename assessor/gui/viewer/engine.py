"""The web engine, cut off from everything but the collection.

Pages load under a private scheme. One interceptor redirects http(s) to it and blocks the rest;
`launch.configure_qt` closes the gaps that no interceptor sees.
"""

import re
import secrets
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QBuffer, QByteArray, QCoreApplication, QObject, QUrl
from PySide6.QtGui import QFont, QTextLayout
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

from assessor.gui.jobs import Job
from assessor.gui.viewer.replies import Reply
from assessor.pages import urls
from assessor.pages.page import Page
from assessor.support.resources import RESOURCES

SCHEME = "cached"
WORLD = QWebEngineScript.ScriptWorldId.ApplicationWorld.value
_TICKET = "assessor-page="
_PLAIN_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*(:\d+)?")
_SCRIPTS = {
    QWebEngineScript.InjectionPoint.DocumentCreation: ("veil.js",),
    QWebEngineScript.InjectionPoint.DocumentReady: ("menus.js", "layout.js", "marks.js"),
}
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

Server = Callable[[str, Callable[[Reply], object]], Job]
"""Fetches a frame, a style sheet or an image by its URL, and calls back with it."""
servers: list[Server] = []
"""The last of these is asked."""


def register_scheme() -> None:
    """Tell Qt of the private scheme, which it must know before the application exists."""
    if QWebEngineUrlScheme.schemeByName(SCHEME.encode()).name().isEmpty():
        scheme = QWebEngineUrlScheme(SCHEME.encode())
        scheme.setSyntax(QWebEngineUrlScheme.Syntax.HostAndPort)
        scheme.setDefaultPort(80)
        QWebEngineUrlScheme.registerScheme(scheme)


def web_url(url: QUrl) -> str:
    """Return the URL that a page meant, from the one that the engine asks for."""
    text = bytes(url.toEncoded().data()).decode().partition("#")[0]
    return re.sub(f"^{SCHEME}:", "http:", text)


def use_chinese_font(settings: QWebEngineSettings) -> None:
    """Without this, the engine lays text out twice, and seeks a font for each character."""
    for family in ("StandardFont", "SerifFont", "SansSerifFont"):
        settings.setFontFamily(QWebEngineSettings.FontFamily[family], _chinese_font())


@cache
def _chinese_font() -> str:
    """Return the family in which the system writes Chinese."""
    layout = QTextLayout("汉", QFont())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return layout.glyphRuns()[0].rawFont().familyName()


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
        for moment, names in _SCRIPTS.items():
            script = QWebEngineScript()
            script.setSourceCode(
                "".join((RESOURCES / "viewer" / name).read_text("utf-8") for name in names)
            )
            script.setWorldId(WORLD)
            script.setInjectionPoint(moment)
            script.setRunsOnSubFrames(True)
            self.profile.scripts().insert(script)

    def pin(self, page: Page, reply: Reply) -> QUrl:
        """Return an address for exactly this page, in the folder that its relative links expect."""
        ticket = secrets.token_hex(8)
        self._pinned[ticket] = reply
        host, _slash, path = urls.key(page.url).partition("?")[0].partition("/")
        if not (_PLAIN_HOST.fullmatch(host) and QUrl(f"{SCHEME}://{host}/").isValid()):
            host = "document"
        return QUrl(f"{SCHEME}://{host}/{path}?{_TICKET}{ticket}")

    def unpin(self, address: QUrl) -> None:
        self._pinned.pop(address.query().removeprefix(_TICKET), None)

    def requestStarted(self, request: QWebEngineUrlRequestJob) -> None:
        url = request.requestUrl()
        if pinned := self._pinned.get(url.query().removeprefix(_TICKET)):
            _answer(request, pinned)
        elif servers:
            job = servers[-1](web_url(url), partial(_answer, request))
            request.destroyed.connect(job.drop)
        else:
            request.fail(QWebEngineUrlRequestJob.Error.UrlNotFound)


def _answer(request: QWebEngineUrlRequestJob, reply: Reply) -> None:
    buffer = QBuffer(request)
    buffer.setData(reply.body)
    if reply.policy:
        headers = {QByteArray(b"Content-Security-Policy"): [QByteArray(reply.policy)]}
        request.setAdditionalResponseHeaders(headers)  # type: ignore[arg-type]  # it takes lists
    request.reply(reply.content_type, buffer)


@cache
def engine() -> Engine:
    return Engine(QCoreApplication.instance())
