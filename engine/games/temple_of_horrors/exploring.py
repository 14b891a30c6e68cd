"""The menu that stands in for the segments while nothing hangs on their order."""

from engine.asking import Rule
from engine.game import task
from engine.games.temple_of_horrors.bestiary import pack_name
from engine.games.temple_of_horrors.events import events_entry
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.menus import Entry, entry, menu, which_hero
from engine.games.temple_of_horrors.packs import hero_acts_now, start_melee
from engine.games.temple_of_horrors.practice import PRACTICE
from engine.games.temple_of_horrors.saving_throws import goblins_shoot
from engine.games.temple_of_horrors.state import Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.turns import actions_of
from engine.state import Ending


@step
def explore_action(state: Temple, name: str) -> Rule[None]:
    able = {hero.id: one for hero in state.living for one in actions_of(state, hero) if one.option.id == name}
    if able:
        hero = yield from which_hero(state, f"explore/{name}", "Who?", list(map(state.hero, able)))
        hero_acts_now(state, hero)
        state.do_next(*able[hero.id].tasks)


def _entries(state: Temple) -> list[Entry]:
    """The usual ones stand round "End the Hour", which is preselected while no creature is about."""
    offered = {one.option.id: one.option for hero in state.living for one in actions_of(state, hero)}
    # The round in which a fight opens began with any Elite Goblin's shot.
    shots = goblins_shoot(state)
    opening = [*shots, task(settle)] if shots else []
    fighting = [entry("melee", "Melee", *opening, task(start_melee), weight=6 if state.creatures else 0.15)]
    if shoot := offered.pop("shoot", None):
        fighting.append(
            entry("shoot", shoot.label, *opening, task(explore_action, "shoot"), weight=shoot.weight)
        )
    if shots:
        fighting.append(entry("goblin", "Elite Goblin shoots", *shots, hint="Each round, in sight"))
    others = (
        entry(
            name, "Spend XP..." if name == "xp" else one.label, task(explore_action, name), weight=one.weight
        )
        for name, one in offered.items()
    )
    return [
        *fighting,
        entry("end", "End the Hour", weight=4),
        *others,
        events_entry(weight=0.6),
    ]


@step
def explore(state: Temple) -> Rule[None]:
    """The players move and take turns by themselves, and come here only for what needs a ruling."""
    if state.melee_rooms or not state.living:
        return
    if state.adventure == PRACTICE:
        state.ending = Ending(title="Practice over", text="The Cleric is still standing.")
        return
    packs = ", ".join(pack_name(state.creatures_in(room)) for room in state.pack_rooms)
    title, text = f"Hour {state.hour}: exploring", packs or "No creatures about"
    chosen = yield from menu(
        state,
        task(explore),
        "explore",
        title,
        _entries(state),
        text=text,
        default="melee" if packs else "end",
    )
    state.actions_over = chosen.option.id == "end"
    state.do_next(*chosen.tasks, task(settle))
