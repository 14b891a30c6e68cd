"""The things that a card's text can do, offered as a list, since no card's text is known."""

from collections.abc import Callable
from functools import partial

from engine.asking import Rule, choose, choose_from, number, order
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.combat import enemies
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.exploring.encounters import draw_enemies
from engine.games.dungeons_of_infinity.exploring.tokens import suffer
from engine.games.dungeons_of_infinity.fields import STATUSES, TRAITS, TRAITS_WITHOUT_AMOUNT
from engine.games.dungeons_of_infinity.hero import health, inventory
from engine.games.dungeons_of_infinity.hero.effects import grant
from engine.games.dungeons_of_infinity.lord.moves import ambush, bring_in
from engine.games.dungeons_of_infinity.lord.threat import assess_threat
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.state import Doorway, Dungeon, Effect, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.kit.effects import Effect as CardEffect
from engine.kit.effects import Line, play_effects
from engine.kit.figures import pick, pick_several
from engine.prompts import Option


def _whom(state: Dungeon, hero: Hero, key: str) -> Rule[list[Hero]]:
    return pick_several(f"event/{key}/who", "Which heroes?", state.heroes, places.hero_option, default=[hero])


def _health(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    change = yield from number("event/health", "Health change", -30, 30, default=-1, typical=(-3, 4))
    for one in (yield from _whom(state, hero, "health")):
        state.tell(
            (yield from health.heal(state, one, change)) if change > 0 else health.hurt(state, one, -change)
        )


def _threat(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    assess_threat(state, hero, "the card")
    yield from ()


def _noise(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    noise = yield from number("event/noise", "Noise this round", 0, 8, default=6)
    if (
        yield from choose(
            "event/noise/whose", "Whose Noise?", {"tile": "The tile's", "hero": f"{hero.name}'s"}
        )
    ) == "tile":
        places.make_noise(state, place, noise)
    else:
        hero.noise_token = noise


def _token(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    options = {token: label for token, label in places.TOKENS.items() if token != "inferno"}
    token = yield from choose("event/token", "Which Status Token?", options)
    if token == "lord" and state.casual:
        state.tell("A Casual Game ignores this card")
        return
    state.tiles[place].tokens.append(token)
    places.mark(state, place)
    for one in (yield from places.party_at(state, place, hero, "event/token/who")):
        yield from suffer(state, one, token)


def _hazard(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    state.tiles[place].hazard = yield from choose("event/hazard", "Which Hazard?", places.HAZARDS)
    places.mark(state, place)


def _cave_in(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    if state.mapped:
        for side in state.tiles[place].doors:
            state.doorways.setdefault(layout.edge(place, layout.beyond(place, side)), Doorway(kind="cave-in"))
    state.tell("Seal every doorway of the tile", verdict="CAVE-IN", tone="bad")
    yield from ()


def _lasting(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    trait = yield from choose(
        "event/trait", "What changes?", {key: TRAITS[key] for key in TRAITS if key != "none"}
    )
    amount = 0
    if trait not in TRAITS_WITHOUT_AMOUNT:
        amount = yield from number("event/amount", TRAITS[trait], -20, 20, default=-1, typical=(-1, 2))
    turns = yield from number(
        "event/turns", "Hourglasses", 0, 20, default=1, typical=(0, 3), text="0 lasts this turn."
    )
    for one in (yield from _whom(state, hero, "trait")):
        grant(state, one, Effect(name=TRAITS[trait], source="risk", trait=trait, amount=amount, turns=turns))


def _status(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    status = yield from choose("event/status", "Which effect?", STATUSES)
    for one in (yield from _whom(state, hero, "status")):
        health.afflict(state, one, status)


def _on_enemy(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    enemy = yield from pick(state, "event/enemy", "Which enemy?", state.enemies, enemies.option(state))
    fates = {"damage": "Damage"} | (
        {} if enemy.is_lord else {**STATUSES, "flee": "Flees", "clear": "Recovers"}
    )
    fate = yield from choose_from(
        "event/enemy/fate", enemy.name, list(fates), lambda one: Option(id=one, label=fates[one])
    )
    if fate == "damage":
        change = yield from number(
            "event/enemy/damage",
            "Damage",
            -enemy.damage,
            30,
            default=1,
            text="Below 0 heals.",
            typical=(0, 3),
        )
        moved = health.add_damage(enemy, change)
        dead = yield from ranks.is_beaten(state, enemy)
        state.tell(f"{enemy.name} {'dies' if dead else moved}")
    elif fate == "flee":
        yield from ranks.defeat(state, enemy, hero)
    else:
        enemy.statuses = [] if fate == "clear" else list(dict.fromkeys([*enemy.statuses, fate]))
    yield from ranks.bury(state, hero)


def _turns_to_come(state: Dungeon) -> list[int]:
    """Their places on the agenda."""
    return [at for at, pending in enumerate(state.agenda) if pending.step == "begin_turn"]


def _reorder(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    turns = {str(state.agenda[at].args[0]): state.agenda[at] for at in _turns_to_come(state)}
    seats = yield from order(
        "event/order", "Who goes next?", {seat: state.heroes[int(seat)].name for seat in turns}
    )
    for at, seat in zip(_turns_to_come(state), seats, strict=True):
        state.agenda[at] = turns[seat]
    state.order = [*(seat for seat in state.order if str(seat) not in seats), *map(int, seats)]


def _enemies(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    formation = yield from draw_enemies(state, place)
    if hero.place == place and not hero.exhausted:
        yield from ranks.engage(state, hero)
    else:
        formation.piled = True
        places.mark(state, place)


def _relocate(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    """Placed heroes have not moved, so they owe no Lord Event card."""
    moved = yield from _whom(state, hero, "place")
    there = yield from places.pick_anywhere(state, "event/place", "Placed where?")
    for one in moved:
        yield from ranks.release(state, one)
        if one.place != there:
            places.put(state, one, there)
            for token in list(state.tiles[there].tokens):
                yield from suffer(state, one, token)
    if awake := [one for one in moved if not one.exhausted]:
        yield from ranks.engage(state, awake[0])


def _coins(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    change = yield from number("event/coins", "Coins", -hero.coins, 99, default=1, typical=(-1, 4))
    before, hero.coins = hero.coins, max(0, hero.coins + change)
    state.tell(f"{hero.name} Coins {before} -> {hero.coins}")


def _experience(state: Dungeon, hero: Hero, place: str) -> Rule[None]:
    yield from health.gain_xp(
        state, hero, (yield from number("event/xp", "Experience", 1, 15, typical=(1, 5)))
    )


EFFECTS: dict[str, tuple[str, Callable[[Dungeon, Hero, str], Rule[None]]]] = {
    "health": ("Health", _health),
    "threat": ("Assess Threat", _threat),
    "token": ("Status Token", _token),
    "noise": ("Noise", _noise),
    "enemies": ("Enemies", _enemies),
    "lasting": ("A timed effect", _lasting),
    "status": ("Stun or confuse hero", _status),
    "enemy": ("Affect an enemy", _on_enemy),
    "hazard": ("Hazard", _hazard),
    "cave-in": ("Cave-In", _cave_in),
    "place": ("Place heroes", _relocate),
    "xp": ("Experience", _experience),
    "item": ("An Item", lambda state, hero, place: inventory.find_item(state, hero)),
    "coins": ("Coins", _coins),
    "order": ("Turn order", _reorder),
    "ambush": ("Ambush", lambda state, hero, place: ambush(state, hero)),
    "lord": ("Bring in a Lord", lambda state, hero, place: bring_in(state)),
}


BOT_WEIGHTS = {"hazard": 3, "lord": 0.4}


def card_effects(state: Dungeon, hero: Hero, place: str, text: str = "") -> Rule[None]:
    def effects() -> list[CardEffect]:
        kept = inventory.is_kept(state)
        possible = {
            "item": kept,
            "coins": kept,
            "enemy": bool(state.enemies),
            "order": len(_turns_to_come(state)) > 1,
            "lord": not state.casual,
        }
        return [
            CardEffect(key, label, partial(apply, key), possible.get(key, True), BOT_WEIGHTS.get(key, 1))
            for key, (label, _) in EFFECTS.items()
        ]

    def apply(key: str, line: Line) -> Rule[None]:
        return EFFECTS[key][1](state, hero, place)

    return play_effects(state, "event", "What does it do?", effects, text=text)


@step
def apply_enemy_rule(state: Dungeon, seat: int, enemy: str) -> Rule[None]:
    """A special rule of no kind that the device knows."""
    hero = state.heroes[seat]
    yield from card_effects(state, hero, hero.place, f"{enemy}'s special rule.")
