"""The Armory, Training, Medical and Teleportation tiles. Without the map, the players say where they are."""

from collections.abc import Iterator

from engine.asking import Rule
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.actions.equipment import equip
from engine.games.dungeons_of_infinity.actions.offer import WHOLE_TURN, Offer, pinned_down
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.exploring.movement import go
from engine.games.dungeons_of_infinity.exploring.ways import Arrival
from engine.games.dungeons_of_infinity.hero import health, inventory
from engine.games.dungeons_of_infinity.lord.threat import assess_threat
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step

TRAINING_XP = 3
TRAINING_NOISE = 6
MEDICAL_HEALS = 10


def offers(state: Dungeon, hero: Hero) -> Iterator[Offer]:
    seat, tile, mapped = hero.seat, state.tiles[hero.place], state.mapped
    weight = 6 if mapped else 0.3
    if tile.stock or not mapped:
        once = "One card a turn" if "armory" in hero.did else ""
        yield Offer("armory", "Armory: take a card", task(raid_armory, seat), 1, once, weight, mapped)
    if tile.kind == "training" or not mapped:
        yield Offer("train", "Training tile", task(train, seat), WHOLE_TURN, "", weight, mapped)
    if tile.kind == "medical" or not mapped:
        yield Offer("medical", "Medical tile", task(be_treated, seat), WHOLE_TURN, "", weight, mapped)
    twin = layout.other_teleporter(state, hero.place) if mapped else None
    if twin or not mapped:
        hazard = "A Hazard covers the other tile" if twin and state.tiles[twin].hazard else ""
        objection = pinned_down(state, hero) or hazard
        yield Offer("teleport", "Teleportation tile", task(teleport, seat), 1, objection, weight, mapped)


@step
def raid_armory(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    hero.record("armory")
    tile = state.tiles[hero.place]
    tile.stock = max(0, tile.stock - 1)
    yield from inventory.find_item(state, hero)
    state.do_next(task(equip, seat))


@step
def train(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    state.tell(f"{hero.name} +{TRAINING_XP} XP. Noise {TRAINING_NOISE} in this tile", tone="good")
    hero.turn_over = True
    yield from health.gain_xp(state, hero, TRAINING_XP)
    places.make_noise(state, hero.place, TRAINING_NOISE)
    assess_threat(state, hero, "training")


@step
def be_treated(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    hero.turn_over = True
    state.tell((yield from health.heal(state, hero, MEDICAL_HEALS)), verdict="HEALED", tone="good")


@step
def teleport(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    twin = layout.other_teleporter(state, hero.place) if state.mapped else None
    place = twin or (yield from places.pick_anywhere(state, f"teleport/{seat}", "What is there?"))
    yield from ranks.release(state, hero)
    go(state, hero, Arrival(place))
