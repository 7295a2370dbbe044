"""A simulated assessor's answers on chinese-web. A model wrote the rule and chose the words.

A page is a key resource if its URL is a folder's or a default file's, its title holds one of the
topic's words, and no crawled page above it, on its host or a host above, also meets those two
conditions.

A page answers a navigation topic if it lies directly in the target's folder and has its title.
"""

import re

from assessor.judging.location import is_beneath
from assessor.pages import urls
from assessor.pages.content import Content

_WORDS = {
    "1": "公益|慈善",
    "2": "网游|游戏",
    "3": "房产|地产|楼盘",
    "4": "软件.*下载|下载.*软件",
    "5": "mozilla|moztw|firefox",
    "6": "气模",
    "7": "药业|制药",
    "8": "动画|动漫",
}


class Oracle:
    def __init__(self, campaign):
        self._collection = campaign.collection
        self._targets = {topic: each.docs[0] for topic, each in campaign.targets.all("nav").items()}

    def says_yes(self, task, topic, doc):
        if task == "nav":
            target = self._targets[topic]
            return _folder(doc) == _folder(target) and self._title(doc) == self._title(target)
        above = (e.id for e in self._collection.entries_above(doc) if is_beneath(doc, e.url))
        return self._is_entry(topic, doc) and not any(self._is_entry(topic, up) for up in above)

    def _is_entry(self, topic, doc):
        is_folder = urls.family(doc).endswith("/")
        return is_folder and bool(re.search(_WORDS[topic], self._title(doc), re.IGNORECASE))

    def _title(self, doc):
        page = self._collection.readable_page(doc)
        return Content(page).title if page else ""


def _folder(url):
    return urls.family(url).rpartition("/")[0]
