"""The menu that stands in for the segments while nothing hangs on their order."""

from engine.asking import Rule, choose_from
from engine.game import task
from engine.games.temple_of_horrors.bestiary import pack_name
from engine.games.temple_of_horrors.cards.decks import ITEMS, Card
from engine.games.temple_of_horrors.cards.effects import play_card
from engine.games.temple_of_horrors.encounters import encounter_risk, wake_guard_post
from engine.games.temple_of_horrors.endings import declare_result
from engine.games.temple_of_horrors.events import events_entry
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.menus import Entry, entry, hero_option, is_poised, menu
from engine.games.temple_of_horrors.moving import trap_check
from engine.games.temple_of_horrors.packs import charger, hero_acts_now, start_melee
from engine.games.temple_of_horrors.practice import PRACTICE
from engine.games.temple_of_horrors.quests import XP_IS_NEXT
from engine.games.temple_of_horrors.rooms import search_room
from engine.games.temple_of_horrors.saving_throws import goblin_shoots, goblins_shoot, snipers
from engine.games.temple_of_horrors.state import HOURS, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.switches import INVENTORY
from engine.games.temple_of_horrors.targeting import targets, versus
from engine.games.temple_of_horrors.treasure import find_star
from engine.games.temple_of_horrors.turns import actions_of
from engine.prompts import Option
from engine.state import Ending

_LABELS = {"xp": "Spend XP...", "room": "Other room..."}
_AFTER_THE_END = ("xp", "search", "trap", "room")


def _actions(state: Temple, hero: Hero) -> dict[str, Entry]:
    """The commonest rooms need no submenu."""
    rooms = [
        entry("search", "Search", task(search_room, hero.id), hint="Any black symbol", weight=0.3),
        entry("trap", "Trap Room", task(trap_check, hero.id), weight=0.3),
    ]
    return {one.option.id: one for one in (*actions_of(state, hero), *rooms)}


def _likeliest(state: Temple, name: str, heroes: list[Hero]) -> Hero:
    if name == "xp":
        return max(heroes, key=lambda hero: hero.xp)
    if name == "card":
        return max(heroes, key=lambda hero: hero.max_hp - hero.hp)

    def likelihood(hero: Hero) -> tuple[bool, ...]:
        shoots = name == "shoot"
        again = hero.id == state.habits.get(f"explore/{name}")
        return (
            shoots and is_poised(state, hero),
            again,
            shoots and "ranged" in hero.styles,
            hero.id == state.last_actor,
        )

    return max(heroes, key=likelihood)


@step
def explore_action(state: Temple, name: str) -> Rule[None]:
    if not (heroes := [hero for hero in state.heroes if hero.alive and name in _actions(state, hero)]):
        return
    key, usual = f"explore/{name}", _likeliest(state, name, heroes)
    way_back = "Another hero's XP" if name == "xp" else ""
    hero = yield from choose_from(
        key, "Who?", heroes, hero_option, default=usual.id, routine=name == "shoot", assume=way_back
    )
    state.habits[key] = state.to_act = hero.id
    hero_acts_now(state, hero)
    state.do_next(*_actions(state, hero)[name].tasks)


@step
def use_an_item(state: Temple) -> Rule[None]:
    """The Item comes first, since one that heals is the most wounded hero's, unless its owner is known."""
    item = yield from ITEMS.pick(state, "explore/item/name", "Which Item?")
    heals = (yield from Card(ITEMS, item).word(state, "effect")) == "heal"
    owners = [hero for hero in state.living if item in hero.items]
    usual = _likeliest(state, "card" if heals else "item", owners or state.living)
    hero = yield from choose_from(
        "explore/item",
        "Whose?",
        state.living,
        hero_option,
        default=usual.id,
        assume="Another hero's Item" if heals and usual.hp < usual.max_hp else "",
    )
    state.to_act = hero.id
    hero_acts_now(state, hero)
    state.do_next(task(play_card, hero.id, item=item))


def _fighting(state: Temple, shoot: Option | None) -> list[Entry]:
    # The round in which a fight opens began with any Elite Goblin's shot.
    opening = [*shots, task(settle)] if (shots := goblins_shoot(state)) else []
    if not state.creatures:
        entries = [entry("melee", "Melee", task(start_melee), weight=0.15)]
    else:
        entries = [
            entry(
                "melee", f"{charger(state).name} charges", *opening, task(start_melee), weight=3, throws=False
            ),
            entry("reach", "They reach us", *opening, task(start_melee, True), weight=3, throws=False),
        ]
    if shoot:
        shooter = _likeliest(state, "shoot", [hero for hero in state.heroes if hero.alive])
        label = versus(shooter, aimed[0]) if (aimed := targets(state, shooter)) else shoot.label
        entries.append(
            entry(
                "shoot",
                label,
                *opening,
                task(explore_action, "shoot"),
                hint="Ranged attack",
                weight=shoot.weight,
            )
        )
    if goblins := [task(goblin_shoots, goblin.id) for goblin in snipers(state)]:
        # The round that this shot begins is still open afterwards.
        entries.append(
            entry(
                "goblin",
                "Elite Goblin shoots",
                *goblins,
                task(settle),
                task(explore),
                hint="Each round, in sight",
            )
        )
    return entries


def _end_label(state: Temple) -> str:
    """A scatter here passes over the Encounter check, so the label calls for it."""
    if state.hour >= HOURS:
        return "End the last Hour"
    return f"End: Encounter +{risk}?" if (risk := encounter_risk(state)) else "End Hour: Encounter?"


def _end_hint(state: Temple) -> str:
    more = f" +{risk}" if (risk := encounter_risk(state)) else ""
    return "" if state.hour >= HOURS else f"Draw: most cubes{more}"


def _entries(state: Temple) -> list[Entry]:
    """The usual ones stand round the end of the Hour, which is preselected while no creature is about."""
    offered = {name: one.option for hero in state.living for name, one in _actions(state, hero).items()}
    fighting = _fighting(state, offered.pop("shoot", None))
    actions = {
        name: entry(
            name, _LABELS.get(name, one.label), task(explore_action, name), hint=one.hint, weight=one.weight
        )
        for name, one in offered.items()
    }
    if not state.switched_on(INVENTORY):
        actions["search"] = entry(
            "star", "Found an XP star", task(find_star), hint="Search or Treasure", weight=0.2
        )
        actions["item"] = entry("item", "Use an Item...", task(use_an_item), weight=0.3)
    after = [actions.pop(name) for name in _AFTER_THE_END if name in actions]
    cards = [actions.pop(name) for name in list(actions) if "/" in name]
    post = entry(
        "post",
        "Woke a Guard Post",
        task(wake_guard_post),
        hint="A hero is next to it, even diagonally",
        weight=0.1,
    )
    end = entry("end", _end_label(state), hint=_end_hint(state), weight=4)
    rare, item = [actions.pop("card")], [actions.pop("item")] if "item" in actions else []
    # Most Items that are used outside a fight heal.
    (cards if any(hero.hp < hero.max_hp for hero in state.living) else rare)[:0] = item
    before = [*rare, post, *cards, *fighting] if state.creatures else [*rare, *fighting, post, *cards]
    over = entry("result", "Adventure over", task(declare_result), weight=state.hour / 60)
    return [over, *before, end, *after, *actions.values(), events_entry(weight=0.6)]


@step
def explore(state: Temple) -> Rule[None]:
    """The players move and take turns by themselves, and come here only for what needs a ruling."""
    if state.melee_rooms or not state.living:
        return
    if state.adventure == PRACTICE:
        state.ending = Ending(title="Practice over", text="The Cleric is still standing.")
        return
    packs = ", ".join(pack_name(state.creatures_in(room)) for room in state.pack_rooms)
    spends = XP_IS_NEXT in state.habits and any(hero.xp for hero in state.living)
    title, usual = f"Hour {state.hour}, {state.period}", "reach" if packs else "xp" if spends else "end"
    chosen = yield from menu(
        state, task(explore), "explore", title, _entries(state), text=packs, default=usual
    )
    state.habits.pop(XP_IS_NEXT, None)
    state.actions_over = chosen.option.id == "end"
    state.do_next(*chosen.tasks, task(settle))
