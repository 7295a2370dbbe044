"""Estimating the size of packs before they are written, from a sample of their sites."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

import msgspec

from assessor.campaign.pack_order import PackOrder
from assessor.collection.packing import PageChoice
from assessor.collection.source import PageSource
from assessor.pages import urls
from assessor.store.packed_pages import compress_block, entry_size
from assessor.support.i18n import _
from assessor.support.progress import Progress, track

_EMPTY_PACK_BYTES = 50_000
_SAMPLED_DOCS, _SAMPLED_DOCS_OF_A_SITE = 100, 40
_SAMPLED_BLOCKS, _PAGES_PER_BLOCK = 32, 24


def estimate_sizes(
    orders: Sequence[PackOrder], source: PageSource | None, progress: Progress
) -> dict[str, int]:
    """Return about how many bytes each person's pack will take."""
    docs = [order.docs for order in orders]
    per_doc = _bytes_per_doc(source, _sample(docs), progress) if source else 0
    return {
        order.name: _EMPTY_PACK_BYTES
        + len(msgspec.json.encode((order.workload, order.events)))
        + round(per_doc * len(its_docs))
        for order, its_docs in zip(orders, docs, strict=True)
    }


def sizes_sentence(sizes: Mapping[str, int]) -> str:
    total, largest = _rounded(sum(sizes.values())), _rounded(max(sizes.values()))
    if len(sizes) == 1:
        return _("The pack will take about {size}.").format(size=total)
    sentence = _("The {count} packs will take about {total}, and the largest about {largest}.")
    return sentence.format(count=len(sizes), total=total, largest=largest)


def _rounded(size: int) -> str:
    """Two digits are as many as an estimate has."""
    megabytes = float(f"{max(size / 1e6, 0.1):.2g}")
    return f"{megabytes / 1000:g} GB" if megabytes >= 1000 else f"{megabytes:g} MB"


def _sample(packs: list[dict[str, bool]]) -> dict[str, bool]:
    """Take a pack's pages on one site together, since they link to the same pages."""
    groups: dict[tuple[str, int], dict[str, bool]] = defaultdict(dict)
    for number, docs in enumerate(packs):
        for doc, with_site in docs.items():
            groups[urls.site(doc), number][doc] = with_site
    sample: dict[str, bool] = {}
    sites = set()
    for site, number in sorted(groups, key=lambda group: zlib.crc32(ascii(group).encode())):
        if site not in sites and len(sample) < _SAMPLED_DOCS:
            sites.add(site)
            sample.update(islice(groups[site, number].items(), _SAMPLED_DOCS_OF_A_SITE))
    return sample


def _bytes_per_doc(source: PageSource, docs: dict[str, bool], progress: Progress) -> float:
    stage = _("Estimating the size")
    with source.reading_many():
        choice = PageChoice(source, progress)
        choice.add_judged(docs, lambda done: progress(stage, done, len(docs)))
        chosen = sorted(map(choice.mentioned.__getitem__, choice.chosen))
        step = max(_PAGES_PER_BLOCK, len(chosen) // _SAMPLED_BLOCKS)
        blocks = [chosen[start : start + _PAGES_PER_BLOCK] for start in range(0, len(chosen), step)]
        source.gather((entry.id for block in blocks for entry in block), progress)
        compressed = sum(
            len(compress_block(list(filter(None, map(source.page_at, block)))))
            for block in track(blocks, stage, progress)
        )
    pages = compressed * len(chosen) / max(1, sum(map(len, blocks)))
    return (pages + sum(map(entry_size, choice.mentioned.values()))) / max(1, len(docs))
