"""The words of a text, and marking those of a topic in pages."""

import re
from collections.abc import Iterable

_CHINESE_STOP_WORDS = "的 了 和 与 及 是 在 之 什么 哪里 如何"
_ENGLISH_STOP_WORDS = "a an and are do does for how in is of on the to what"
_STOP_WORDS = frozenset(f"{_CHINESE_STOP_WORDS} {_ENGLISH_STOP_WORDS}".split())
_SHORT_LATIN_WORD = re.compile("[a-z]{1,4}", re.IGNORECASE)


def squeeze(text: str) -> str:
    """Return a text with single spaces between its words."""
    return " ".join(text.split())


def split_words(title: str) -> list[str]:
    import rjieba

    words = (word.lower() for word in rjieba.cut(title) if any(map(str.isalnum, word)))
    kept = list(dict.fromkeys(word for word in words if word not in _STOP_WORDS))
    # A lone character is in nearly every page, so it is marked only for want of anything better.
    return [word for word in kept if len(word) > 1] or kept


def pattern_of(words: Iterable[str]) -> str:
    """Return a regular expression for the words, which Python, Qt and JavaScript read alike.

    A short Latin word must begin a word, so that "art" is found in "arts" but not in "start".
    """
    longest_first = sorted(filter(None, words), key=len, reverse=True)
    patterns = (
        f"(?<![a-z]){word}" if _SHORT_LATIN_WORD.fullmatch(word) else re.escape(word)
        for word in longest_first
    )
    return "|".join(patterns) or "(?!)"


def count_words(text: str, words: Iterable[str]) -> int:
    return len(re.findall(pattern_of(words), text, re.IGNORECASE))
