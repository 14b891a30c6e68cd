"""The quest as phones and a TV show it."""

from collections.abc import Mapping

from engine.dials import Dial
from engine.games.axianquest.decks import HEROES
from engine.games.axianquest.dials import campaign_dials, hero_dials, monster_dials, quest_dials
from engine.games.axianquest.difficulty import effects
from engine.games.axianquest.figures import deck_of, trait
from engine.games.axianquest.map.view import map_view
from engine.games.axianquest.party import kept
from engine.games.axianquest.retirement import titled
from engine.games.axianquest.state import CLUE_CARDS, MONSTERS_TURN, Hero, Monster, Quest
from engine.state import CardValue
from engine.view import Panel, Piece, View

_DISCARDS_SHOWN = 6


def _field(dial: Dial) -> str:
    return dial.id.partition("/")[2]


def _hero(state: Quest, hero: Hero) -> Piece:
    shipped = HEROES.assumed.get(hero.kind, {})
    most = {"body": hero.most_body, "mind": hero.most_mind}
    shown = {_field(dial): dial for dial in hero_dials(state, hero)}
    stats = []
    for field, dial in shown.items():
        card_field = field.removeprefix("most_")
        if field == card_field or card_field not in shown:
            assumed = shipped.get(card_field) == most.get(card_field, dial.read())
            stats.append(dial.stat(state, most.get(field)).model_copy(update={"assumed": assumed}))
    return Piece(
        name=titled(hero),
        note="" if hero.name.startswith(hero.kind) else hero.kind,
        stats=tuple(stats),
        tags=tuple(hero.carries),
        active=state.whose_turn == hero.id,
        out=not hero.standing,
        player=hero.name,
    )


def _monster(state: Quest, monster: Monster) -> Piece:
    deck = deck_of(monster)
    shipped: Mapping[str, CardValue] = deck.assumed.get(monster.kind, {})
    stats = []
    for dial in monster_dials(state, monster):
        field = _field(dial)
        if field != "spells" or dial.read():
            assumed = field in shipped and shipped[field] == deck.known(state, monster.kind, field)
            most = monster.most_body if field == "body" else None
            stats.append(dial.stat(state, most).model_copy(update={"assumed": assumed}))
    passes = trait(state, monster, "passes")
    tags = [
        "Mastermind" if monster.mastermind else "",
        trait(state, monster, "style"),
        "" if passes in ("", "nothing") else f"passes {passes.replace('both', 'heroes and walls')}",
    ]
    return Piece(
        name=monster.name,
        stats=tuple(stats),
        tags=tuple(filter(None, tags)),
        active=monster.id in state.turn.waiting,
    )


def _campaign(state: Quest) -> list[Piece]:
    plot = state.chronicle.plot
    if plot is None:
        return []
    stats = tuple(dial.stat(state) for dial in campaign_dials(state))
    return [
        Piece(name=plot.mastermind, note=plot.plan, stats=stats, tags=("Hunted",) if plot.hunting else ())
    ]


def _headline(state: Quest) -> str:
    if state.practice:
        return "Practice"
    plot = state.chronicle.plot
    quest = (
        "Quest" if plot is None else "Hunt" if plot.hunting else f"Quest {plot.completed + 1}/{plot.quests}"
    )
    if state.stage == "aftermath":
        return "The quest is over"
    if state.stage != "play":
        return f"{quest}, set-up"
    return f"{quest}, round {state.round}" if state.tracked else f"{quest}, clues {state.clues}"


def view(state: Quest) -> View:
    chronicle = state.chronicle
    names = {hero.id: hero.name for hero in state.party} | {MONSTERS_TURN: "Monsters"}
    turns = state.turn_order if state.stage == "play" else []
    panels = {
        "Heroes": [_hero(state, hero) for hero in state.party],
        "Monsters": [_monster(state, monster) for monster in state.monsters_standing],
        "Turn order": [Piece(name=names[turn], active=turn == state.whose_turn) for turn in turns],
        "Difficulty": [Piece(name=effect) for effect in effects(state)],
        "Discarded monsters, top first": [
            Piece(name=kind) for kind in state.discards[::-1][:_DISCARDS_SHOWN]
        ],
        "Campaign": _campaign(state),
        "Sitting out": [
            Piece(name=titled(hero), note=kept(hero))
            for hero in chronicle.heroes
            if hero.id not in chronicle.party
        ],
        "Retired": [Piece(name=name) for name in chronicle.retired],
    }
    return View(
        headline=_headline(state),
        stats=tuple(
            dial.stat(state, CLUE_CARDS if dial.id == "quest/clues" else None) for dial in quest_dials(state)
        ),
        panels=tuple(Panel(title=title, rows=(tuple(pieces),)) for title, pieces in panels.items() if pieces),
        map=map_view(state, state.board) if state.board else None,
        turn=next((hero.name for hero in state.party if turns and hero.id == state.whose_turn), ""),
    )
