from itertools import permutations

import pytest

from assessor.judging.events import EventBatch
from assessor.judging.tally import Tally
from assessor.judging.verdict import CONFLICT, verdict_of_opinions
from assessor.tasks.files import presets

YES, NO = 1, 0
BINARY = presets()["td"]


@pytest.mark.parametrize(
    ("rulings", "is_target", "opinions", "expected"),
    [
        ([], False, [], "open"),
        ([], False, [NO], NO),
        ([], False, [YES, NO], "disputed"),
        ([], False, [YES, NO, YES], YES),
        ([], True, [NO, NO], YES),
        ([NO], True, [YES], NO),
        (["unjudgeable"], False, [YES], "unjudgeable"),
        ([YES, NO], False, [YES], "disputed"),
    ],
)
def test_rulings_come_before_targets_and_targets_before_votes(
    rulings, is_target, opinions, expected
):
    batches = [said(f"lead{n}", answer, "p", role="ruling") for n, answer in enumerate(rulings)]
    batches += [said(f"person{n}", answer, "p") for n, answer in enumerate(opinions)]
    assert verdicts(batches, "p", targets="p" if is_target else ()) == [expected]


@pytest.mark.parametrize(
    ("opinions", "expected"),
    [
        ([3, 0, 1], 1),
        ([3, 2], 2),
        ([1, 0], 0),
        ([2, 1], "disputed"),
        ([0, 2, 3, 3], 2),
        ([3, 3, CONFLICT], "disputed"),
    ],
)
def test_grades_give_their_lower_median_unless_the_threshold_parts_the_middle(opinions, expected):
    assert verdict_of_opinions(opinions, relevant_from=2) == expected


def said(name, answer, *docs, role="vote", basis="direct", parent=""):
    return EventBatch(name, role, 1, basis, parent, answer, list(docs))


def verdicts(batches, docs, canonicals=None, targets=()):
    """The verdicts, which must be the same in every order of the events."""
    tallies = (Tally(BINARY, order, canonicals or {}, targets) for order in permutations(batches))
    (found,) = {tuple(map(tally.verdict, docs)) for tally in tallies}
    return list(found)


def test_people_are_counted_and_not_events():
    batches = [said("ann", YES, "p", "twin"), said("bo", NO, "p")]
    assert verdicts(batches, ["p", "twin"], {"twin": "p"}) == ["disputed"] * 2


def test_states_of_the_work_and_models_give_no_verdict():
    batches = [
        said("ann", "later", "p"),
        said("bo", "cannot-view", "p"),
        said("m", NO, "p", role="model"),
    ]
    assert verdicts(batches, "p") == ["open"]


CONFIRMED = [said("ann", YES, "p"), said("ann", YES, "c", basis="copy", parent="p")]


def test_a_confirmed_copy_shares_the_verdict_of_its_original():
    assert verdicts([*CONFIRMED, said("lead", NO, "p", role="ruling")], "pc") == [NO, NO]


def test_a_confirmation_is_one_vote():
    assert verdicts([*CONFIRMED, said("bo", NO, "c")], "pc") == [YES, "disputed"]


def test_a_ruling_on_a_confirmed_copy_stands_against_the_votes_on_it():
    against = [said("bo", NO, "c"), said("cy", NO, "c")]
    ruling = said("lead", YES, "c", role="ruling")
    assert verdicts([*CONFIRMED, *against, ruling], "pc") == [YES, YES]


def test_people_may_confirm_copies_of_each_other():
    reverse = [said("bo", YES, "c"), said("bo", YES, "p", basis="copy", parent="c")]
    assert verdicts([*CONFIRMED, *reverse], "pc") == [YES, YES]
    assert len(Tally(BINARY, [*CONFIRMED, *reverse], {}).verdicts) == 1


def test_a_derived_no_lapses_when_a_derived_no_outvotes_its_parent():
    batches = [
        said("ann", YES, "sub"),
        said("ann", NO, "leaf", basis="part", parent="sub"),
        said("bo", YES, "root"),
        said("bo", NO, "sub", basis="part", parent="root"),
        said("cy", NO, "sub"),
    ]
    assert verdicts(batches, ["root", "sub", "leaf"]) == [YES, NO, "open"]


def test_in_navigation_a_yes_confirms_a_copy_of_the_target():
    tally = Tally(BINARY, [said("ann", YES, "c"), said("ann", NO, "x")], {}, ["t"])
    assert tally.group("c") == "t"
    assert tally.verdicts == {"t": YES, "x": NO}
