"""The table as phones and a TV show it."""

from collections.abc import Mapping
from itertools import zip_longest

from engine.dials import Dial
from engine.games.infinities.decks import ICON_LABELS, SKIRMISH_CARDS, TYPE_LABELS
from engine.games.infinities.dials import dials
from engine.games.infinities.leader import MAX_LEVEL, current_type, level, limit, reach_limit, tiles_held
from engine.games.infinities.map.view import colour_of, map_view
from engine.games.infinities.modes.story import objectives
from engine.games.infinities.players import to_act
from engine.games.infinities.state import (
    ATTRIBUTES,
    MAX_TRIGGERS,
    WORLDS,
    Infinities,
    Player,
    Skirmish,
    SkirmishCard,
    Story,
)
from engine.games.infinities.units import defense, full_hp
from engine.view import Panel, Piece, Stat, View


def _levels(state: Infinities, player: Player, known: Mapping[str, Dial]) -> list[Stat]:
    held = tiles_held(state, player)
    stats = [Stat(label=one.title(), value=level(state, player, one), most=MAX_LEVEL) for one in ATTRIBUTES]
    if triggers := known.get(player.numbers.id("triggers")):
        stats.append(triggers.stat(state, MAX_TRIGGERS))
    for icon, label in ICON_LABELS.items():
        dial = player.numbers.id(f"tiles/{icon}")
        stats.append(Stat(label=f"{label} tiles", value=held[icon], dial=dial if dial in known else None))
    return [*stats, Stat(label="Reach", value=reach_limit(state, player))]


def _leader(state: Infinities, player: Player, known: Mapping[str, Dial]) -> Piece:
    if player.defeated:
        return Piece(name=player.name, note="Defeated", out=True, player=player.name)
    stats = _levels(state, player, known) if state.counts_tiles else []
    side = state.team_name(player.team)
    placed = state.round and (state.tracking or state.mapped)
    notes = [
        player.leader,
        side if side != player.name else "",
        f"On {TYPE_LABELS[current_type(state, player)]}" if placed else "",
    ]
    return Piece(
        name=player.name,
        note=", ".join(filter(None, notes)),
        stats=tuple(stats),
        tags=tuple(ICON_LABELS[icon] for icon in player.dice),
        colour=colour_of(state, player) if state.mapped else None,
        active=state.phase == "Action" and player is to_act(state),
        player=player.name,
    )


def _tableau(state: Infinities, owner: Player, known: Mapping[str, Dial]) -> Panel:
    group = []
    for unit in owner.group:
        stats = []
        if (guard := f"{unit.id}/defense") in known:
            stats.append(Stat(label="DEF", value=defense(state, unit), dial=guard))
        if health := known.get(f"{unit.id}/hp"):
            stats.append(health.stat(state, full_hp(state, unit)))
        group.append(Piece(name=unit.name, stats=tuple(stats)))
    timeline = [Piece(name=card.name, note=f"Prepared {card.kind}") for card in owner.timeline]
    title = f"{owner.name}'s units"
    if state.tracking and owner.id in state.order:
        title = (
            f"{owner.name}: group {len(group)} of {limit(state, owner, 'agility')}, "
            f"timeline {len(timeline)} of {limit(state, owner, 'energy')}"
        )
    return Panel(title=title, rows=tuple(tuple(row) for row in (group, timeline) if row))


def _skirmish_card(state: Infinities, card: SkirmishCard) -> Piece:
    if card.scored:
        return Piece(name=card.name, note="Scores every round" if card.base else "Scored", out=not card.base)
    boxes = SKIRMISH_CARDS.known(state, card.name, "boxes")
    return Piece(
        name=card.name,
        stats=(Stat(label="Boxes", value=len(card.claims), most=int(boxes)),) if boxes else (),
        tags=tuple(f"{box}: {state.player(claimant).name}" for box, claimant in card.claims.items()),
    )


def _skirmish_panel(state: Infinities, skirmish: Skirmish) -> Panel:
    columns = [
        [_skirmish_card(state, one) for one in skirmish.cards if one.world == world] for world in WORLDS
    ]
    title = "Skirmish cards: breaking a tie" if skirmish.breaking_tie else "Skirmish cards"
    return Panel(title=title, rows=tuple(zip_longest(*columns)), grid=True)


def _story_panel(state: Infinities, story: Story) -> Panel:
    goals = tuple(Piece(name=f"Objective {at}", note=text) for at, text in objectives(state).items())
    threads = tuple(Piece(name="Story Thread", note=thread.text) for thread in story.saga.threads)
    saga = story.saga
    title = f"{saga.chapter} (game {saga.chapters_played + 1} of the campaign)"
    if story.solo:
        title = f"{saga.chapter}, on Challenge" if story.challenge else saga.chapter
    return Panel(title=title, rows=tuple(row for row in (goals, threads) if row))


def view(state: Infinities) -> View:
    known = {dial.id: dial for dial in dials(state)}
    players = [*state.in_order, *(player for player in state.players if player.defeated)]
    panels = []
    if players:
        panels.append(Panel(title="Turn order", rows=(tuple(_leader(state, one, known) for one in players),)))
    panels += [_tableau(state, one, known) for one in state.group_owners if one.group or one.timeline]
    stats = []
    if state.skirmish:
        panels.append(_skirmish_panel(state, state.skirmish))
        for team, score in state.skirmish.scores.items():
            dial = f"score/{team}"
            stats.append(Stat(label=state.team_name(team), value=score, dial=dial if dial in known else None))
    if state.story and state.story.objectives:
        panels.append(_story_panel(state, state.story))
    return View(
        headline=f"Round {state.round}, {state.phase}" if state.round else "Set-up",
        stats=tuple(stats),
        panels=tuple(panels),
        map=map_view(state) if state.mapped else None,
        turn=to_act(state).name if state.phase == "Action" and state.order else "",
    )
