"""What the players can do at any prompt."""

from engine.asking import Rule, choose, words
from engine.game import Interruption, task
from engine.games.axianquest.aftermath import end_quest
from engine.games.axianquest.combat import attack
from engine.games.axianquest.doors import find_clue
from engine.games.axianquest.effects import card_effect, play_card, put_card_away
from engine.games.axianquest.figures import figure_option
from engine.games.axianquest.hero_turns import targets_of
from engine.games.axianquest.map.editing import edit_map
from engine.games.axianquest.monsters import (
    add_monsters,
    find_mastermind,
    mastermind_is_hidden,
    wandering_monster,
)
from engine.games.axianquest.party import form_party
from engine.games.axianquest.play import play_on
from engine.games.axianquest.state import Hero, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.turn_order import restart_turns
from engine.games.axianquest.watching import MAP, give_up_if, watching
from engine.kit.cutting_in import out_of_turn
from engine.kit.figures import pick, unused_name


@step
def extra_attack(state: Quest) -> Rule[None]:
    def declare() -> Rule[None]:
        attacker = yield from pick(state, "extra/attacker", "Who attacks?", state.figures, figure_option)
        foes = (
            targets_of(state, attacker)
            if isinstance(attacker, Hero)
            else list(map(figure_option, state.heroes_standing))
        )
        if foes:
            only = "Another target" if len(foes) == 1 else ""
            target = yield from choose(
                f"extra/{attacker.id}", "Attack whom?", foes, default=foes[0].id, assume=only
            )
            state.do_next(task(attack, attacker.id, target))

    if state.heroes_standing and state.monsters_standing:
        yield from watching(state, declare(), *(figure.id for figure in state.figures))


@step
def play_any_card(state: Quest) -> Rule[None]:
    """One that takes no action, such as a potion."""
    if state.heroes_standing:
        hero = yield from pick(
            state,
            "spell/whose",
            "Whose card?",
            state.heroes_standing,
            figure_option,
            default=state.whose_turn,
        )
        state.do_next(task(play_card, hero.id, hero.target, "Which card?"))


@step
def note_clue(state: Quest) -> None:
    find_clue(state)


@step
def rename_hero(state: Quest) -> Rule[None]:
    hero = yield from pick(state, "rename", "Rename whom?", state.party, figure_option)
    name = yield from words(f"rename/{hero.id}", "New name", hero.name)
    hero.name = unused_name(name, [other.name for other in state.chronicle.heroes if other is not hero])


@step
def drop_map(state: Quest) -> None:
    state.board = None
    state.do_next(*state.without_map)
    give_up_if(state, MAP)
    state.cut_in()
    state.tell("The map is off. The players move the figures")


def _events(state: Quest) -> list[Interruption]:
    events = []
    if state.tracked:
        events.append(out_of_turn("card", "Spell or artefact", task(play_any_card)))
        events.append(out_of_turn("effect", "Card effect", task(card_effect, "Card effect")))
        events.append(out_of_turn("monsters", "Monsters appear", task(add_monsters)))
    events.append(out_of_turn("wandering", "Wandering monster", task(wandering_monster)))
    if any(hero.carries for hero in state.party):
        events.append(out_of_turn("away", "Put a card away", task(put_card_away)))
    if state.step_can_wait and state.agenda == [task(play_on)]:
        events.append(out_of_turn("party", "Change the party", task(form_party), task(restart_turns)))
    if state.monsters_standing:
        events.append(out_of_turn("attack", "Extra attack", task(extra_attack)))
    if mastermind_is_hidden(state):
        events.append(out_of_turn("mastermind", "Overlord found", task(find_mastermind)))
    if state.board:
        events.append(out_of_turn("edit", "Change the map", task(edit_map)))
    return events


def interruptions(state: Quest) -> list[Interruption]:
    if state.practice:
        return []
    offered = []
    if state.stage == "play":
        offered += _events(state)
        offered.append(Interruption("clue", "Clue found", task(note_clue)))
        offered.append(Interruption("end", "End the quest", task(end_quest), weight=0.3))
    if state.board and state.stage != "aftermath":
        offered.append(Interruption("drop-map", "Drop the map", task(drop_map), weight=0.3))
    if state.party:
        offered.append(Interruption("rename", "Rename a hero", task(rename_hero), weight=0.5))
    return offered
