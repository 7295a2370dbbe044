"""A spreadsheet's header row, which may give the columns in any order, and add others."""

import re

_NAMES = {
    "topic": "topic topicid qid query queryid 主题 主题号 主题编号",
    "id": "url doc docid docno document 网址 文档",
    "rank": "rank 排名 名次",
    "score": "score sim similarity 得分 相似度",
    "tag": "tag run runid runtag",
    "grade": "grade rel relevance label judgment 相关度 相关性",
    "kind": "kind type 类型",
}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
_FILLERS = ("Q0", "0")
_LAYOUTS = (
    ("topic", "Q0", "id", "rank", "score", "tag"),
    ("topic", "rank", "score", "id"),
    ("topic", "0", "id", "grade"),
    ("topic", "id", "kind"),
)


def column_name(cell: str) -> str:
    """A header's cell without its case, blanks and punctuation."""
    return re.sub(r"[\W_]", "", cell.lower())


def arrangement(header: list[str]) -> list[int | str]:
    """For each field of the usual layout, its column or its fixed text. Empty for no header."""
    roles = [_ROLE_OF.get(column_name(cell)) for cell in header]
    for layout in _LAYOUTS:
        if all(part in _FILLERS or roles.count(part) == 1 for part in layout):
            return [part if part in _FILLERS else roles.index(part) for part in layout]
    return []
