"""Drawing the enemies that a card calls for."""

from engine.asking import Rule, choose, number
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.decks import ENEMIES
from engine.games.dungeons_of_infinity.state import Dungeon, Formation, Hero
from engine.kit.wording import counted
from engine.prompts import Option

NOTATIONS = {
    "#H": (1, 0),
    "#H+1": (1, 1),
    "#H+2": (1, 2),
    "#H+3": (1, 3),
    "2(#H)": (2, 0),
    "2(#H)-1": (2, -1),
}
MOST_DRAWN = 15
BONUSES = {
    "none": "None",
    "hit": "Enemy Hit Chance",
    "power": "Enemy Power",
    "unguarded": "No AP guard",
    "hero-hit": "Hero Hit Chance",
    "hero-power": "Hero Power",
}


def enemies_drawn(notation: str, heroes: int) -> int:
    times, plus = NOTATIONS[notation]
    return times * heroes + plus


def draw_enemies(state: Dungeon, place: str, count: int | None = None) -> Rule[Formation]:
    """Only names are asked now. Each number waits until a blow needs it."""
    if count is None:
        options = [
            Option(
                id=one, label=f"{one}: {enemies_drawn(one, len(state.heroes))}", weight=1 / NOTATIONS[one][0]
            )
            for one in NOTATIONS
        ]
        options.append(Option(id="number", label="A plain number", weight=5))
        notation = yield from choose(
            "enemies/notation", "How many enemies?", options, default=state.last_notation
        )
        state.last_notation = notation
        if notation == "number":
            count = yield from number("enemies/count", "How many enemies?", 1, MOST_DRAWN, typical=(1, 3))
        else:
            count = enemies_drawn(notation, len(state.heroes))
    names = []
    for at in range(count):
        title = f"Enemy {at + 1} of {count}?" if count > 1 else "Which enemy?"
        names.append(
            (yield from ENEMIES.pick(state, f"enemies/{at}", title, text="Rows of 3, front left first."))
        )
    formation = ranks.deal(state, place, names)
    state.tell(f"Deal {counted(len(formation.rewards), 'Reward')} face down, one a row")
    return formation


def ask_bonus(state: Dungeon, hero: Hero, formation: Formation) -> Rule[None]:
    """The modifier on a Surprise Attack or Option card. It lasts for this turn's attacks."""
    kind = yield from choose("enemies/bonus", "The card's modifier?", BONUSES)
    if kind == "unguarded":
        hero.unguarded = True
    elif kind != "none":
        amount = yield from number("enemies/bonus/amount", BONUSES[kind], -10, 10, default=2, typical=(1, 3))
        if kind.startswith("hero-"):
            hero.numbers.modify(state, kind.removeprefix("hero-"), amount, "turn")
        else:
            formation.bonus[kind] = amount
