"""The action menu. The likeliest action is preselected, so that repeating one takes a single press."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.dungeons_of_infinity.abilities import using
from engine.games.dungeons_of_infinity.actions import (
    allies,
    digging,
    equipment,
    fighting,
    handling,
    in_place,
    items,
    merchant,
    moving,
    pvp,
    special_tiles,
)
from engine.games.dungeons_of_infinity.actions.offer import Offer
from engine.games.dungeons_of_infinity.decks import ABILITIES
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.objective import judge
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.kit.cutting_in import can_wait
from engine.prompts import Option

CHAPTERS = (
    fighting.offers,
    moving.offers,
    fighting.offers_elsewhere,
    in_place.offers,
    using.offers,
    items.offers,
    pvp.offers,
    allies.offers,
    handling.offers,
    equipment.offers,
    merchant.offers,
    special_tiles.offers,
    digging.offers,
)
PRACTICE_ACTIONS = ("attack", "target", "ability/Backstab", "retreat")


def offers(state: Dungeon, hero: Hero) -> list[Offer]:
    found = [offer for chapter in CHAPTERS for offer in chapter(state, hero)]
    return [offer for offer in found if state.mode != "practice" or offer.id in PRACTICE_ACTIONS]


def _first_menu(state: Dungeon, hero: Hero) -> list[Option]:
    """End turn is last, so one press of up reaches it from the top."""
    found = offers(state, hero)
    left = stats.ap_left(state, hero)
    options = [offer.option(state, hero) for offer in found if offer.common]
    if len(options) < len(found):
        options.append(Option(id="more", label="More...", weight=2 if left else 0.02))
    return [*options, Option(id="end", label="End turn", weight=0.5 if left else 10)]


def _second_menu(state: Dungeon, hero: Hero) -> list[Option]:
    options = [offer.option(state, hero) for offer in offers(state, hero) if not offer.common]
    return [*sorted(options, key=lambda one: bool(one.warning)), Option(id="back", label="Back", weight=0.1)]


def _preselected(state: Dungeon, hero: Hero) -> str:
    allowed = [option.id for option in _first_menu(state, hero) if not option.warning]
    if not (left := stats.ap_left(state, hero)):
        return "end"
    cost = ABILITIES.known(state, hero.last_action.removeprefix("ability/"), "cost")
    wishes = [hero.last_action] if cost is not None and int(cost) <= left and state.facing(hero) else []
    return next(
        wish for wish in (*wishes, "attack", "duel", "explore", "move", "target", "end") if wish in allowed
    )


def _ask(state: Dungeon, hero: Hero) -> Rule[str]:
    def title() -> str:
        return f"{hero.name}: {stats.ap_left(state, hero)} AP"

    key = f"action/{hero.seat}"
    chosen = yield from choose(
        key, title, lambda: _first_menu(state, hero), default=lambda: _preselected(state, hero)
    )
    if chosen == "more":
        return (yield from choose(f"{key}/more", title, lambda: _second_menu(state, hero)))
    return chosen


@step
def choose_action(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    if judge(state) or hero.turn_over or hero.exhausted:
        return
    chosen = yield from can_wait(state, _ask(state, hero), task(choose_action, seat))
    state.do_next(task(choose_action, seat))
    if chosen == "end":
        hero.turn_over = True
    elif offer := next((offer for offer in offers(state, hero) if offer.id == chosen), None):
        offer.pay(state, hero)
        hero.last_action = chosen
        state.do_next(offer.task)
