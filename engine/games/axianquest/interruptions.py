"""What the players can do at any prompt."""

from engine.asking import Rule, choose_from, words
from engine.game import Interruption, task
from engine.games.axianquest.aftermath import end_quest
from engine.games.axianquest.combat import attack
from engine.games.axianquest.doors import find_clue
from engine.games.axianquest.effects import card_effect
from engine.games.axianquest.figures import figure_option, unused_name
from engine.games.axianquest.map.editing import edit_map
from engine.games.axianquest.monsters import (
    add_monsters,
    find_mastermind,
    mastermind_is_hidden,
    wandering_monster,
)
from engine.games.axianquest.state import Hero, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import MAP, MENU, give_up_if, watching
from engine.state import Task


@step
def cut_in(state: Quest, event: str) -> None:
    """An event takes several steps, so it waits for any question but a menu to be answered."""
    label, first_step = _events(state)[event]
    state.do_next(first_step)
    if not give_up_if(state, MENU):
        state.tell(f"{label}: after this step")


@step
def extra_attack(state: Quest) -> Rule[None]:
    def pick() -> Rule[None]:
        attacker = yield from choose_from("extra/attacker", "Who attacks?", state.figures, figure_option)
        foes = state.monsters_standing if isinstance(attacker, Hero) else state.heroes_standing
        target = yield from choose_from(f"extra/{attacker.id}", "Attack whom?", foes, figure_option)
        state.do_next(task(attack, attacker.id, target.id))

    if state.heroes_standing and state.monsters_standing:
        yield from watching(state, pick(), *(figure.id for figure in state.figures))


@step
def note_clue(state: Quest) -> None:
    find_clue(state)


@step
def rename_hero(state: Quest) -> Rule[None]:
    hero = yield from choose_from("rename", "Rename whom?", state.party, figure_option)
    name = yield from words(f"rename/{hero.id}", "New name", hero.name)
    hero.name = unused_name(name, [other.name for other in state.chronicle.heroes if other is not hero])


@step
def drop_map(state: Quest) -> None:
    state.board = None
    state.do_next(*state.without_map)
    give_up_if(state, MAP, MENU)
    state.tell("The map is off. The players move the figures")


def _events(state: Quest) -> dict[str, tuple[str, Task]]:
    events = {"wandering": ("Wandering monster", task(wandering_monster))}
    if state.tracked:
        events["effect"] = ("Card effect", task(card_effect, "Card effect"))
        events["monsters"] = ("Monsters appear", task(add_monsters))
    if state.monsters_standing:
        events["attack"] = ("Extra attack", task(extra_attack))
    if mastermind_is_hidden(state):
        events["mastermind"] = ("Overlord found", task(find_mastermind))
    if state.board:
        events["edit"] = ("Change the map", task(edit_map))
    return events


def interruptions(state: Quest) -> list[Interruption]:
    offered = []
    if state.stage == "play":
        offered += [Interruption(key, label, task(cut_in, key)) for key, (label, _) in _events(state).items()]
        offered.append(Interruption("clue", "Clue found", task(note_clue)))
        offered.append(Interruption("end", "End the quest", task(end_quest), weight=0.3))
    if state.board and state.stage != "aftermath":
        offered.append(Interruption("drop-map", "Drop the map", task(drop_map), weight=0.3))
    if state.party:
        offered.append(Interruption("rename", "Rename a hero", task(rename_hero), weight=0.5))
    return offered
