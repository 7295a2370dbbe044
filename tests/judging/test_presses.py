"""An answer takes a fresh press, on a question that has been seen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.judging.presses import SECONDS_TO_SEE, Press
from assessor.store.event_log import EventLog
from assessor.store.kinds import PACK
from tests.judging.assessor_at_flow import Person, workload

SITES = [f"http://{name}.test/" for name in "abcdefgh"]


def test_a_key_held_for_three_seconds_answers_once(sit):
    ann = sit(SITES).press("1")
    for pause in [0.66] + [0.04] * 60:
        ann.flow.shown()
        ann.hit("1", after=pause, is_repeat=True)
    assert list(ann.answers().values()) == [1]
    assert "held key" in ann.flow.ignored
    assert ann.flow.stored.startswith("Stored: “Key resource” for ")


@pytest.mark.parametrize("key", ["0", "1", "8", "F2", "F4"])
def test_presses_300_ms_apart_answer_once_however_many(sit, key):
    ann = sit(SITES).press(key)
    for _again in range(5):
        ann.flow.shown()
        ann.hit(key, after=0.3)
    assert len(ann.answers()) == 1
    assert len(ann.press(key).answers()) == 2


def test_a_press_that_waited_in_the_queue_is_judged_by_when_it_was_made(sit):
    ann = sit(SITES).press("0")
    made = Press(ann.now + 0.5)
    ann.now += 0.6
    ann.flow.shown()
    ann.now += 2
    ann.flow.press("0", made)
    assert len(ann.answers()) == 1
    assert ann.flow.ignored == "Not recorded: the page was still loading."


def test_the_time_on_screen_counts_from_when_the_page_was_shown(sit):
    ann = sit(SITES)
    ann.now += 5
    ann.flow.shown()
    ann.hit("1", after=0.39)
    assert not ann.answers()
    assert ann.flow.ignored.startswith("Not recorded")


@pytest.mark.parametrize("pause", [0.1, 0.6, 8])
@pytest.mark.parametrize("typed", ["loupan1", "lou2pan1", "yn0"])
def test_typed_pinyin_answers_nothing_at_any_speed(sit, typed, pause):
    ann = sit(SITES)
    ann.flow.shown()
    for key in typed:
        ann.hit(key, after=pause)
    assert not ann.answers()
    assert "typing" in ann.flow.ignored
    ann.hit("0", after=1.1)
    assert list(ann.answers().values()) == [0]


def test_the_digits_of_a_typed_word_answer_nothing(sit):
    ann = sit(SITES)
    ann.flow.shown()
    for key in "win1001":
        ann.hit(key, after=0.6)
    assert not ann.answers()


@pytest.mark.parametrize("is_unviewable", [False, True])
def test_later_and_cannot_view_need_no_page_but_a_grade_does(sit, is_unviewable):
    ann = sit(SITES)
    ann.flow.hidden(is_unviewable)
    ann.hit("0", after=9)
    assert ("cannot be shown" if is_unviewable else "loading") in ann.flow.ignored
    ann.hit("F2", after=1)
    ann.hit("F4", after=1)
    assert sorted(ann.answers().values()) == ["cannot-view", "later"]


def test_the_old_digits_of_later_and_cannot_view_answer_nothing(sit):
    ann = sit(SITES).press("2", "3")
    assert not ann.answers()
    assert "F2" in ann.flow.ignored


def test_time_in_another_window_does_not_count(sit, log):
    ann = sit(SITES)
    ann.flow.shown("digest")
    ann.now += 3
    ann.flow.stopwatch.set_paused(True)
    ann.now += 50
    ann.flow.stopwatch.set_paused(False)
    ann.hit("0", after=2)
    assert [(event.seconds, event.digest) for event in log.select()] == [(5, "digest")]


KEYS = st.sampled_from([*"0011279+x", "Enter", "Enter", "Esc", "F2", "F4", "Del", "Ctrl+P"])
MOVES = st.sampled_from(["show", "show", "show", "undo", "step", "topic", "select", "link"])
PRESSES = st.tuples(KEYS, st.sampled_from([0.05, 0.3, 0.5, 2, 2]), st.sampled_from([0, 0, 0, 1]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(steps=st.lists(MOVES | PRESSES | PRESSES, min_size=30, max_size=80))
def test_no_grade_is_ever_stored_unseen_or_unsaid(tmp_path_factory, steps):
    pages = [site + path for site in SITES[:2] for path in ("", "a/", "a/1.htm", "index.htm")]
    path = tmp_path_factory.mktemp("flow") / "ann.pack"
    with PACK.create(path) as db:
        log = EventLog(db, path)
        ann = Person(log, workload(pages, pages))
        flow, shown = ann.flow, {}
        moves = {
            "show": lambda: (flow.shown(), shown.setdefault(flow.question, ann.now)),
            "undo": flow.undo,
            "step": lambda: flow.route.step(1),
            "topic": lambda: flow.route.step_topic(1),
            "select": lambda: flow.route.select(flow.route.topic.items[1:3]),
            "link": lambda: flow.route.read_link(None),
        }
        for step in steps:
            if step in moves:
                moves[step]()
                continue
            question, before = flow.question, set(log.select())
            ann.hit(*step)
            new = set(log.select()) - before
            assert new or flow.ignored or flow.question is not question or step[0] == "Esc"
            assert not new or (flow.stored and not step[2])
            about = {each.doc for each in getattr(question, "items", ())}
            if any(isinstance(event.answer, int) for event in new):
                assert ann.now - shown[question] >= SECONDS_TO_SEE - 1e-9
                about |= question.site.ticked if step[0] == "+" else set()
            assert all(event.doc in about | {question.page.item.doc} for event in new)
