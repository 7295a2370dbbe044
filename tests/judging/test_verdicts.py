from itertools import permutations

import pytest

from assessor.judging.events import Bundle
from assessor.judging.tally import Tally
from assessor.judging.verdict import CONFLICT, verdict


@pytest.mark.parametrize(
    ("rulings", "is_target", "opinions", "expected"),
    [
        ([], False, [], "open"),
        ([], False, ["no"], "no"),
        ([], False, ["yes", "no"], "disputed"),
        ([], False, ["yes", "no", "yes"], "yes"),
        ([], False, ["yes", "yes", CONFLICT], "disputed"),
        ([], True, ["no", "no"], "yes"),
        (["no"], True, ["yes"], "no"),
        (["unjudgeable"], False, ["yes"], "unjudgeable"),
        (["yes", "no"], False, ["yes"], "disputed"),
    ],
)
def test_rulings_come_before_targets_and_targets_before_votes(
    rulings, is_target, opinions, expected
):
    assert verdict(rulings, is_target, opinions) == expected


def said(name, answer, *docs, role="vote", basis="direct", parent=""):
    return Bundle(name, role, 1, basis, parent, answer, list(docs))


def verdicts(bundles, docs, heads=None, targets=()):
    """The verdicts, which must be the same in every order of the events."""
    tallies = (Tally(order, heads or {}, targets) for order in permutations(bundles))
    (found,) = {tuple(map(tally.verdict, docs)) for tally in tallies}
    return list(found)


def test_people_are_counted_and_not_events():
    bundles = [said("ann", "yes", "p", "twin"), said("bo", "no", "p")]
    assert verdicts(bundles, ["p", "twin"], {"twin": "p"}) == ["disputed"] * 2


def test_states_of_the_work_and_models_give_no_verdict():
    bundles = [
        said("ann", "later", "p"),
        said("bo", "cannot-view", "p"),
        said("m", "no", "p", role="model"),
    ]
    assert verdicts(bundles, "p") == ["open"]


CONFIRMED = [said("ann", "yes", "p"), said("ann", "yes", "c", basis="copy", parent="p")]


def test_a_confirmed_copy_shares_the_verdict_of_its_original():
    assert verdicts([*CONFIRMED, said("lead", "no", "p", role="ruling")], "pc") == ["no", "no"]


def test_a_confirmation_is_one_vote():
    assert verdicts([*CONFIRMED, said("bo", "no", "c")], "pc") == ["yes", "disputed"]


def test_a_ruling_on_a_confirmed_copy_stands_against_the_votes_on_it():
    against = [said("bo", "no", "c"), said("cy", "no", "c")]
    ruling = said("lead", "yes", "c", role="ruling")
    assert verdicts([*CONFIRMED, *against, ruling], "pc") == ["yes", "yes"]


def test_people_may_confirm_copies_of_each_other():
    reverse = [said("bo", "yes", "c"), said("bo", "yes", "p", basis="copy", parent="c")]
    assert verdicts([*CONFIRMED, *reverse], "pc") == ["yes", "yes"]
    assert len(Tally([*CONFIRMED, *reverse], {}).verdicts) == 1


def test_a_derived_no_lapses_when_a_derived_no_outvotes_its_parent():
    bundles = [
        said("ann", "yes", "sub"),
        said("ann", "no", "leaf", basis="part", parent="sub"),
        said("bo", "yes", "root"),
        said("bo", "no", "sub", basis="part", parent="root"),
        said("cy", "no", "sub"),
    ]
    assert verdicts(bundles, ["root", "sub", "leaf"]) == ["yes", "no", "open"]


def test_in_navigation_a_yes_confirms_a_copy_of_the_target():
    tally = Tally([said("ann", "yes", "c"), said("ann", "no", "x")], {}, ["t"])
    assert tally.group("c") == "t"
    assert tally.verdicts == {"t": "yes", "x": "no"}
