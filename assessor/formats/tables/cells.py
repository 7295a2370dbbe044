"""How people and spreadsheets spell what a cell holds."""

import re
import unicodedata

# “1,000” and “1.000” may be one or a thousand, so they are not whole numbers here.
WHOLE = re.compile(r"[-+]?\d{1,15}(?:[.,](?!000(?!0))0+)?(?:[eE]\+?00?)?", re.ASCII)
NUMBER = re.compile(
    r"[-+]?(?:(?:\d++(?:[.,]\d*+)?|[.,]\d++)(?:e[-+]?\d++)?|inf(?:inity)?)",
    re.ASCII | re.IGNORECASE,
)
SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0|SPILL)!|#{3,}$)")
YES_WORDS = frozenset(["yes", "y", "true", "relevant", "是", "相关", "相關"])
NO_WORDS = frozenset(
    ["no", "n", "false", "irrelevant", "nonrelevant", "notrelevant", "否", "不相关", "不相關"]
)
KINDS = ("home", "named")

_SPREADSHEET_WHOLE = re.compile(r"\d{1,9}[.,]0{1,2}|\d(?:[.,]\d{1,8})?E\+0\d", re.ASCII)


def plain(cell: str) -> str:
    """Return a cell without its full-width spelling, and without broken bytes."""
    if cell.isascii():
        return cell
    return unicodedata.normalize("NFKC", cell).replace("−", "-").encode(errors="replace").decode()


def shown(cell: str, most: int = 60) -> str:
    """Return as much of a cell as a message needs."""
    return " ".join(cell.encode(errors="replace").decode().split())[:most]


def bare_name(cell: str) -> str:
    """Return a header's cell, or a word, without its case, blanks and punctuation."""
    return re.sub(r"[\W_]", "", plain(cell).lower())


def number(cell: str, spelling: re.Pattern[str] = NUMBER) -> float | None:
    cell = plain(cell)
    return float(cell.replace(",", ".")) if spelling.fullmatch(cell) else None


def numeric_grade(cell: str) -> int | None:
    """Read a whole number, or a level of NTCIR's such as `L2`."""
    found = number(re.sub(r"^[Ll](?=\d)", "", plain(cell)), WHOLE)
    return None if found is None else int(found)


def topic_id(cell: str) -> str:
    """Return a topic's id without the decimals that a spreadsheet gives a whole number."""
    cell = plain(cell)
    found = number(cell, _SPREADSHEET_WHOLE)
    return str(int(found)) if found is not None and found.is_integer() else cell
