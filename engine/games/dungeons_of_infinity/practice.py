"""The rulebook's Combat Example as a fight to try. Its cards live in the match alone."""

from engine.cards import Cards
from engine.game import MAP_SWITCH, Lesson, task
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.decks import ABILITIES, ENEMIES, HEROES
from engine.games.dungeons_of_infinity.fields import LEVELS
from engine.games.dungeons_of_infinity.rounds import begin_round
from engine.games.dungeons_of_infinity.state import START, Dungeon, Hero
from engine.state import CardValue

HERO, ABILITY = "Thief", "Backstab"
FORMATION = (
    *("Skeleton Archer", "Skeleton Archer", "Venomous Spider"),
    *("Fire Sub-Demon", "Spider", "Spider"),
    "Ice Sub-Demon",
)
HEALTH = 16
ARCHER_DAMAGE = 2
SOFT_TARGET = "Venomous Spider"
"""The example's own first attack, on an Archer, hits for no damage."""
LESSON = Lesson(
    throw="Your Thief attacks a spider. Throw a d20: it hits at or under the number shown.",
    verdict="A hit deals your Power less the foe's Defense. Move the marker as it says.",
)

_PLAIN_ENEMY: dict[str, CardValue] = {
    "health": 2,
    "defense": 1,
    "hero_hit": -1,
    "hit": 12,
    "power": 3,
    "rewards": 0,
    "weakness": "none",
    "element": "none",
    "special": "none",
    "sentinel": "no",
}
MADE_UP: dict[str, Cards] = {
    HEROES.name: {
        HERO: {
            "range": 1,
            "noise": 1,
            "element": "none",
            **{f"health_{level}": HEALTH + 2 * (level - 1) for level in LEVELS},
        }
    },
    ABILITIES.name: {
        ABILITY: {
            "range": 1,
            "area": "one",
            "element": "none",
            "status": "none",
            "threat": "no",
            "minions_only": "no",
            "tile_range": 0,
            **{f"{stat}_{level}": amount for level in LEVELS for stat, amount in (("hit", 2), ("power", 3))},
        }
    },
    ENEMIES.name: {name: {**_PLAIN_ENEMY, "range": 3 if "Demon" in name else 1} for name in FORMATION},
}


def lay_out_practice(state: Dungeon) -> None:
    state.mode, state.casual = "practice", True
    state.switches = [one for one in state.switches if one != MAP_SWITCH]
    for deck in (HEROES, ABILITIES, ENEMIES):
        state.cards[deck.name] = {
            name: {**fields, **deck.assumed.get(name, {}), **deck.printed.get(name, {})}
            for name, fields in MADE_UP[deck.name].items()
        }
    state.heroes = [Hero(seat=0, name=HERO, health=HEALTH, abilities=[ABILITY])]
    formation = ranks.deal(state, START, FORMATION)
    formation.focus = 0
    formation.standing[0].damage = ARCHER_DAMAGE
    state.heroes[0].last_target = next(one.id for one in formation.standing if one.name == SOFT_TARGET)
    state.note("The rulebook's Combat Example. Numbers that it does not give are made up for practice.")
    state.do_next(task(begin_round))
