"""Bytes to text. A language chooses the candidate encodings, since no one list serves all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from assessor.support.i18n import N_


class Language(NamedTuple):
    title: str
    encodings: tuple[str, ...]
    """These are the encodings besides Unicode's, the most usual first."""


CHINESE, ANY_LANGUAGE = "chinese", "any"
_KNOWN = {
    CHINESE: Language(N_("Chinese"), ("gb18030", "big5hkscs")),
    "western": Language(N_("Western European"), ("cp1252",)),
    "japanese": Language(N_("Japanese"), ("cp932", "euc_jis_2004", "iso2022_jp_2")),
    "korean": Language(N_("Korean"), ("cp949",)),
}
_OTHERS = ("cp1250", "cp1251", "koi8-r", "koi8-u", "cp874", *(f"cp{n}" for n in range(1253, 1259)))
_ALL = ("cp1252", *(name for language in _KNOWN.values() for name in language.encodings), *_OTHERS)
LANGUAGES = _KNOWN | {ANY_LANGUAGE: Language(N_("Other or mixed"), tuple(dict.fromkeys(_ALL)))}
UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_CLEAR_MAJORITY = 0.85


def encodings_of(language: str) -> tuple[str, ...]:
    """Return the candidates for a language. A collection that names none is Chinese."""
    return UNICODE + LANGUAGES.get(language, LANGUAGES[CHINESE]).encodings


def byte_encodings_of(language: str) -> tuple[str, ...]:
    """Return the candidates in which a phrase can be sought as bytes."""
    return UNICODE[:1] + encodings_of(language)[len(UNICODE) :]


def choices_for(language: str) -> list[str]:
    """Return the encodings that a person may pick for a page, those of its language first."""
    names = dict.fromkeys(encodings_of(language) + encodings_of(ANY_LANGUAGE))
    return [name for name in names if name != "utf-8-sig"]


ENCODINGS = encodings_of(CHINESE)
SHORT_TEXT_ENCODINGS = (*UNICODE, "gb18030")
"""These are for ids and file names: a few GBK characters among ASCII would be taken for Big5."""


def detect_encoding(data: bytes, among: Sequence[str] = ENCODINGS) -> str | None:
    """Return the name of a Python codec, or None where the data looks binary."""
    import chardet

    return chardet.detect(
        data,
        include_encodings=among,
        no_match_encoding=among[len(UNICODE)],
        compat_names=False,
        max_bytes=len(data) + 1,
    )["encoding"]


def propose_language(bodies: Iterable[bytes]) -> str:
    """Return the language to whose encodings nearly all of a sample belongs, Unicode aside."""
    found = Counter(detect_encoding(body, encodings_of(ANY_LANGUAGE)) for body in bodies)
    total = sum(found[name] for name in LANGUAGES[ANY_LANGUAGE].encodings)
    for name, language in _KNOWN.items():
        if sum(found[each] for each in language.encodings) > _CLEAR_MAJORITY * total:
            return name
    return ANY_LANGUAGE
