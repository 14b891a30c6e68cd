import json
from dataclasses import replace

import pytest

from engine import saves
from engine.asking import choose, roll_under, yes_no
from engine.errors import RefusalError
from engine.game import Steps, task
from engine.journal import Adjust, Amend, Answer, Interrupt, MemoryJournal
from engine.library import MemoryLibrary
from engine.match import Match
from engine.prompts import CardRef
from engine.saves import Migrations, stored_task
from engine.state import Campaign, Ending
from engine.testing import Table
from engine.working import Sum
from tests.engine import duel


def migrated(state, *edits):
    common = {"cards": {}, "campaign": None, "ending": None}
    after = json.loads(Migrations(edits).snapshot(json.dumps(common | state), 1))
    return {name: after[name] for name in after if name not in common or name in state}


def test_a_step_is_renamed_or_dropped_wherever_a_task_is_kept():
    old, gone = stored_task("old", 1), stored_task("gone")
    state = {"agenda": [gone, old, stored_task("then", old)], "menu": gone, "heroes": [{"plan": old}]}
    new = stored_task("new", 1)
    assert migrated(state, saves.rename_step("old", "new"), saves.drop_step("gone")) == {
        "agenda": [new, stored_task("then", new)],
        "menu": None,
        "heroes": [{"plan": new}],
    }


def test_arguments_change_however_they_were_passed_and_a_step_can_split():
    swap = saves.change_arguments("shoot", lambda seat, far=False: stored_task("shoot", far, seat))
    split = saves.edit_task("shoot", lambda task: [stored_task("aim"), task])
    assert migrated({"agenda": [stored_task("shoot", 2, far=True)]}, swap, split) == {
        "agenda": [stored_task("aim"), stored_task("shoot", True, 2)]
    }


def test_fields_are_renamed_moved_converted_added_and_dropped_in_order():
    state = {"heroes": [{"hp": 3, "mood": "x"}], "rooms": {"0,0": {"foes": [None, {"hp": 1}]}}, "boss": None}
    assert migrated(
        state,
        saves.rename_field("heroes.*.hp", "body.health"),
        saves.convert_field("heroes.*.body.health", lambda health: health * 2),
        saves.add_field("heroes.*.hurt", lambda hero: hero["body"]["health"] < 9),
        saves.drop_field("heroes.*.mood"),
        saves.rename_field("rooms.*.foes.*.hp", "health"),
        saves.drop_field("boss.hp"),
    ) == {
        "heroes": [{"body": {"health": 6}, "hurt": True}],
        "rooms": {"0,0": {"foes": [None, {"health": 1}]}},
        "boss": None,
    }


def test_only_the_later_versions_apply_and_a_newer_one_is_refused():
    double = saves.convert_field("campaign.fame", lambda fame: fame * 2)
    migrations = Migrations([double], [double])
    campaigns = [Campaign(label="", data={"fame": 1}, version=version) for version in (1, 2, 3, 4)]
    assert [migrations.campaign(one).data["fame"] for one in campaigns[:3]] == [4, 2, 1]
    with pytest.raises(RefusalError, match="campaign was saved by a newer"):
        migrations.campaign(campaigns[3])


def test_a_campaign_is_migrated_once_as_it_is_handed_on():
    step = Steps()

    @step
    def quest(state):
        state.ending = Ending(title="Over", campaign=Campaign(label="", data=state.campaign.data))

    migrations = Migrations([saves.convert_field("campaign.fame", lambda fame: fame * 2)])
    game = replace(duel.GAME, steps=step, first_task=task(quest), migrations=migrations)
    campaign = Campaign.model_validate_json('{"label": "", "data": {"fame": 1}}')
    for _ in range(2):
        campaign = Match(game, MemoryJournal(), MemoryLibrary(), campaign=campaign).state.ending.campaign
        assert campaign.data == {"fame": 2}


def test_moves_and_timed_modifiers_follow_their_new_names():
    edits = [
        saves.rename_dial(r"hero(\d)/hp", r"hero/\1/health"),
        saves.rename_expiry("turn", "round"),
        saves.rename_interruption("quit", "concede"),
        saves.rename_question("do/(.*)", r"act/\1"),
        saves.rename_option("act/.*", "hit", "strike"),
        saves.rename_card_field("foes", "size", "bulk"),
        saves.rename_card_choice("foes", "bulk", "big", "large"),
    ]
    size, bulk = (CardRef(deck="foes", name="Orc", field=field) for field in ("size", "bulk"))
    for old, new in (
        (
            Adjust(dial="hero1/hp", change=1, until="turn"),
            Adjust(dial="hero/1/health", change=1, until="round"),
        ),
        (Interrupt(id="quit"), Interrupt(id="concede")),
        (Answer(key="do/1", value="hit", source="page"), Answer(key="act/1", value="strike", source="page")),
        (Amend(card=size, value="big", was="big"), Amend(card=bulk, value="large", was="large")),
        (
            Answer(key="card/foes/Orc/size", value="big", source="page", card=size),
            Answer(key="card/foes/Orc/bulk", value="large", source="page", card=bulk),
        ),
    ):
        assert Migrations(edits).move(old, 1) == new
    state = {
        "modifiers": [{"dial": "hero2/hp", "until": "turn"}],
        "cards": {"foes": {"Orc": {"size": "big"}}},
    }
    assert migrated(state, *edits) == {
        "modifiers": [{"dial": "hero/2/health", "until": "round"}],
        "cards": {"foes": {"Orc": {"bulk": "large"}}},
    }


def rules(*questions, edits=(), bonus=0):
    """A game of one step that asks these in order. "boost" adds 5 to the skill, and "roll" may wound."""
    step = Steps()

    @step
    def fight(state):
        skill = state.skill + bonus
        for key in questions:
            if key == "roll":
                check = yield from roll_under("roll", "Strike", lambda skill=skill: Sum.of(skill, "skill"))
                state.wounds += check.passed
                state.tell(f"{state.wounds} wounds", verdict="HIT" if check.passed else "MISS")
            elif key == "boost":
                skill += 5 * (yield from yes_no("boost", "Boost?"))
            else:
                yield from choose(key, key.title(), {"a": "A", "b": "B"})
        state.ending = Ending(title="Over")

    migrations = Migrations(edits) if edits else Migrations()
    return replace(duel.GAME, steps=step, first_task=task(fight), migrations=migrations)


def updated(table, game):
    return Match(game, table.match.journal, table.match.library, release="newer")


def told(match):
    return [notice.text for notice in match.carried_over]


def test_rules_that_ask_the_same_take_a_step_up_without_a_word():
    old = Table(rules("aim", "roll", "last")).say("a", 3)
    prompt_id = old.match.prompt_id
    new = updated(old, rules("aim", "roll", "last"))
    assert (new.prompt.key, new.state.wounds, told(new), new.prompt_id) == ("last", 1, [], prompt_id)


def test_reordered_questions_get_their_own_answers():
    new = updated(
        Table(rules("aim", "boost", "roll", "last")).say("a", "yes", 15),
        rules("boost", "roll", "aim", "last"),
    )
    assert (new.prompt.key, new.state.wounds, told(new)) == ("last", 1, [])


def test_an_answer_that_is_no_longer_asked_for_is_named_and_the_rest_stands():
    old = Table(rules("aim", "roll", "last", "end")).say("a", 3)
    old.match.adjust("skill", 2)
    log = list(old.match.journal.entries)
    new = updated(old, game := rules("roll", "last", "end"))
    assert (new.prompt.key, new.state.wounds, new.state.skill) == ("last", 1, 14)
    assert told(new) == ["The rules were updated. Check the numbers: Aim: A no longer counts"]
    assert new.journal.entries[:-1] == log
    new.answer(new.prompt_id, "a", "page")
    again = Match(game, new.journal, new.library, release="newer")
    assert (again.prompt.key, again.state.wounds, told(again)) == ("end", 1, [])
    for key, wounds, skill in (("last", 1, 14), ("last", 1, 12), ("roll", 0, 12), ("roll", 0, 12)):
        again.undo()
        assert (again.prompt.key, again.state.wounds, again.state.skill) == (key, wounds, skill)
    assert again.undoable is None


def test_a_result_that_comes_out_otherwise_is_never_changed_in_silence():
    for game in (rules("roll", "last"), rules("boost", "roll", "last", bonus=-5)):
        new = updated(Table(rules("boost", "roll", "last")).say("yes", 15), game)
        assert new.state.wounds == 0
        assert [notice.tone for notice in new.carried_over] == ["warning", "plain"]
        assert new.carried_over[1].verdict == "MISS"


def test_a_new_question_before_an_old_throw_is_answered_by_its_migration():
    old = Table(rules("roll", "last")).say(3)
    new = updated(old, rules("aim", "roll", "last", edits=[saves.assume_answer("aim", "a")]))
    assert (new.prompt.key, new.state.wounds, told(new)) == ("last", 1, [])


def test_a_game_whose_last_question_has_gone_ends():
    new = updated(Table(rules("roll", "last")).say(3), rules("roll"))
    assert (new.prompt, new.journal.entries[-1].ending.title) == (None, "Over")
    new.undo()
    assert new.prompt.key == "roll"
