"""The terms under which a page is filed, and the full-text queries that find them.

Chinese has no spaces, so it is filed by character and by pair of characters, and needs no
dictionary. A term holds only letters and digits, so no user's text can become query syntax.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from itertools import pairwise
from operator import add
from typing import NamedTuple
from urllib.parse import unquote

from assessor.pages import urls

_IN_URL, _WHOLE_TITLE = "/", "="
MARKS = _IN_URL + _WHOLE_TITLE
"""These begin a term that only the URL has, and the term that stands for a whole title."""

# Thai, kana, Hangul and the Han characters.
_UNSPACED = "\u0e01-\u0e2e\u3005\u3007\u3041-\u3096\u30a1-\u30fa\u30fc\uac00-\ud7a3"
_UNSPACED += "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003ffff"
_RUN = re.compile(f"([{_UNSPACED}]+)|([^\\W_{_UNSPACED}]+)")
_LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SCHEME = re.compile(r"\bhttps?://", re.IGNORECASE)

_Runs = list[tuple[str, str]]
"""Each is (characters that are written without spaces, "") or ("", a word)."""


class Queries(NamedTuple):
    """These are FTS5 expressions. Each finds all that the one before it does."""

    whole_title: str
    as_typed: str
    in_title: str
    anywhere: str


def terms_of(title: str, url: str) -> str:
    """Return a page's terms, with spaces between them."""
    runs = _runs(title)
    in_title = _terms(runs)
    in_url = _terms(_runs(_address(url))) - in_title
    return " ".join([_whole_title(runs), *in_title, *(_IN_URL + term for term in in_url)])


def queries_for(text: str) -> Queries | None:
    """Return None for a text without a letter or a digit."""
    runs = _runs(" ".join(_address(part) if urls.is_web(part) else part for part in text.split()))
    if not runs:
        return None
    as_typed: list[list[str]] = []
    in_pieces: list[list[str]] = []
    for characters, word in runs:
        terms = _pairs(characters) or [characters or word]
        as_typed += ([term] for term in terms)
        # With either neighbour for each character, 北京大学图书馆 finds 图书馆 - 北京大学.
        in_pieces += [terms[:1], terms[-1:], *map(list, pairwise(terms[1:-1]))]
    return Queries(
        _all_of([[_whole_title(runs)], *as_typed]),
        _all_of(as_typed),
        _all_of(in_pieces),
        _all_of([*terms, *(_IN_URL + term for term in terms)] for terms in in_pieces),
    )


def _all_of(choices: Iterable[list[str]]) -> str:
    groups = (" OR ".join(f'"{term}"' for term in terms) for terms in choices)
    return " AND ".join(f"({group})" for group in dict.fromkeys(groups))


def _address(url: str) -> str:
    return unquote(urls.readable(_SCHEME.sub("", url)))


def _runs(text: str) -> _Runs:
    """Split a text, without regard to case, accents or the width of its letters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return _RUN.findall(text.casefold())


def _terms(runs: _Runs) -> set[str]:
    terms: set[str] = set()
    for characters, word in runs:
        if characters:
            terms.update(characters, _pairs(characters))
        elif word.isalpha() or word.isdigit():
            terms.add(word)
        else:  # "qq" is to find "QQ2004"
            terms.update([word], _LETTERS_OR_DIGITS.findall(word))
    return terms


def _pairs(characters: str) -> list[str]:
    return list(map(add, characters, characters[1:]))


def _whole_title(runs: _Runs) -> str:
    letters = "".join(map("".join, runs))
    return f"{_WHOLE_TITLE}{zlib.crc32(letters.encode()):x}"
