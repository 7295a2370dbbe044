"""A stateful property test: however a campaign got there, final means final."""

import os

import pytest

from assessor.campaign.rounds import RoundInputs
from assessor.campaign.sketches import Sketches
from assessor.store.campaign_file import CampaignFile
from tests.builders import check_kept_snapshot
from tests.campaign.untidy_campaign import MEASURES, UntidyCampaign

SEEDS = range(int(os.environ.get("ASSESSOR_HISTORIES", 10)))
STEPS = 14
ONLY_ADD_VERDICTS = ["judge_a_little", "judge_a_little", "merge_a_forked_pack", "send_packs"]
CHANGE_ANYTHING = [
    "add_file",
    "add_topic",
    "change_target",
    "submit",
    "submit",
    "pool",
    "withdraw_or_restore",
    "withdraw_or_restore",
    "change_mind",
]
LATE_STEPS = {
    "td": ["add_file", "add_topic", "submit", "submit", "withdraw_or_restore"],
    "nav": ["add_file", "add_topic", "submit", "change_target", "change_target"],
}


def scores(history, campaign, **options):
    measure = MEASURES[history.task]
    return campaign.reports.scores(measures=[measure], **options).as_json()


def bounds(history):
    if not any(state.has_verdict for state in history.campaign.judgments.states()):
        return []
    return scores(history, history.campaign, bounds=True)["bounds"]


def by_topic(history, campaign):
    runs = scores(history, campaign, per_topic=True)["runs"]
    return {run["run"]: run["by_topic"][MEASURES[history.task]] for run in runs}


def finish_and_check(history, earlier_bounds, reference_path):
    campaign = history.campaign
    for _attempt in range(12):
        earlier_bounds += bounds(history)
        cleared = history.clear_first_obstacle(campaign)
        check_kept_snapshot(campaign)
        if cleared is None:
            break
        if cleared not in ("open-pages", "undone-work", "open-pairs"):
            earlier_bounds.clear()
    assert cleared is None, "The ways out lead nowhere."

    final = {run["run"]: run[MEASURES[history.task]] for run in scores(history, campaign)["runs"]}
    for bound in earlier_bounds:
        assert bound["low"] - 1e-9 <= final[bound["run"]] <= bound["high"] + 1e-9

    with history.all_at_once(reference_path) as reference:
        expected = by_topic(history, reference)
    unpooled = {run.name for run in campaign.runs.all() if run.id in campaign.pools.unpooled_runs()}
    for run, found in by_topic(history, campaign).items():
        if run not in unpooled & history.left_out:
            assert found == pytest.approx(expected[run]), run
            assert found == pytest.approx({t: history.true_score(run, t) for t in found}), run


def live_through(seed, folder):
    folder.mkdir()
    history = UntidyCampaign(seed, folder)
    with history.campaign:
        # A lone late step follows each long story, since a later round would hide what it broke.
        story = history.dice.choices(ONLY_ADD_VERDICTS + CHANGE_ANYTHING, k=STEPS)
        late_steps = history.dice.sample(LATE_STEPS[history.task], 2)
        for chapter, steps in enumerate([story, *([step] for step in late_steps)]):
            earlier_bounds = []
            for step in steps:
                getattr(history, step)()
                check_kept_snapshot(history.campaign)
                earlier_bounds = (
                    earlier_bounds + bounds(history) if step in ONLY_ADD_VERDICTS else []
                )
            finish_and_check(history, earlier_bounds, folder / f"reference-{chapter}.campaign")


@pytest.mark.parametrize("seed", SEEDS)
def test_final_scores_are_those_of_the_last_inputs_and_lie_within_all_bounds(seed, tmp_path):
    live_through(seed, tmp_path / "history")


PLANTED_FAULTS = {
    "a replaced run passes for the old one": (
        RoundInputs,
        "knew_run",
        lambda inputs, run: run.id in inputs.revisions,
    ),
    "a changed target passes for the old one": (
        RoundInputs,
        "knew_topic",
        lambda inputs, state: state.topic.id in inputs.topics,
    ),
    "mirrors are not compared": (Sketches, "look_alikes", lambda sketches, docs: []),
    "a changed topic passes for the old one": (CampaignFile, "topic_checksums", lambda *_key: []),
}


@pytest.mark.parametrize("fault", PLANTED_FAULTS)
def test_a_planted_fault_is_caught(fault, tmp_path, monkeypatch):
    monkeypatch.setattr(*PLANTED_FAULTS[fault])
    with pytest.raises(AssertionError):
        for seed in SEEDS:
            live_through(seed, tmp_path / str(seed))
