"""Searching for secret doors, for traps and for treasure."""

from engine.asking import Rule, choose, instruct, number, yes_no
from engine.game import task
from engine.games.axianquest.effects import card_effect
from engine.games.axianquest.map import doorways
from engine.games.axianquest.monsters import wandering_monster
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import on_the_map

MOST_COINS = 999_999
NO_TRAP_SEARCH = "Searching for traps is not allowed"


@step
def search_secret_doors(state: Quest, hero_id: str | None) -> Rule[None]:
    if state.board and hero_id and hero_id in state.board.places:
        search = doorways.secret_door(state.board, state.board.places[hero_id])
        found = yield from on_the_map(state, search, otherwise=task(search_secret_doors, hero_id))
    else:
        needed = "any unexplored room, or " if state.rooms_left else ""
        found = yield from yes_no(
            f"secret/stuck/{hero_id}", "Are you stuck?", text=f"With no way to {needed}the starting room?"
        )
        if found:
            yield from instruct(
                f"secret/place/{hero_id}", "Secret door found", "Place it anywhere. It opens like any door."
            )
    if not found:
        state.tell("There is another way, so no secret door", verdict="NOTHING")


@step
def search_treasure(state: Quest, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    found = yield from choose(
        f"treasure/{hero_id}",
        "Treasure card",
        {
            "other": "An item or nothing",
            "coins": "Coins",
            "wandering": "Wandering monster",
            "hazard": "A hazard",
        },
    )
    if found == "coins":
        coins = yield from number(f"treasure/coins/{hero_id}", "Coins", 0, 999, default=25, typical=(10, 50))
        before, hero.coins = hero.coins, min(MOST_COINS, hero.coins + coins)
        state.tell(f"{hero.name} coins {before} -> {hero.coins}", tone="good")
    elif found == "wandering":
        state.do_next(task(wandering_monster, f"by {hero.name}", searcher=hero_id))
    elif found == "hazard":
        state.do_next(task(card_effect, "Hazard", None, hero_id))
