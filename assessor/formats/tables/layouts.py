"""What the columns of each kind of file may be called, and the layouts that other tools write.

To read one more layout, or one more name in a header, add it here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from assessor.formats.tables.cells import bare_name
from assessor.formats.tables.faults import Roles
from assessor.support.i18n import N_

SKIP = "-"
ROLE_TITLES = {
    "topic": N_("Topic"),
    "id": N_("Id"),
    "rank": N_("Rank"),
    "score": N_("Score"),
    "tag": N_("Tag"),
    "grade": N_("Grade"),
    "kind": N_("Kind"),
    "title": N_("Title"),
    "description": N_("Description"),
    "narrative": N_("Narrative"),
}


class Layout(NamedTuple):
    name: str
    columns: str
    """Each is a role, or the shape of a column that is left out. See `shapes.SHAPES`."""
    is_standard: bool = False
    """Whether ids that are no numbers are proof enough of this layout."""
    is_certain: bool = True
    """Whether a file that fits may be read without asking."""

    @property
    def shapes(self) -> list[str]:
        return self.columns.split()


@dataclass(frozen=True)
class Kind:
    name: str
    names: dict[str, str]
    """For each role, the names that a header gives it. Those before a `>` win over those after."""
    essentials: tuple[str, ...]
    """A reading must have all the roles of one of these. The fullest come first."""
    layouts: tuple[Layout, ...]
    holds_prose: bool = False

    @property
    def roles(self) -> Roles:
        return tuple(self.names)

    def roles_of(self, layout: Layout) -> Roles:
        roles = (shape.partition(":")[0] for shape in layout.shapes)
        return tuple(role if role in self.names else SKIP for role in roles)

    def is_complete(self, roles: Sequence[str]) -> bool:
        return any(set(essential.split()) <= set(roles) for essential in self.essentials)

    def role_named(self, name: str) -> str | None:
        return next(iter(self.columns_named([name])), None)

    def columns_named(self, header: Sequence[str]) -> dict[str, list[int]]:
        """Return the columns that a header names for each role. Several are equally likely."""
        names = dict(enumerate(map(bare_name, header)))
        found = {}
        for role, tiers in self._tiers.items():
            for tier in tiers:
                if columns := [column for column, name in names.items() if name in tier]:
                    found[role] = columns
                    names = {column: names[column] for column in names if column not in columns}
                    break
        return found

    @cached_property
    def _tiers(self) -> dict[str, list[set[str]]]:
        return {
            role: [set(tier.split()) for tier in names.split(">")]
            for role, names in self.names.items()
        }


_TOPIC_NUMBER = (
    "topicid > qid queryid questionid topicnumber topicnum topicno querynum num number"
    " 主题号 主题编号 主題號 主題編號 查询编号 查询号"
)
_TOPIC = f"{_TOPIC_NUMBER} > topic 主题 主題 > query 查询 查詢 编号 編號"
# PyTerrier writes its index's own number as docid, beside the docno.
_ID = (
    "docno > docid documentid corpusid pid passageid doc document url 网址 網址 链接 文档 文档号"
    " 文档编号 > id link page target answer 网页 答案 目标"
)

RUNS = Kind(
    "runs",
    {
        "topic": _TOPIC,
        "id": _ID,
        "rank": "rank ranking position 排名 名次",
        "score": "score sim similarity rsv 得分 分数 相似度",
        "tag": "tag run runid runtag runname > system name",
    },
    ("topic id rank score", "topic id rank", "topic id score"),
    (
        Layout("TREC", "topic Q0 id rank score tag"),  # also PyTerrier's and ranx's default
        Layout("TREC", "topic Q0 id rank score"),
        Layout("NTCIR", "topic any id rank score tag", is_standard=True),
        Layout("NTCIR", "topic iteration id rank score", is_standard=True),
        Layout("SEWM", "topic rank score id", is_standard=True),
        Layout("ColBERT", "topic id rank score"),
        Layout("MS MARCO", "topic id rank"),  # also PyTerrier's “minimal”
        Layout("Scores", "topic id score"),
    ),
)
JUDGMENTS = Kind(
    "judgments",
    {
        "topic": _TOPIC,
        "id": _ID,
        # BEIR and ranx call a grade a score.
        "grade": "grade rel relevance relevant label judgment judgement rating level"
        " 相关度 相关性 相關度 相關性 是否相关 判定 等级 > score 得分",
    },
    ("topic id grade",),
    (
        Layout("TREC", "topic iteration id grade", is_standard=True),  # also MS MARCO's
        Layout("NTCIR", "topic id grade", is_standard=True),  # also BEIR's and Cranfield's
        Layout("TREC prels", "topic id grade iteration probability", is_standard=True),
        Layout("Positives", "topic id", is_certain=False),
    ),
)
TARGETS = Kind(
    "targets",
    {"topic": f"{_TOPIC} > id", "id": _ID.replace(" id ", " "), "kind": "kind type 类型 類型"},
    ("topic id",),
    (Layout("SEWM", "topic id:page kind", is_standard=True),),
)
TOPICS = Kind(
    "topics",
    {
        "id": f"{_TOPIC_NUMBER} > id identifier 编号 編號 > no 序号 序號 > topic",
        "title": "title topictitle 标题 標題 > query querytext 查询 查询词 查詢 查詢詞"
        " > content keywords keyword 关键词 关键字 關鍵詞 > text > question 问题 > topic 主题 主題",
        "description": "description desc topicdescription 描述 说明 說明"
        " > question 问题 信息需求 資訊需求",
        "narrative": "narrative narr topicnarrative 叙述 敘述 > background 背景",
    },
    ("id title", "id description"),
    (
        Layout("TREC Million Query", "id:number priority title"),
        Layout("Table", "id:number title"),  # also MS MARCO's and ColBERT's
        Layout("Table", "id:number title description"),
        Layout("Table", "id:number title description narrative"),
        Layout("Titles", "title:line"),
    ),
    holds_prose=True,
)
KINDS = {kind.name: kind for kind in (TOPICS, TARGETS, RUNS, JUDGMENTS)}
