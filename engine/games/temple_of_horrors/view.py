"""The match as phones and a TV show it."""

from engine.games.temple_of_horrors.bestiary import LEADERS, damage_of, pack_name, traits
from engine.games.temple_of_horrors.cards.decks import Card
from engine.games.temple_of_horrors.cards.holding import held, spent
from engine.games.temple_of_horrors.decks import ADVENTURES
from engine.games.temple_of_horrors.dials import LINE, hero_dials
from engine.games.temple_of_horrors.difficulty import difficulty_name
from engine.games.temple_of_horrors.map.picture import map_view
from engine.games.temple_of_horrors.packs import hint_for
from engine.games.temple_of_horrors.rounds import segments_matter
from engine.games.temple_of_horrors.state import (
    CREATURES_SEGMENT,
    HOURS,
    MELEE_SEGMENT,
    Creature,
    Hero,
    Temple,
)
from engine.view import Panel, Piece, Stat, View

_SEGMENT_COLOURS = {CREATURES_SEGMENT: "black", MELEE_SEGMENT: "red"}
_ALWAYS_SHOWN = ("xp", "coins", "shards", "action", "mana")
_SHOWN_IF_ANY = (
    "to_hit",
    "damage",
    "dodge",
    "move",
    "white_sword",
    "coloured_sword",
    "white_shield",
    "coloured_shield",
)


def _hero_tags(hero: Hero) -> list[str]:
    tags = {"paralysed": hero.paralysed, "afraid": hero.afraid, "charging": hero.stance.charged}
    return [tag for tag, applies in tags.items() if applies]


def _hp(hero: Hero) -> Stat:
    return Stat(label="HP", value=hero.hp, most=hero.max_hp, dial=hero.numbers.id("hp"))


def _card(hero: Hero, card: Card) -> str:
    name = f"{card.name} 2" if card.level > 1 else card.name
    return f"{name} (used)" if spent(hero, card) else name


def _hero(state: Temple, hero: Hero) -> Piece:
    name = "-".join(hero.classes)
    if not hero.alive:
        return Piece(
            name=name,
            note="Dead" if hero.status == "dead" else "Returns next Hour",
            colour=hero.colour,
            out=True,
            player=hero.name,
        )
    dials = {hero.numbers.name_in(dial.id): dial.stat(state) for dial in hero_dials(state, hero)}
    stats = [_hp(hero), dials["slots"], *(dials[key] for key in _ALWAYS_SHOWN if key in dials)]
    stats += [
        stat
        for key in _SHOWN_IF_ANY
        if (stat := dials.get(key) or dials.get(f"{key}_owned"))
        and stat.value
        and (state.counted or key != "move")
    ]
    cards = [_card(hero, card) for card in held(hero)]
    tracks = [f"{track} {len(gains)}" for track, gains in hero.tracks.items() if gains]
    return Piece(
        name=name,
        note=", ".join(cards + tracks),
        stats=tuple(stats),
        tags=tuple(_hero_tags(hero)),
        colour=hero.colour,
        active=hero.id == state.roller,
        player=hero.name,
    )


def _creature(state: Temple, creature: Creature, *tags: str) -> Piece:
    if not creature.known:
        return Piece(name=creature.name, note=f"{creature.period.capitalize()} Boss")
    stats = (
        Stat(label="HP", value=creature.hp, most=creature.health.most, dial=creature.numbers.id("hp")),
        Stat(label="Damage", value=damage_of(state, creature), dial=creature.numbers.id("damage")),
    )
    if creature.paralysed:
        tags += ("paralysed",)
    if creature.crowd:
        tags += (f"+{creature.crowd} HP: full room",)
    return Piece(
        name=creature.name,
        note=traits(creature),
        stats=stats,
        tags=tags,
        out=not creature.hp,
    )


def _melee(state: Temple, room: str) -> Panel:
    """A row for each hero, beside those whom they face."""
    heroes, rows = state.heroes_in(room), []
    for hero in heroes:
        covered = ["covered"] if hero.stance.deployed and not hero.facing else []
        row = [
            Piece(
                name=hero.name,
                stats=(_hp(hero),),
                tags=(*_hero_tags(hero), *covered),
                colour=hero.colour,
                active=hero.id == state.roller,
            )
        ]
        for opponent in filter(None, map(state.fighter, hero.facing)):
            if isinstance(opponent, Hero):
                row.append(Piece(name=opponent.name, colour=opponent.colour))
            else:
                tags = {
                    "undefended": opponent.id in hero.stance.exposed,
                    "shared": sum(opponent.id in other.facing for other in heroes) > 1,
                }
                row.append(_creature(state, opponent, *filter(tags.get, tags)))
        rows.append(tuple(row))
    if loose := [
        one for one in state.creatures_in(room) if not any(one.id in hero.facing for hero in heroes)
    ]:
        rows.append(tuple(_creature(state, one) for one in loose))
    return Panel(title=f"Melee: {state.occupied(room)} of {state.capacity} spaces", rows=tuple(rows))


def _pack(state: Temple, room: str) -> Panel:
    pack = state.creatures_in(room)
    title = (
        f"{pack_name(pack)}: {state.tokens.get(room, 0)} Movement tokens"
        if state.counted
        else hint_for(state, room)
    )
    return Panel(title=title, rows=(tuple(_creature(state, one) for one in pack),))


def _initiative(state: Temple) -> Panel:
    colours = {hero.id: hero.colour for hero in state.heroes} | _SEGMENT_COLOURS
    now = state.segment - 1 if segments_matter(state) else None
    row = (
        Piece(name=name.capitalize(), colour=colours[name], active=at == now)
        for at, name in enumerate(state.initiative)
    )
    return Panel(title="Initiative", rows=(tuple(row),))


def _hour_board(state: Temple) -> Panel:
    objective = str(ADVENTURES.known(state, state.adventure, "objective") or "")
    clues = (Stat(label="Clues", value=state.clues, dial="clues"),) if state.clues else ()
    line = (
        Stat(label=f"{kind.capitalize()}s", value=state.line.get(kind, 0), dial=LINE.id(kind))
        for kind in LEADERS
    )
    pieces = [
        Piece(
            name=state.adventure,
            note=objective,
            stats=clues,
            tags=(difficulty_name(state.difficulty), state.mode),
        ),
        Piece(name="Encounter line", stats=tuple(line)),
    ]
    if quests := [quest for _, done in sorted(state.quests.items()) for quest in done]:
        pieces.append(Piece(name="Side Quests", tags=tuple(quests)))
    if state.loot:
        pieces.append(Piece(name="Loot to collect", tags=tuple(loot.source for loot in state.loot)))
    return Panel(title="Adventure", rows=(tuple(pieces),))


def _whose_turn(state: Temple) -> str:
    """While the party explores, turns are taken at the table and the device does not know."""
    segment = state.initiative[state.segment - 1] if state.segment and segments_matter(state) else None
    for hero in state.living:
        fighting = segment == MELEE_SEGMENT and hero.exchange and not hero.main_used
        if hero.id == (state.roller or state.to_act) and (state.roller or segment == hero.id or fighting):
            return hero.name
    return ""


def view(state: Temple) -> View:
    picture = map_view(state, state.dungeon) if state.dungeon else None
    if not state.hour:
        return View(headline="Setting up", map=picture)
    panels = [_melee(state, room) for room in state.melee_rooms]
    if state.round:
        panels.append(_initiative(state))
    panels.append(Panel(title="Heroes", rows=(tuple(_hero(state, hero) for hero in state.heroes),)))
    panels += [*(_pack(state, room) for room in state.free_packs), _hour_board(state)]
    moment = f"round {state.round}" if state.round and segments_matter(state) else state.period
    return View(
        headline=f"Hour {state.hour}, {moment}",
        stats=(
            Stat(label="Hour", value=state.hour, most=HOURS, dial="hour"),
            Stat(label="Period", value=state.period),
        ),
        panels=tuple(panels),
        map=picture,
        turn=_whose_turn(state),
    )
