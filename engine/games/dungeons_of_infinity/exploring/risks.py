"""Body, Debris, Chest and Mist cards, by their type."""

from engine.asking import Rule, choose, words, yes_no
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.decks import ALLIES, SCENARIOS
from engine.games.dungeons_of_infinity.exploring.card_text import card_effects
from engine.games.dungeons_of_infinity.exploring.encounters import ask_bonus, draw_enemies
from engine.games.dungeons_of_infinity.hero.inventory import find_item
from engine.games.dungeons_of_infinity.lord.moves import ambush
from engine.games.dungeons_of_infinity.state import Ally, Dungeon, Hero
from engine.prompts import Option

CARD_TYPES = {
    "enemies": "Enemies",
    "item": "Item",
    "event": "Event",
    "option": "Option card",
    "surprise": "Surprise Attack",
    "ambush": "Ambush",
    "quest": "Quest",
    "ally": "Ally",
    "attach": "Attach to the hero",
    "catastrophe": "Catastrophic Event",
}
BOT_WEIGHTS = {"enemies": 2, "item": 3, "event": 3, "ambush": 0.5}


def _card_type(state: Dungeon, deck: str) -> Rule[str]:
    options = [
        Option(id=key, label=label, weight=BOT_WEIGHTS.get(key, 1)) for key, label in CARD_TYPES.items()
    ]
    usual = "enemies" if deck == "mist" else "item"
    while True:
        kind = yield from choose(f"risk/{deck}", f"Draw a {deck.title()} card", options, default=usual)
        if kind != "catastrophe":
            return kind
        if not state.casual and (yield from SCENARIOS.flag(state, state.scenario, "catastrophes")):
            return "event"
        state.tell("No Catastrophic Events in this game. Discard it and draw again")


def _enemies(state: Dungeon, hero: Hero, place: str, kind: str) -> Rule[None]:
    formation = yield from draw_enemies(state, place)
    formation.option_card = kind == "option"
    if hero.place != place:
        formation.piled = True
        places.mark(state, place)
    elif kind == "surprise":
        sides = {"enemies": "The enemies", "hero": hero.name}
        formation.strikes_first = (
            yield from choose("surprise/first", "Who strikes first?", sides)
        ) == "enemies"
        yield from ask_bonus(state, hero, formation)


def _ally(state: Dungeon, hero: Hero) -> Rule[None]:
    if (yield from yes_no("risk/ally", "Take the Ally along?", default=True, likely=0.8)):
        name = yield from ALLIES.pick(state, "risk/ally/name", "Which Ally?")
        if all(ally.name != name for ally in hero.allies):
            hero.allies.append(Ally(name=name))


def draw_risk(state: Dungeon, hero: Hero, deck: str, place: str, kind: str = "") -> Rule[None]:
    """Enemies are only dealt here. The caller has the hero meet them."""
    kind = kind or (yield from _card_type(state, deck))
    if kind in ("enemies", "option", "surprise"):
        yield from _enemies(state, hero, place, kind)
    elif kind == "item":
        yield from find_item(state, hero)
    elif kind == "ambush":
        yield from ambush(state, hero)
    elif kind == "ally":
        yield from _ally(state, hero)
    elif kind == "quest":
        hero.attached.append(
            (yield from words("risk/quest", "Name the Quest", f"Quest {len(hero.attached) + 1}"))
        )
    else:
        if kind == "attach":
            hero.attached.append(
                (yield from words("risk/attach", "Name the card", f"Card {len(hero.attached) + 1}"))
            )
        yield from card_effects(state, hero, place)


def reveal_contents(state: Dungeon, hero: Hero, place: str, *, discovered: bool) -> Rule[None]:
    """Mist is drawn at once. Other Risk tokens wait on the table, so only the map needs to know them."""
    tile = state.tiles[place]
    if tile.risk == "mist":
        tile.risk = ""
        yield from draw_risk(state, hero, "mist", place)
    elif not state.mapped and discovered:
        options = [
            Option(id="enemies", label="Mist: enemies", weight=0.6),
            Option(id="clear", label="No Mist", weight=2),
            Option(id="mist", label="Mist: another card"),
        ]
        text = "See the chart."
        if (
            found := (yield from choose("tile/contents", "What is in the tile?", options, text=text))
        ) != "clear":
            yield from draw_risk(state, hero, "mist", place, "enemies" if found == "enemies" else "")
