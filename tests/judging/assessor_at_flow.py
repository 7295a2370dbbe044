"""A desk over a real event log, and a person who presses its keys by a clock of our own."""

from assessor.judging.desk import Desk, DeskPage
from assessor.judging.events import Role
from assessor.judging.flow import Flow
from assessor.judging.presses import Press
from assessor.judging.workload import Item, Topic, TopicWork, Workload, in_judging_order
from assessor.pages import urls
from assessor.tasks.files import presets


def workload(*topics, task="td", role=Role.VOTE, **topic_fields):
    """Each topic is a list of ids or items."""
    works = []
    for number, pages in enumerate(topics, 1):
        topic = Topic(task, str(number), f"topic {number}", **topic_fields)
        items = [page if isinstance(page, Item) else Item(page, urls.of_id(page)) for page in pages]
        works.append(TopicWork(topic, in_judging_order(items, topic, "ann")))
    return Workload("ann", role, [presets()[task]], works)


class Person:
    def __init__(self, log, work, source=None, **options):
        self.now, self.log = 100.0, log
        self.desk = Desk(log, work, source)
        self.flow = Flow(self.desk, lambda: self.now, **options)

    @property
    def asked(self):
        return type(self.flow.question).__name__

    @property
    def doc(self):
        return self.flow.question.page.item.doc

    def page(self, doc):
        progress = self.flow.route.topic
        return DeskPage(progress, progress.item(doc))

    def answers(self):
        """Return the grade or the state of each page that is not open."""
        return {
            doc: found.grade if found.state == "graded" else found.state.value
            for progress in self.desk.topics
            for doc, found in progress.states.items()
            if found.state != "open"
        }

    def press(self, *keys):
        """Look at what is on screen for a second before each press."""
        for key in keys:
            self.flow.shown()
            self.hit(key, after=1)
        return self

    def hit(self, key, after, is_repeat=False):
        self.now += after
        if len(key) == 1 and key.isalpha():
            self.flow.type_letter(Press(self.now))
        else:
            self.flow.press(key, Press(self.now, is_repeat))
