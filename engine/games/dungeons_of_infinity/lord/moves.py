"""The Lord appears, moves and attacks. Without the map, the players move it and say whom it meets."""

from engine.asking import Rule, choose, several
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.combat import enemies, volley
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.decks import LORDS
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.lord.targets import Quarry, audible
from engine.games.dungeons_of_infinity.lord.threat import discard_meter
from engine.games.dungeons_of_infinity.map import hunt, layout
from engine.games.dungeons_of_infinity.state import Dungeon, Enemy, Hero
from engine.kit.figures import pick
from engine.kit.wording import counted
from engine.maps.grid import SQUARE, cell_of
from engine.prompts import Option

LAVA_DAMAGE = 3


def lair(state: Dungeon, lord: Enemy) -> str:
    return state.formation_of(lord).place


def company(state: Dungeon, lord: Enemy) -> list[Hero]:
    return [hero for hero in state.heroes if hero.place == lair(state, lord) and not hero.exhausted]


def stand_at(state: Dungeon, lord: Enemy, place: str) -> Rule[None]:
    """It leaves any fight."""
    ranks.take_out(state, lord)
    ranks.add(state, ranks.new_formation(state, place), lord)
    yield from ranks.bury(state)


def appear(state: Dungeon, place: str) -> Rule[Enemy]:
    name = yield from LORDS.pick(state, "lord/who", "Which Dungeon Lord?")
    lord = Enemy(id=state.new_id(), name=name, is_lord=True)
    ranks.add(state, ranks.new_formation(state, place), lord)
    lord.stirred, state.lord_defeated = True, False
    where = f" in {state.tiles[place].label}" if state.mapped else ""
    state.lord_path, state.lord_reason = [], f"{name} appears{where}"
    state.tell(state.lord_reason, verdict="LORD", tone="bad")
    return lord


def attack(state: Dungeon, lord: Enemy, hero: Hero, *, charging: bool = False) -> Rule[None]:
    """It takes the next place in the hero's formation, and strikes from there."""
    if stats.is_lying_low(hero) and not charging:
        state.tell(f"{lord.name} cannot hear {hero.name}", verdict="UNHEARD", tone="good")
        if lair(state, lord) != hero.place:
            yield from _arrive(state, lord, hero.place, 0)
        return
    formation = state.facing(hero)
    if state.formation_of(lord) is not formation:
        rewards = len(formation.rewards) if formation else 0
        ranks.take_out(state, lord)
        joined = formation or ranks.new_formation(state, hero.place, hero.seat)
        ranks.add(state, joined, lord, rewarded=formation is not None)
        places.break_off(state, hero)
        if len(joined.rewards) > rewards:
            state.tell(f"{lord.name} starts a new row: deal it a Reward")
        else:
            state.tell(f"Lord turns on {hero.name}")
        yield from ranks.close_ranks(state)
    lord.stirred = True
    if planned := (yield from volley.plan(state, hero, lord)):
        yield from volley.resolve(state, hero, [planned], "lord")


def attack_loudest(
    state: Dungeon, lord: Enemy, wanted: Hero | None = None, *, charging: bool = False
) -> Rule[bool]:
    """Attack the hero it came for, or else the loudest in its tile. Says whether there was one."""
    here = company(state, lord)
    prey = here if charging else (yield from audible(state, here))
    if not prey:
        return False
    if not wanted or not any(hero is wanted for hero in prey):
        wanted = yield from places.loudest(state, prey, "lord/prey", "The Lord attacks?")
    yield from attack(state, lord, wanted, charging=charging)
    return True


def _tile_with(state: Dungeon, seats: list[str]) -> str:
    """Without the map, the Lord's tile is known by who stands in it."""
    there = [hero for hero in state.heroes if str(hero.seat) in seats]
    anchor = next((hero for hero in there if state.facing(hero)), there[0] if there else None)
    place = anchor.place if anchor else places.unnamed_place(state)
    places.regroup(state, place, there)
    return place


def ask_first_tile(state: Dungeon) -> Rule[str]:
    options = [places.hero_option(hero) for hero in state.heroes]
    seats = yield from several("lord/appears", "Place the Lord", options, text="Who is in its tile?")
    return _tile_with(state, seats)


def _ask_party(state: Dungeon, title: str, text: str, towards: str) -> Rule[list[str] | None]:
    """The seats of heroes who were last seen together, or None if it is not as simple."""
    parties: dict[str, list[Hero]] = {}
    for hero in sorted(state.heroes, key=lambda hero: hero.place != towards):
        parties.setdefault(hero.place, []).append(hero)
    options = [
        Option(id="none", label="No one", weight=2, throws=False),
        *(Option(id=place, label=", ".join(one.name for one in party)) for place, party in parties.items()),
        Option(id="other", label="Others, Lava, stuck"),
    ]
    chosen = yield from choose("lord/meets", title, options, text=text)
    return None if chosen == "other" else [str(hero.seat) for hero in parties.get(chosen, [])]


def _ask_next_tile(
    state: Dungeon, key: str, title: str, text: str, towards: str = ""
) -> Rule[tuple[str | None, bool]]:
    """None if it is stuck; and whether it met Lava."""
    options = [places.hero_option(hero) for hero in state.heroes]
    if any(tile.hazard == "lava" for tile in state.tiles.values()):
        options.append(Option(id="lava", label="It crossed Lava"))
    options.append(Option(id="stuck", label="It cannot move", weight=0.05))
    text = f"{text} Meets whom?"
    ticked = yield from _ask_party(state, title, text, towards)
    if ticked is None:
        ticked = yield from several(key, title, options, text=text, most=len(state.heroes) + 1)
    if "stuck" in ticked and set(ticked) <= {"stuck", "lava"}:
        return None, False
    return _tile_with(state, ticked), "lava" in ticked


def _arrive(state: Dungeon, lord: Enemy, place: str, lava_tiles: int) -> Rule[None]:
    lord.stirred = True
    if lava_tiles:
        moved = health.add_damage(lord, LAVA_DAMAGE * lava_tiles)
        dead = yield from ranks.is_beaten(state, lord)
        state.tell(f"Lava: {lord.name} {'dies' if dead else moved}", tone="good")
    yield from stand_at(state, lord, place)


def _follow(state: Dungeon, lord: Enemy, walk: hunt.Walk, reason: str) -> Rule[bool]:
    state.lord_path, state.lord_reason = walk.path, reason
    if len(walk.path) == 1:
        state.tell(f"{reason}, but cannot move", verdict="LORD")
        return False
    route = SQUARE.in_words([cell_of(place) for place in walk.path]).replace("jump", "teleports")
    burst = ". It bursts the Cave-In" if walk.cave_ins else ""
    state.tell(f"{reason}: {route} to {state.tiles[walk.place].label}{burst}", verdict="LORD", tone="warning")
    yield from _arrive(
        state, lord, walk.place, sum(state.tiles[place].hazard == "lava" for place in walk.path[1:])
    )
    return True


def _be_moved(state: Dungeon, lord: Enemy, title: str, text: str, towards: str = "") -> Rule[bool]:
    place, lava = yield from _ask_next_tile(state, "lord/arrives", title, text, towards)
    if place:
        yield from _arrive(state, lord, place, lava)
    return place is not None


def pursue(state: Dungeon, lord: Enemy, quarry: Quarry, tiles: int) -> Rule[bool]:
    """Says whether it moved."""
    reason = f"{'Charges' if tiles > 1 else 'Hunts'} {quarry.name} ({quarry.why})"
    if state.mapped:
        walk = yield from hunt.pursue(state, lair(state, lord), quarry.place, tiles)
        return (yield from _follow(state, lord, walk, reason))
    state.note(reason)
    stop = ", up to the first hero" if tiles > 1 else ""
    stop += ", and on past a Hazard" if any(tile.hazard for tile in state.tiles.values()) else ""
    text = f"{counted(tiles, 'tile')} towards {quarry.name}{stop}."
    return (yield from _be_moved(state, lord, f"Move {lord.name}", text, quarry.place))


def run_straight(state: Dungeon, lord: Enemy, side: int) -> Rule[None]:
    """It drops its Focus even if it cannot move."""
    direction = SQUARE.directions[side]
    if state.mapped:
        moved = yield from _follow(
            state, lord, hunt.rampage(state, lair(state, lord), side), f"Rampages {direction}"
        )
    else:
        moved = yield from _be_moved(
            state, lord, f"Rampage: {direction}", f"Up to {hunt.RAMPAGE_TILES} tiles."
        )
    if not moved:
        yield from stand_at(state, lord, lair(state, lord))


def flee(state: Dungeon, lord: Enemy) -> Rule[None]:
    """Into an adjacent tile, where it attacks no one."""
    place: str | None = lair(state, lord)
    if not state.mapped:
        place, _ = yield from _ask_next_tile(state, "lord/flees", "The Lord flees", "Move it 1 tile.")
    elif ways := list(layout.neighbours(state, lair(state, lord))):
        place = yield from places.pick_place(state, "lord/flees", "The Lord flees to?", ways)
    place = place or lair(state, lord)
    lord.stirred |= place != lair(state, lord)
    ranks.take_out(state, lord)
    ranks.add(state, ranks.new_formation(state, place), lord)


def ambush(state: Dungeon, hero: Hero) -> Rule[None]:
    if state.casual or state.lord_defeated:
        state.tell("No Lord to ambush you. Discard the card")
        return
    discard_meter(state, "AMBUSH")
    if state.lords:
        lord = yield from pick(state, "lord/ambush", "Which Lord?", state.lords, enemies.option(state))
    else:
        lord = yield from appear(state, hero.place)
    state.lord_path, state.lord_reason = [], f"Ambushes {hero.name}"
    if not hero.exhausted:
        yield from attack(state, lord, hero)


def bring_in(state: Dungeon) -> Rule[None]:
    """For a Scenario that starts with its Lord in the Dungeon, or that has more than one."""
    discard_meter(state, "LORD")
    if state.mapped:
        place = yield from places.pick_place(state, "lord/appears", "On which tile?", list(state.tiles))
    else:
        place = yield from ask_first_tile(state)
    yield from attack_loudest(state, (yield from appear(state, place)))
