"""What follows from an adjusted number or a corrected card."""

from engine.asking import Rule
from engine.game import task
from engine.games.dungeons_of_infinity import campaign
from engine.games.dungeons_of_infinity.combat import enemies
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.decks import ALLIES, HEROES, ITEMS, METERS, SCENARIOS
from engine.games.dungeons_of_infinity.hero import health, inventory, stats
from engine.games.dungeons_of_infinity.lord import threat
from engine.games.dungeons_of_infinity.objective import learn_scenario
from engine.games.dungeons_of_infinity.state import Dungeon
from engine.games.dungeons_of_infinity.steps import step
from engine.prompts import CardRef


def _cap_health(state: Dungeon) -> None:
    for hero in state.heroes:
        if (over := hero.health - health.meter(state, hero).most) > 0:
            state.tell(health.hurt(state, hero, over))


@step
def settle(state: Dungeon) -> Rule[None]:
    """Deaths and levels that an adjustment or a changed card brought about."""
    for hero in state.heroes:
        yield from health.gain_xp(state, hero, 0)
        yield from stats.learn(state, hero, f"health_{hero.level}")
        _cap_health(state)
        if hero.load:
            yield from stats.learn(state, hero, "carry")
        for ally in [ally for ally in hero.allies if ally.damage]:
            if ally.damage >= (yield from ALLIES.number(state, ally.name, "health")):
                hero.allies.remove(ally)
                state.tell(f"{ally.name} dies", tone="bad")
    for enemy in state.enemies:
        if (yield from ranks.is_beaten(state, enemy)):
            state.tell(f"{enemy.name} dies", tone="good")
    yield from ranks.bury(state)


def settle_soon(state: Dungeon) -> None:
    _cap_health(state)
    if state.cut_in(task(settle)):
        return
    # The open step may bury them first, and it would do so without a word.
    for enemy in state.enemies:
        if 0 < enemies.printed(state, enemy, "health") <= enemy.damage:
            state.tell(f"{enemies.label(state, enemy)} dies after this step", tone="good")


@step
def reread_scenario(state: Dungeon, name: str) -> Rule[None]:
    """Another objective has a number or words of its own."""
    yield from learn_scenario(state, name)


@step
def reread_item(state: Dungeon, name: str) -> Rule[None]:
    """A new trait has an amount, and may have another after it. Worn gear is not read again otherwise."""
    yield from inventory.learn_traits(state, name)


def after_card_change(state: Dungeon, card: CardRef) -> None:
    if card.deck == METERS.name:
        threat.raise_threat(state, 0, "")
    elif card.deck == SCENARIOS.name:
        state.cut_in(task(reread_scenario, card.name))
    elif card.deck == ITEMS.name and card.field.startswith("trait"):
        state.cut_in(task(reread_item, card.name))
    elif state.round and card.field.startswith("health"):
        settle_soon(state)
    elif card.deck == HEROES.name:
        for hero in state.heroes:
            if (card.name, card.field) == (hero.name, f"health_{hero.level}"):
                hero.health = campaign.starting_health(state, hero)
