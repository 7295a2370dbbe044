"""Bytes to text."""

from collections.abc import Sequence

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs")


def detect_encoding(data: bytes, among: Sequence[str] = ENCODINGS) -> str | None:
    """The name of a Python codec, or None where the data looks binary."""
    import chardet

    return chardet.detect(
        data,
        include_encodings=among,
        no_match_encoding="gb18030",
        compat_names=False,
        max_bytes=len(data) + 1,
    )["encoding"]
