"""A made-up Chinese web, in which any page can be computed from its number."""

from bisect import bisect_right

import numpy as np

_PAGES_PER_SITE = 322  # as in CWT100g
_PAGES_PER_FOLDER = 40
_NAMES = b"xinghuo yunlu mingxiang kaifa-yuandi heibai wuling dongfang-keji huaxia".split()
_SECTIONS = b"news chanpin xinwen/guonei bbs download jiaoyu/2004 about article".split()
_TEXT_LENGTH = 2**20
_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=gb2312\r\n\r\n"
_PAGE = b"<html><head><title>%b</title></head><body><p>%b</p>%b</body></html>"
HOME, HOME_COPY, HOME_NEAR_COPY = range(3)
"""The first pages of every site."""


class Web:
    """With `raw`, 17% of the URLs hold raw GBK and 1% a space, as in a crawl of 2003."""

    def __init__(self, seed, pages, raw=False):
        random = np.random.default_rng(seed)
        self.pages, self.raw = pages, raw
        self.sites = max(1, pages // _PAGES_PER_SITE)
        shares = random.lognormal(0, 1.2, self.sites)
        sizes = 4 + random.multinomial(pages - 4 * self.sites, shares / shares.sum())
        self.starts = [0, *sizes.cumsum().tolist()]
        common = [
            chr(code) for code in range(0x4E00, 0x9FA6) if chr(code).encode("gb2312", "ignore")
        ]
        weights = 1 / np.arange(10, 10 + len(common))
        letters = random.choice(random.permutation(common), _TEXT_LENGTH, p=weights / weights.sum())
        letters[random.random(_TEXT_LENGTH) < 0.1] = "，"
        self._text = "".join(letters.tolist()).encode("gbk")

    def text(self, number, letters):
        start = number * 7919 % (_TEXT_LENGTH - letters)
        return self._text[2 * start : 2 * (start + letters)]

    def site_of(self, number):
        return bisect_right(self.starts, number) - 1

    def url(self, number):
        site = self.site_of(number)
        host = b"http://www.%b%d.test" % (_NAMES[site % len(_NAMES)], site)
        return host + self._path(self.starts[site], number - self.starts[site])

    def _path(self, home, place):
        if place <= HOME_NEAR_COPY:
            return (b"/", b"/index.html", b"/default.asp")[place]
        folder, file = divmod(place, _PAGES_PER_FOLDER)
        path = b"/%b%d/" % (_SECTIONS[(home + folder) % len(_SECTIONS)], folder)
        lot = (home + place) * 37 % 100 if self.raw else 100
        if not file:
            return path
        if lot < 18:
            return path + b"%b%d.htm" % (self.text(place, 3) if lot else b"new page ", place)
        return path + b"t%d.html" % (200400 + place)

    def reply(self, number):
        """Return a tiny page that links within its site."""
        site = self.site_of(number)
        home, end = self.starts[site : site + 2]
        place = number - home
        counter = b"<p>%d</p>" % number if place == HOME_NEAR_COPY else b""
        if place <= HOME_NEAR_COPY:
            number, place = home, HOME
        linked = (HOME, place - place % _PAGES_PER_FOLDER, place + 3, place + _PAGES_PER_FOLDER)
        rest = [
            b'<a href="%b">%b</a>' % (self._path(home, other), self.text(home + other, 4))
            for other in linked
            if home + other < end
        ]
        words = self.text(number, 70)
        return _HEAD + _PAGE % (words[:16], words[16:], b"".join(rest) + counter)
