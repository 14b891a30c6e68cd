"""Trap cards: found behind a door, disarmed or sprung."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.axianquest.combat import card_attack
from engine.games.axianquest.decks import TRAPS
from engine.games.axianquest.difficulty import trap_bonus
from engine.games.axianquest.effects import card_effect
from engine.games.axianquest.figures import figure_option
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step
from engine.kit.effects import Line
from engine.kit.figures import pick_several
from engine.prompts import Option


@step
def face_trap(state: Quest, hero_id: str | None) -> Rule[None]:
    who = state.hero(hero_id).name if hero_id else "The opener"
    outcome = yield from choose(
        f"trap/disarm/{hero_id}",
        "Trap!",
        [
            Option(id="sprung", label="It goes off"),
            Option(id="disarmed", label="Disarmed", hint="As its card says"),
        ],
        text=f"{who} may disarm",
    )
    if outcome == "sprung":
        state.do_next(task(spring_trap, hero_id))


@step
def spring_trap(state: Quest, hero_id: str | None) -> Rule[None]:
    if not state.tracked:
        fame = " Fame adds 1 AD if it attacks." if trap_bonus(state) else ""
        state.tell(f"Do as its card says.{fame}", verdict="TRAP", tone="bad")
        state.habits["table"] = "trap"
        return
    name = yield from TRAPS.pick(state, f"trap/name/{hero_id}", "Which trap?")
    dice = yield from TRAPS.number(state, name, "attack")
    if not dice:
        state.do_next(task(card_effect, name, None, hero_id, line=Line(TRAPS, name).stored))
        return
    defended = yield from TRAPS.flag(state, name, "defended")
    heroes = state.heroes_standing
    opener = [hero for hero in heroes if hero.id == hero_id]
    victims = yield from pick_several(
        f"trap/victims/{hero_id}", "It attacks whom?", heroes, figure_option, default=opener
    )
    fields = ["attack", "defended"]
    state.do_next(
        *(task(card_attack, name, dice, one.id, defended, None, trap=True, fields=fields) for one in victims)
    )
