"""The Alchemist's Throw roll, and the grids on her Bombs."""

from engine.asking import Rule
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.abilities import attacks
from engine.games.dungeons_of_infinity.abilities.aiming import take_aim, tiles_in_range
from engine.games.dungeons_of_infinity.abilities.card import Outcome, Use
from engine.games.dungeons_of_infinity.combat import attack
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.combat.attack import Blow, Target, Wound
from engine.games.dungeons_of_infinity.decks import GRID
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.hero.rolls import hero_roll, past_defense
from engine.games.dungeons_of_infinity.state import ROW, Hero
from engine.working import Sum

BULLSEYE = 14
LAST_SHORT = 17
VERDICTS = {0: "BULLSEYE", -1: "SHORT", 1: "LONG"}


def drift(rolled: int, bullseye: int) -> int:
    """Rows beyond the aim. Modifiers eat into the short results first, then the long ones."""
    return 0 if rolled <= bullseye else -1 if rolled <= LAST_SHORT else 1


def _position(use: Use, target: Target) -> tuple[int, int]:
    """Column and depth as the thrower sees them."""
    if isinstance(target, Hero):
        return 0, 1
    formation = use.state.formation_of(target)
    column = (formation.slot_of(target) or 0) % ROW
    mirrored = formation.focus not in (None, use.hero.seat)
    return ROW - 1 - column if mirrored else column, ranks.depth(use.state, target, use.hero)


def _grid_power(use: Use, across: int, back: int) -> Rule[int]:
    power = yield from use.number(GRID[across, back])
    return power + (yield from use.at_level("grid_bonus")) if power and use.level > 1 else power


def _blast(use: Use, aimed: Target, rows_off: int) -> Rule[list[tuple[Target, Wound]]]:
    column, depth = _position(use, aimed)
    bystanders: list[Target] = (
        [aimed] if isinstance(aimed, Hero) else [*use.state.formation_of(aimed).standing]
    )
    offsets = [(one, _position(use, one)) for one in bystanders]
    wounds = []
    for one, (x, y) in offsets:
        cell = (x - column, y - depth - rows_off)
        if cell in GRID and (power := (yield from _grid_power(use, *cell))):
            wounds.append((one, (yield from attacks.land_on(use, one, Blow(power_is="grid", power=power)))))
    return wounds


def _backfire(use: Use) -> Rule[None]:
    state, hero = use.state, use.hero
    power = yield from _grid_power(use, 0, -1)
    yield from stats.learn(state, hero, "defense")
    damage = past_defense(Sum.of(power, "Power"), stats.defense(state, hero).value, "Defense")
    state.tell(
        health.hurt(state, hero, damage.value), verdict="BACKFIRE", working=[damage.explained], tone="bad"
    )


def _into_empty_tile(use: Use) -> Rule[Outcome]:
    state = use.state
    if state.mapped:
        reached = tiles_in_range(state, use.hero, (yield from use.number("tile_range")))
        place = yield from places.pick_place(state, f"{use.key}/tile", "Into which tile?", reached)
    else:
        place = places.unnamed_place(state)
    return Outcome(succeeded=False, place=place)


def throw(use: Use) -> Rule[Outcome]:
    state, hero = use.state, use.hero
    if not (aim := (yield from take_aim(use, bomb=True))):
        return (yield from _into_empty_tile(use))
    bonus = yield from use.at_level("hit")
    check = yield from hero_roll(
        state,
        hero,
        f"throw/{hero.seat}/{attack.target_id(aim.target)}",
        f"{use.name} > {attack.target_label(state, aim.target)}",
        lambda: Sum.of(BULLSEYE, "Throw").plus(
            bonus + stats.board(state, hero, "throw") + hero.numbers.bonus(state, "throw"), "card"
        ),
    )
    rows_off, alert = drift(check.rolled, check.target.value), attacks.alert_enemies(use)
    at_her_feet = rows_off < 0 and _position(use, aim.target)[1] == 1 and aim.place == hero.place
    if grid := (yield from use.flag("grid")):
        wounds = yield from _blast(use, aim.target, rows_off)
    else:
        wounds = [] if rows_off else (yield from attacks.hit_with(use, aim.target))
    yield from attacks.tell_wounds(use, wounds, VERDICTS[rows_off], [check.rolled], f"Throw {check.target}")
    if grid and at_her_feet:
        yield from _backfire(use)
    return (yield from attacks.aftermath(use, aim, wounds, check.rolled, alert))
