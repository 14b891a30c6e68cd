"""The table as phones and a TV show it."""

from collections.abc import Iterator

from engine.cards import Deck
from engine.games.dungeons_of_infinity import objective, places, switches
from engine.games.dungeons_of_infinity.combat import enemies
from engine.games.dungeons_of_infinity.decks import ALLIES, HEROES
from engine.games.dungeons_of_infinity.fields import STATUSES
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.hero.effects import describe
from engine.games.dungeons_of_infinity.lord import threat
from engine.games.dungeons_of_infinity.map.picture import map_view
from engine.games.dungeons_of_infinity.state import ROW, ROWS, Dungeon, Enemy, Formation, Hero
from engine.view import Panel, Piece, Stat, View


def _is_guess(state: Dungeon, deck: Deck, name: str, field: str) -> bool:
    if state.mode == "practice":
        return field not in deck.printed.get(name, {})
    guess = deck.assumed.get(name, {}).get(field)
    return guess is not None and guess == deck.known(state, name, field)


def _hero_tags(state: Dungeon, hero: Hero) -> Iterator[str]:
    if hero.exhausted:
        yield "Exhausted"
    elif stats.is_weakened(hero):
        yield "Weakened"
    yield from (STATUSES[status] for status in hero.statuses)
    tokens = {"Power": hero.power_tokens, "AP": hero.ap_tokens, "Defense": stats.dents(hero)}
    yield from (f"-{stats.TOKEN * count} {stat}" for stat, count in tokens.items() if count)
    if hero.run_token:
        yield f"Ran: -{hero.run_token} Defense"
    if over := stats.encumbrance(state, hero):
        yield f"Encumbered: -{over} AP"
    if hero.unguarded or hero.pinned_by:
        yield "No AP guard"
    if hero.blocking:
        yield "Blocking"
    yield from (f"Attacked by {state.heroes[seat].name}" for seat in hero.assailants)
    yield from (f"Started {started.name}: {started.owed} AP owed" for started in hero.started)
    yield from dict.fromkeys(
        describe([effect]) if effect.stays else f"{effect.name}: {effect.turns or 'this turn'}"
        for effect in hero.effects
    )
    yield from hero.attached


def _hero_piece(state: Dungeon, hero: Hero) -> Piece:
    def stat(label: str, value: int, dial: str, most: int | None = None) -> Stat:
        return Stat(label=label, value=value, most=most, dial=hero.numbers.id(dial))

    shown = [
        stat("Health", hero.health, "health", stats.max_health(state, hero)),
        stat("AP", stats.ap_left(state, hero), "left", stats.max_ap(state, hero)),
        stat("Level", hero.level, "level"),
        stat("XP", hero.xp, "xp", health.XP_TO_LEAVE.get(hero.level)),
    ]
    from_board = {
        "hit": stats.hit_chance(state, hero).value,
        "power": stats.power(state, hero).value,
        "defense": stats.defense(state, hero).value,
        "noise": stats.noise(state, hero),
    }
    for field, value in from_board.items():
        if HEROES.known(state, hero.name, field) is not None:
            guess = _is_guess(state, HEROES, hero.name, field)
            shown.append(stat(field.title(), value, field).model_copy(update={"assumed": guess}))
    if hero.rerolls:
        shown.append(stat("Rerolls", hero.rerolls, "rerolls"))
    kept = state.switched_on(switches.INVENTORY)
    if kept:
        shown.append(stat("Coins", hero.coins, "coins"))
    gear = [
        item.name
        + (f" + {item.enhancement}" if item.enhancement else "")
        + (f" ({item.slot})" if item.slot else "")
        for item in hero.items
        if kept or item.slot
    ]
    return Piece(
        name=hero.name,
        note=", ".join([*gear, *hero.attachments.values()]),
        stats=tuple(shown),
        tags=tuple(_hero_tags(state, hero)),
        colour=hero.colour,
        active=hero.seat == state.active,
        out=hero.exhausted,
        player=hero.name,
    )


def _allies(state: Dungeon, hero: Hero) -> Iterator[Piece]:
    for at, ally in enumerate(hero.allies):
        most = ALLIES.known(state, ally.name, "health")
        damage = Stat(
            label="Damage",
            value=ally.damage,
            most=int(most) if most else None,
            dial=hero.numbers.id(f"ally/{at}"),
        )
        yield Piece(name=ally.name, note=f"{hero.name}'s Ally", stats=(damage,))


def _enemy_piece(state: Dungeon, enemy: Enemy) -> Piece:
    deck = enemies.deck_of(enemy)
    most = enemies.printed(state, enemy, "health")
    shown = [
        Stat(
            label="Damage",
            value=enemy.damage,
            most=most or None,
            dial=enemy.numbers.id("damage"),
            assumed=bool(most) and _is_guess(state, deck, enemy.name, "health"),
        )
    ]
    shown += [
        Stat(
            label=field.title(),
            value=enemies.stat(state, enemy, field),
            dial=enemy.numbers.id(field),
            assumed=_is_guess(state, deck, enemy.name, field),
        )
        for field in ("hit", "power", "defense")
        if deck.known(state, enemy.name, field) is not None
    ]
    tags = ("Dungeon Lord",) if enemy.is_lord else tuple(STATUSES[status] for status in enemy.statuses)
    targeted = state.active is not None and state.heroes[state.active].last_target == enemy.id
    return Piece(
        name=enemy.name, stats=tuple(shown), tags=tags, active=targeted, out=0 < most <= enemy.damage
    )


def _formation_panel(state: Dungeon, formation: Formation) -> Panel:
    where = state.tiles[formation.place].label
    if formation.piled:
        pile = tuple(_enemy_piece(state, enemy) for enemy in formation.enemies)
        return Panel(title=f"Waiting in {where}", rows=(pile,))
    rows = [
        tuple(
            _enemy_piece(state, enemy) if enemy else None
            for enemy in formation.slots[row * ROW : (row + 1) * ROW]
        )
        for row in range(max(map(formation.row_of, formation.standing), default=0) + 1)
    ]
    if formation.extra:
        names = ", ".join(enemy.name for enemy in formation.extra)
        rows.append((None, None, Piece(name=f"{len(formation.extra)} more", note=names)))
    facing = f"In {where}" if formation.focus is None else f"Facing {state.heroes[formation.focus].name}"
    rewards = [enemies.ROW_NAMES[row] for row in range(ROWS) if row in formation.rewards]
    title = facing + (f". Rewards: {', '.join(rewards)}" if rewards else "")
    return Panel(title=title, rows=tuple(rows), grid=True)


def _reminders(state: Dungeon) -> Iterator[Piece]:
    for at, order in enumerate(state.orders):
        marker = Stat(label="Rounds", value=order.marker, most=3, dial=f"order/{at}")
        yield Piece(name=order.name, note=f"{state.heroes[order.seat].name}'s order", stats=(marker,))
    for place, tile in state.tiles.items():
        if not state.mapped and (tile.tokens or tile.hazard or tile.floor or tile.rewards or tile.noise):
            yield Piece(name=tile.label, note=", ".join(places.contents(state, place)))


def headline(state: Dungeon) -> str:
    if state.mode == "practice":
        return f"Practice, round {state.round}"
    if not state.round:
        return "Setting up"
    if state.threat is not None:
        return f"Round {state.round}, Threat {state.threat}"
    lord = "" if state.casual or state.lord_defeated else ", Lord hunts" if state.lords else ", Lord stirs"
    return f"Round {state.round}{lord}"


def view(state: Dungeon) -> View:
    table = []
    if state.mode == "practice":
        table.append(Stat(label="Assumed numbers", value="made up for practice"))
    if state.scenario:
        table.append(Stat(label=state.scenario, value=objective.in_words(state)))
    if state.scenario and not state.switched_on(switches.INVENTORY):
        table.append(Stat(label="Not counted", value="Items and Coins"))
    if state.threat is not None:
        table.append(Stat(label="Threat", value=state.threat, most=threat.top(state), dial="threat"))
    heroes = [state.heroes[seat] for seat in state.order] or state.heroes
    party = tuple(piece for hero in heroes for piece in (_hero_piece(state, hero), *_allies(state, hero)))
    fights = [one for one in state.formations if one.enemies]
    # The fight in hand comes first, so that a phone shows it without scrolling past every hero.
    current = [one for one in fights if one.focus is not None and one.focus == state.active]
    panels = [_formation_panel(state, one) for one in current]
    panels += [Panel(title="Heroes, in turn order", rows=(party,))] if party else []
    panels += [_formation_panel(state, one) for one in fights if one not in current]
    if reminders := tuple(_reminders(state)):
        panels.append(Panel(title="In the Dungeon", rows=(reminders,)))
    return View(
        headline=headline(state),
        stats=tuple(table),
        panels=tuple(panels),
        map=map_view(state) if state.mapped else None,
        turn="" if state.active is None else state.heroes[state.active].name,
    )
