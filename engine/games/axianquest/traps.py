"""Trap cards: found behind a door, disarmed or sprung."""

from engine.asking import Rule, choose, instruct, several
from engine.game import task
from engine.games.axianquest.combat import card_attack
from engine.games.axianquest.decks import TRAPS
from engine.games.axianquest.difficulty import trap_bonus
from engine.games.axianquest.effects import card_effect
from engine.games.axianquest.figures import figure_option
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step


@step
def face_trap(state: Quest, hero_id: str | None) -> Rule[None]:
    who = state.hero(hero_id).name if hero_id else "The door's opener"
    outcome = yield from choose(
        f"trap/disarm/{hero_id}",
        "Trap!",
        {"sprung": "It goes off", "disarmed": "Disarmed"},
        text=f"{who} may try to disarm it, as the card says.",
    )
    if outcome == "sprung":
        state.do_next(task(spring_trap, hero_id))


@step
def spring_trap(state: Quest, hero_id: str | None) -> Rule[None]:
    if not state.tracked:
        fame = " Fame adds 1 AD if it attacks." if trap_bonus(state) else ""
        yield from instruct("trap/resolve", "The trap goes off", f"Do as its card says.{fame}")
        return
    name = yield from TRAPS.pick(state, f"trap/name/{hero_id}", "Which trap?")
    dice = yield from TRAPS.number(state, name, "attack")
    if not dice:
        state.do_next(task(card_effect, name, None, hero_id))
        return
    defended = yield from TRAPS.flag(state, name, "defended")
    victims = yield from several(
        f"trap/victims/{hero_id}",
        "It attacks whom?",
        [figure_option(hero) for hero in state.heroes_standing],
        fewest=1,
        default=[hero.id for hero in state.heroes_standing if hero.id == hero_id],
    )
    state.do_next(*(task(card_attack, name, dice, victim, defended, None, trap=True) for victim in victims))
