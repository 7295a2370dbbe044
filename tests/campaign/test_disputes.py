"""Bringing ties to none without ruling on each, and a model as a second judge."""

import pytest

from tests.builders import A, B, C, D, finish, opened, place, say


@pytest.fixture
def tied(org):
    org.topics("1", task="graded")
    org.run("x", {"1": [A, B, C, D]}, task="graded")
    org("pool")
    org.votes("ann", {A: 3, B: 0, C: 1, D: 2}, task="graded")
    org.votes("bo", {A: 1, B: 2, C: 0, D: 3}, task="graded")
    assert org.disputed("graded") == [A, B]
    return org


def test_a_third_person_gets_each_tie_once_and_decides_it(tied):
    assert "Everyone has seen 2 pages" in tied("assign", "--ties").stderr
    tied("assign", "cy", "di", "--ties")
    assert "given one already" in tied("assign", "cy", "di", "ed", "--ties").stderr
    for name in ("cy", "di"):
        assert len(finish(tied.desk(name), lambda topic, doc: 2)) == 1
    assert tied.qrels() == {A: 2, B: 2, C: 0, D: 2}
    assert {(pair["a"], pair["b"]) for pair in tied.json("agreement")["pairs"]} == {("ann", "bo")}


@pytest.mark.parametrize(
    ("answer", "grades"), [("higher", (3, 2)), ("lower", (1, 0)), ("1", (1, 1))]
)
def test_one_recorded_ruling_settles_them_all(tied, answer, grades):
    tied("disputes", answer, "--lead", "lead", status=1)
    tied("disputes", answer, "--lead", "lead", "--reason", "By policy.")
    assert (tied.qrels()[A], tied.qrels()[B]) == grades
    assert "By policy." in tied("why", "1", B).stdout


def test_only_the_selected_disputes_are_settled(tied):
    disputes = tied.campaign.disputes
    assert disputes.settle(None, "lower", "lead", "Strict.", disputes.all()[1:]) == 1
    assert [each["doc"] for each in tied.json("disputes")["disputes"]] == [A]
    assert "ann" in tied("disputes").stdout


def test_a_models_labels_are_shown_to_the_lead_alone_and_decide_nothing(tied):
    tied.votes("robot", {A: 3, B: 3, C: 3, D: 2}, "--model", task="graded")
    votes = place(tied.lead_desk(), A).item.votes
    assert [(v.assessor, v.is_model) for v in votes] == [
        ("ann", False),
        ("bo", False),
        ("robot", True),
    ]
    tied("disputes", "lower", "--lead", "lead", "--reason", "Strict.")
    tied.votes("late robot", {A: 2}, "--model", task="graded")
    assert tied.json("status")["tasks"]["graded"]["for_lead"] == 0
    tied("assign", "cy", "--against", "robot")
    (state,) = tied.campaign.judgments.states()
    assert state.assigned == {"cy": {C: "recheck", D: "decoy"}}
    (path,) = tied.packs()
    assert b"robot" not in path.read_bytes()


def test_the_ties_of_dl19_come_to_none_though_nothing_was_pooled(real_data, org):
    source = real_data / "dl19"
    org("import topics", source / "topics.tsv", "--task", "graded")
    for path in sorted((source / "main").iterdir()):
        org("import judgments", path, "--assessor", path.stem)
    ties = len(org.disputed("graded"))
    org("assign", "--ties")
    answered = 0
    for path in org.packs():
        with opened(path) as pack:
            desk = pack.desk()
            answered += desk.progress()[1] - desk.progress()[0]
            desk.answer_all(list(desk.upcoming(None)), 1)
        org("merge", path)
    assert (answered, org.disputed("graded")) == (ties, []) and ties > 1000


def test_the_inbox_has_each_current_note(org):
    org.pooled([A, B])
    desk = say(org.desk("ann"), {A: "no"})
    for doc, text in ((A, "first"), (A, "Does a shop count?"), (B, "slip"), (B, "")):
        desk.write_note(place(desk, doc), text)
    notes = org.json("notes")["notes"]
    assert [(n["topic"], n["doc"], n["assessor"], n["text"]) for n in notes] == [
        ("1", A, "ann", "Does a shop count?")
    ]
    assert "Does a shop count?" in org("notes").stdout
