"""Abilities that help heroes or change the Dungeon."""

from itertools import takewhile

from engine.asking import Rule, choose, choose_from, number
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.abilities.card import Outcome, Use, refusal
from engine.games.dungeons_of_infinity.actions.in_place import examine
from engine.games.dungeons_of_infinity.combat import attack
from engine.games.dungeons_of_infinity.decks import ABILITIES
from engine.games.dungeons_of_infinity.exploring.card_text import Card, card_effects
from engine.games.dungeons_of_infinity.exploring.movement import free_retreat
from engine.games.dungeons_of_infinity.exploring.risks import reveal_contents
from engine.games.dungeons_of_infinity.fields import TRAITS_WITHOUT_AMOUNT
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.hero.effects import describe, grant, has_from
from engine.games.dungeons_of_infinity.lord.threat import raise_threat
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.map.laying import lay_tile
from engine.games.dungeons_of_infinity.state import Dungeon, Effect, Hero
from engine.kit.figures import pick
from engine.maps.grid import SQUARE, cell_of
from engine.prompts import Option

NOT_FOR_OPPONENTS = (
    "Hail of Arrows",
    "Gravity Pulse",
    "Spirit Fountain",
    "Angelic Voice",
    "Requiem of Spirit",
)
ICE_TOKENS = 4


def _reached(use: Use) -> Rule[list[Hero]]:
    """Those whom the card could help. Where it helps one, the caller picks."""
    hero, who = use.hero, (yield from use.word("who"))
    if who == "self":
        return [hero]
    party = use.state.heroes
    if who == "tile":
        party = yield from places.party_at(use.state, hero.place, hero, f"{use.key}/with")
    elif use.state.mapped:
        reached = layout.within(use.state, hero.place, (yield from use.number("tile_range")))
        party = [one for one in party if one.place in reached]
    if use.name in NOT_FOR_OPPONENTS:
        party = [one for one in party if one not in places.opponents(use.state, hero)]
    return party


def _again(use: Use, hero: Hero) -> str:
    return f"{hero.name} has it this round" if has_from(use.state, hero, use.name) else ""


def _helped(use: Use) -> Rule[list[Hero]]:
    party = yield from _reached(use)
    if (yield from use.word("who")) != "one":
        return party

    def option(hero: Hero) -> Option:
        return Option(id=str(hero.seat), label=hero.name, warning=_again(use, hero))

    return [(yield from pick(use.state, f"{use.key}/whom", "On which hero?", party, option, habit=use.key))]


def objection(use: Use) -> str:
    """Why the rules forbid it now, as far as the card is known."""
    state = use.state
    kind, who = (ABILITIES.known(state, use.name, field) for field in ("kind", "who"))
    party = [use.hero] if who == "self" else state.heroes
    if kind == "heal" and not any(_is_hurt(state, hero) for hero in party):
        allies = who != "self" and any(ally.damage for hero in party for ally in hero.allies)
        return "" if allies else "No one is hurt"
    if kind == "boost" and all(_again(use, hero) for hero in ([use.hero] if who == "tile" else party)):
        return "Already in effect this round"
    return ""


def _is_hurt(state: Dungeon, hero: Hero) -> bool:
    return hero.health < (stats.max_health(state, hero) or 0)


def _change(use: Use, hero: Hero, trait: str, field: str) -> Rule[int]:
    if trait in TRAITS_WITHOUT_AMOUNT:
        return 0
    amount = yield from use.at_level(field)
    if trait not in stats.LABELS or (yield from use.word("amount_is")) == "added":
        return amount
    yield from stats.learn(use.state, hero, trait)
    return amount - stats.before_halving(use.state, hero, trait)


def boost(use: Use) -> Rule[Outcome]:
    helped = yield from _helped(use)
    # Picking a marked hero out of several overrules the rules, as picking the marked Ability does.
    picked = (yield from use.word("who")) == "one" and len(use.state.heroes) > 1
    if not (
        helped := [hero for hero in helped if not _again(use, hero)]
        or (helped if use.anyway or picked else [])
    ):
        return refusal("Already in effect this round")
    for hero in helped:
        effects = []
        for slot, field in ((1, "amount"), (2, "second_amount")):
            if (trait := (yield from use.word(f"trait_{slot}"))) == "none":
                break
            amount = yield from _change(use, hero, trait, field)
            turns = yield from use.number("turns")
            effects.append(Effect(name=use.name, source="ability", trait=trait, amount=amount, turns=turns))
        if gained := [effect for effect in effects if grant(use.state, hero, effect)]:
            use.state.tell(f"{hero.name}: {describe(gained)}", tone="good")
    return Outcome()


def heal(use: Use) -> Rule[Outcome]:
    """Only the hurt can be healed, so a party at full Health earns nothing."""
    state, who = use.state, (yield from use.word("who"))
    party = yield from _reached(use)
    hurt = [hero for hero in party if _is_hurt(state, hero)]
    allies = [ally for hero in party for ally in hero.allies if ally.damage and who != "self"]
    if not hurt and not allies:
        return refusal("No one is hurt")
    amount = max(0, (yield from use.at_level("amount")))
    if who == "tile":
        yield from health.heal_party(state, party, amount)
        return Outcome()
    names = [one.name for one in hurt] + [ally.name for ally in allies]
    hints = [attack.health_left(state, one) for one in hurt] + [f"-{ally.damage}" for ally in allies]
    weakest = min(range(len(hurt)), key=lambda at: hurt[at].health, default=0)
    at = yield from choose_from(
        f"{use.key}/whom",
        "Heal whom?",
        range(len(names)),
        lambda at: Option(id=str(at), label=names[at], hint=hints[at]),
        default=str(weakest),
    )
    if at < len(hurt):
        change = yield from health.heal(state, hurt[at], amount)
    else:
        change = health.heal_ally(allies[at - len(hurt)], amount)
    state.tell(change, verdict="HEALED", tone="good")
    return Outcome()


def withdraw(use: Use) -> Rule[Outcome]:
    if use.name == "Smoke Bomb Beta" and places.opponents(use.state, use.hero):
        use.hero.did = [deed for deed in use.hero.did if deed != "combat"]
    use.state.do_next(*(task(free_retreat, hero.seat) for hero in (yield from _helped(use))))
    return Outcome()


def open_chest(use: Use) -> Rule[Outcome]:
    if use.state.mapped and use.state.tiles[use.hero.place].risk != "chest":
        return refusal("There is no Chest here")
    use.state.do_next(task(examine, use.hero.seat, "chest"))
    yield from ()
    return Outcome()


def _direction(use: Use, ends: dict[int, str]) -> Rule[int]:
    options = [
        Option(id=str(side), label=SQUARE.directions[side].title(), cell=cell_of(end))
        for side, end in ends.items()
    ]
    return int((yield from choose(f"{use.key}/way", "Which way?", options)))


def reveal(use: Use) -> Rule[Outcome]:
    """The first unexplored space in a straight line. Whatever waits there surprises no one."""
    state, hero = use.state, use.hero
    place: str | None
    if state.mapped:
        tile_range = max(1, (yield from use.number("tile_range")))
        lasts = {
            side: [hero.place, *layout.line(state, hero.place, side, tile_range - 1)][-1]
            for side in SQUARE.sides
        }
        lasts = {
            side: last
            for side, last in lasts.items()
            if side in layout.unexplored(state, last) and not layout.token_on(state, last, side)
        }
        if not lasts:
            return refusal("Nothing to reveal in Range")
        side = yield from _direction(use, {side: layout.beyond(last, side) for side, last in lasts.items()})
        place = yield from lay_tile(state, lasts[side], side)
    else:
        place = places.unnamed_place(state)
    if place:
        hero.tally("tiles")
        raise_threat(state, 1, "a new tile")
        yield from reveal_contents(state, hero, place, discovered=True)
    return Outcome(succeeded=place is not None)


def lay_ice(use: Use) -> Rule[Outcome]:
    state, hero = use.state, use.hero
    if not state.mapped:
        state.tell("Lay the Ice Path in a straight line. The Lord slides along it too")
        return Outcome()
    lines = {}
    for side in SQUARE.sides:
        tiles = layout.line(state, hero.place, side, min(ICE_TOKENS, (yield from use.number("tile_range"))))
        if clear := list(takewhile(lambda place: state.tiles[place].hazard != "lava", tiles)):
            lines[side] = clear
    if not lines:
        return refusal("No room for an Ice Path")
    line = lines[(yield from _direction(use, {side: tiles[0] for side, tiles in lines.items()}))]
    length = yield from number(f"{use.key}/length", "How many tiles?", 1, len(line), default=len(line))
    state.ice_path = line[:length]
    state.tell(f"Ice on {', '.join(state.tiles[place].label for place in state.ice_path)}")
    return Outcome()


def cleanse(use: Use) -> Rule[Outcome]:
    tile = use.state.tiles[use.hero.place]
    tile.tokens = []
    use.state.tell("Remove the tile's Status Tokens")
    yield from ()
    return Outcome()


def by_its_text(use: Use) -> Rule[Outcome]:
    yield from card_effects(Card(use.state, use.hero, use.hero.place, use.name), ABILITIES)
    return Outcome()
