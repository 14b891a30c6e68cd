import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from device.errors import TablesideError
from device.play import Play
from device.store import Store, StoreError, check_store
from device.store.home import Home
from engine.asking import yes_no
from engine.errors import RefusalError, StalePromptError
from engine.game import Steps, task
from engine.state import Campaign, Ending
from tests.device.drill import install
from tests.engine import duel

step = Steps()


@step
def quest(state):
    fame = (state.campaign.data["fame"] if state.campaign else 0) + (yield from yes_no("won", "Won?"))
    state.ending = Ending(title="Over", campaign=Campaign(label=f"Fame {fame}", data={"fame": fame}))


@pytest.fixture
def path(home):
    return Home(home).store


@pytest.fixture
def play(path, monkeypatch):
    install(monkeypatch, duel.GAME)
    with closing(Store(path)) as store:
        yield Play(store)


@pytest.fixture
def campaign(play, monkeypatch):
    install(monkeypatch, replace(duel.GAME, steps=step, first_task=task(quest)))
    play.start("duel")
    say(play, "yes")
    return play


def say(play, *values):
    for value in values:
        play.answer(play.prompt_id, value, "buttons")


def labels(play):
    return [saved.ending.campaign.label for saved in play.store.matches.campaigns("duel")]


def test_prompt_ids_never_repeat_across_matches(play):
    play.start("duel")
    first_match, first_prompt = play.match_id, play.prompt_id
    play.start("duel")
    with pytest.raises(StalePromptError):
        play.answer(first_prompt, "Orc", "page")
    play.open(first_match)
    assert play.prompt_id > first_prompt


def test_a_correction_can_be_undone_after_a_restart(play, path):
    play.start("duel")
    say(play, "Orc", "strike", [1], 3)
    play.correct(play.match.plan_correction(3, [20], "page"))
    with closing(Store(path)) as store:
        again = Play(store)
        again.resume()
        assert again.match.state.wounds == 0
        again.undo()
        assert again.match.state.wounds == 1


def test_a_full_disk_is_named_and_loses_nothing(play):
    play.start("duel")
    say(play, "Orc")
    database = play.store.database
    database.run(f"PRAGMA max_page_count = {database.scalar('PRAGMA page_count')}")
    with pytest.raises(StoreError, match="disk is full"):
        for _ in range(500):
            before = (play.prompt_id, play.match.state.model_dump(), play.store.events.latest())
            play.adjust("skill", 1, "round")
    assert (play.prompt_id, play.match.state.model_dump(), play.store.events.latest()) == before
    database.run("PRAGMA max_page_count = 100000")
    say(play, "wait")
    assert play.prompt.key == "act/2"


def test_a_campaign_is_continued_only_once(campaign):
    first = campaign.match_id
    campaign.start("duel", continues=first)
    assert labels(campaign) == []
    say(campaign, "yes")
    assert labels(campaign) == ["Fame 2"]
    with pytest.raises(RefusalError):
        campaign.start("duel", continues=first)


def test_undo_withdraws_a_campaigns_result(campaign):
    campaign.undo()
    assert labels(campaign) == []
    say(campaign, "no")
    assert labels(campaign) == ["Fame 0"]


def test_replaying_an_earlier_match_does_not_earn_twice(campaign):
    first = campaign.match_id
    campaign.start("duel", continues=first)
    say(campaign, "yes")
    campaign.open(first)
    campaign.undo()
    say(campaign, "yes")
    assert labels(campaign) == ["Fame 2"]


def test_events_are_numbered_without_gaps_and_say_what_undo_voids(play):
    play.start("duel")
    say(play, "Orc", "strike", [20])
    play.undo()
    events = play.store.events.after(0)
    assert [event["number"] for event in events] == list(range(1, len(events) + 1))
    assert [(event["type"], event["position"]) for event in events[-3:]] == [
        ("roll", 3),
        ("outcome", 3),
        ("undo", 3),
    ]


def newer(path):
    Store(path).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


def cut_short(path):
    Store(path).close()
    path.write_bytes(path.read_bytes()[:9000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "newer"),
        (cut_short, "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
    ],
)
def test_a_newer_or_damaged_store_is_set_aside_untouched(path, spoil, cause):
    spoil(path)
    found = path.read_bytes()
    assert cause in check_store(path)
    with closing(Store(path)) as store:
        assert cause in store.set_aside_message
        assert store.matches.saved() == []
    assert path.with_name("tableside-aside-1.db").read_bytes() == found


def test_two_processes_cannot_share_a_home(home):
    with Home(home).claimed(), pytest.raises(TablesideError, match="Another Tableside"), Home(home).claimed():
        pass
