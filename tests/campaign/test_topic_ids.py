import pytest

from assessor.campaign.topic_ids import match_labels, match_typed


@pytest.mark.parametrize(
    ("labels", "ids", "expected"),
    [
        ("1 2", "TD1 TD2", "TD1 TD2"),
        ("0001 0002", "1 2", "1 2"),
        ("12.0", "12", "12"),
        ("7 8", "WT04-7 WT04-8", "WT04-7 WT04-8"),
        ("qtest3", "clef2015.test.3", "clef2015.test.3"),
        ("td01 NP2", "TD1 NP2", "TD1 NP2"),
        ("2.1 2.2 1_2", "1 2", "- - -"),
        ("TD1 NP1", "1", "- -"),
        ("1 2", "HP1 NP2", "- -"),
        ("1", "01 001", "-"),
    ],
)
def test_labels_match_only_where_each_side_has_one_prefix(labels, ids, expected):
    found = match_labels(labels.split(), ids.split())
    assert " ".join(found.get(label, "-") for label in labels.split()) == expected


def test_a_person_may_drop_a_prefix_where_one_topic_fits():
    ids = ["HP1", "NP2", "HP3", "NP3"]
    assert [match_typed(label, ids) for label in ("2", "np02", "HP2", "3")] == [
        "NP2",
        "NP2",
        None,
        None,
    ]


def test_topics_with_another_prefix_are_added_and_reword_nothing(org):
    org.topics("HP1", "HP2", task="nav")
    org.topics("NP1", "NP2", task="nav", title="other")
    assert len(org.campaign.topics.all()) == 4
