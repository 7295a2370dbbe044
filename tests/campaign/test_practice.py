import pytest

from tests.builders import A, B, C, finish, opened, say


@pytest.fixture(autouse=True)
def practice(org):
    org.pooled([A, B, C], topics="12")
    org("practice", "2")
    org("rule", "2", A, "yes", "--lead", "lead", "--reason", "It is the entry page.")
    org("rule", "2", B, "no", "--lead", "lead")


def test_everyone_gets_the_ruled_pages_first_with_their_solutions(org):
    org("assign", "ann", "bo", "--overlap", 1)
    for path in org.packs():
        with opened(path) as pack:
            first, second = pack.workload.topics
        solutions = {
            item.doc: (item.solution.grade, item.solution.explanation) for item in first.items
        }
        assert solutions == {A: (1, "It is the entry page."), B: (0, "")}
        assert [item.solution for item in second.items] == [None] * 3


def test_practice_never_enters_qrels_scores_or_the_topics_for_participants(org):
    finish(org.desk("ann"), lambda topic, doc: doc == A)
    assert {line.split()[0] for line in org("export qrels").stdout.splitlines()} == {"1"}
    assert org.json("score")["topics"] in (1, ["1"])
    assert [topic["id"] for topic in org.json("export topics")] == ["1"]


def test_the_lead_sees_each_persons_first_answers(org):
    say(say(org.desk("ann"), {A: "no", B: "no"}), {A: "yes"})
    expected = {"name": "ann", "topic": "2", "pages": 2, "answered": 2, "correct": 1}
    assert org.json("practice")["results"] == [expected]
    assert "ann" in org("practice").stdout


def test_a_mark_made_by_a_slip_is_undone_without_loss(org):
    org("practice", "2", "--undo")
    assert org.qrels("--draft", topic="2") == {A: 1, B: 0}


def test_answers_given_beside_the_solutions_never_come_to_count(org):
    say(org.desk("ann"), {A: "yes"})
    assert "reopened" in org("practice", "2", "--undo").stdout
    assert org.qrels("--draft", topic="2") == {}
