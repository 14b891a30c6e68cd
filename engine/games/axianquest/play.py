"""The quest's loop. It lies at the bottom of the agenda, and after every step decides what comes next."""

from engine.asking import Rule, choose, number
from engine.game import task
from engine.games.axianquest.aftermath import conclude, end_quest
from engine.games.axianquest.figures import numbers
from engine.games.axianquest.hero_turns import hero_turn
from engine.games.axianquest.map.placing import place_figure
from engine.games.axianquest.monster_turns import next_monster
from engine.games.axianquest.monsters import remove_fallen
from engine.games.axianquest.state import MONSTERS_TURN, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.turn_order import end_turn
from engine.games.axianquest.untracked import table_menu
from engine.kit.cutting_in import can_wait


@step
def play_on(state: Quest) -> None:
    state.stage = "play"
    state.do_next(task(play_on))
    masterminds_beaten = remove_fallen(state)
    board = state.board
    unplaced = [figure for figure in state.figures if board and figure.id not in board.places]
    if masterminds_beaten:
        state.do_next(task(end_quest))
    elif fallen := [hero for hero in state.party if not hero.standing and not hero.dead]:
        state.do_next(task(hero_falls, fallen[0].id))
    elif not state.heroes_standing:
        conclude(state, won=False)
    elif not state.tracked:
        state.do_next(task(table_menu))
    elif unplaced:
        state.do_next(task(place_figure, unplaced[0].id))
    elif state.whose_turn == MONSTERS_TURN:
        if not next_monster(state):
            state.do_next(task(end_turn))
    elif hero := state.figure(state.whose_turn):
        state.do_next(task(hero_turn, hero.id))
    else:
        state.do_next(task(end_turn))


@step
def hero_falls(state: Quest, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    question = choose(
        f"fall/{hero_id}",
        f"{hero.name} at 0 BP",
        {"dead": "Dies", "saved": "Healed in time"},
        text="Does a potion or spell save them?",
    )
    if (yield from can_wait(state, question)) == "saved":
        hero.body = yield from number(f"fall/body/{hero_id}", "BP after healing", 1, lambda: hero.most_body)
        state.tell(f"{hero.name} BP 0 -> {hero.body}", tone="good")
        return
    hero.dead = True
    numbers(hero).forget(state)
    if state.board:
        state.board.places.pop(hero_id, None)
    state.tell(f"{hero.name} has died", verdict="DEAD", tone="bad")
