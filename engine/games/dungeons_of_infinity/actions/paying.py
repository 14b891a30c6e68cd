"""Paying for an Ability or an Item, in one turn or over two."""

from engine.asking import Rule, choose
from engine.games.dungeons_of_infinity import switches
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.prompts import Option


def pay_for_card(state: Dungeon, hero: Hero, name: str, cost: int, *, may_start: bool) -> Rule[int | None]:
    """Returns the points that are owed next turn, or None if the hero thinks better of it."""
    left, owed = stats.ap_left(state, hero), 0
    if cost > left:
        options = [
            Option(id="cancel", label="Cancel"),
            Option(id="anyway", label="Use it anyway", warning=f"{name} needs {cost} AP"),
        ]
        if may_start and left:
            second = "One start a turn" if hero.started else ""
            options.insert(0, Option(id="start", label=f"Start: {left} AP now", warning=second, weight=2))
        text = (
            f"It costs {cost} AP, and {left} are left."
            if left != 1
            else f"It costs {cost} AP, and 1 is left."
        )
        chosen = yield from choose(f"pay/{hero.seat}/{name}", name, options, text=text)
        if chosen == "cancel":
            return None
        owed = cost - left if chosen == "start" else 0
    stats.spend(state, hero, cost)
    hero.meditation = None
    if state.switched_on(switches.ABILITY_DROPS_GUARD):
        hero.unguarded = True
    return owed
