"""The Action Phase: rounds of initiative segments."""

from engine.game import task
from engine.games.temple_of_horrors.bestiary import give_rank
from engine.games.temple_of_horrors.capacity import count_crowds
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.map.prowling import move_packs
from engine.games.temple_of_horrors.melee.segment import fight_in
from engine.games.temple_of_horrors.packs import report_packs
from engine.games.temple_of_horrors.saves import goblin_shoots, snipers
from engine.games.temple_of_horrors.state import CREATURES_SEGMENT, MELEE_SEGMENT, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.turns import begin_turn, explore
from engine.state import Task


def segments_matter(state: Temple) -> bool:
    """Unless cubes are counted, turns are entered only while something hangs on their order."""
    unsettled = any(one.wounds or one.paralysed for one in state.creatures) or any(
        one.paralysed for one in state.living
    )
    return state.counted or unsettled or bool(state.melee_rooms)


def _crown_heirs(state: Temple) -> None:
    for room, band in state.heirs:
        skeletons = [
            one
            for one in state.creatures
            if one.title == "Skeleton" and (one.room == room or one.band == band)
        ]
        if skeletons:
            heir = min(skeletons, key=lambda one: one.room != room)
            state.tell(f"{heir.name} becomes the Elite", verdict="ELITE", tone="warning")
            give_rank(state, heir, "elite")
    state.heirs = []


def close_round(state: Temple) -> None:
    if healed := [one.name for one in state.creatures if one.wounds]:
        state.note(f"The round ends, so wounds heal: {', '.join(healed)}")
    for creature in state.creatures:
        creature.wounds = creature.crowd = 0
        creature.paralysed = max(0, creature.paralysed - 1)
        creature.moved = creature.used_ability = False
    for hero in state.heroes:
        hero.paralysed = max(0, hero.paralysed - 1)
        hero.acted = hero.fought = hero.main_used = False
    _crown_heirs(state)
    count_crowds(state)
    state.expire("round")
    state.segment, state.stirred = 0, False


def _creatures_segment(state: Temple) -> Task:
    rooms = [room for room in state.free_packs if not state.counted or state.tokens.get(room, 0) > 0]
    if state.counted:
        for room in rooms:
            state.tokens[room] -= 1
    rooms = [room for room in rooms if not all(one.paralysed for one in state.creatures_in(room))]
    return task(move_packs if state.dungeon else report_packs, rooms)


def _phase_is_over(state: Temple) -> bool:
    can_move = any(state.tokens.get(room, 0) for room in state.free_packs)
    return state.counted and not state.stirred and not state.melee_rooms and not can_move


@step
def next_segment(state: Temple) -> None:
    again = task(next_segment)
    if state.actions_over and not state.melee_rooms:
        state.actions_over = False
        close_round(state)
    elif not segments_matter(state):
        close_round(state)
        state.round = 1
        state.do_next(task(explore), again)
    elif state.segment >= len(state.initiative):
        state.actions_over = _phase_is_over(state)
        if not state.actions_over:
            close_round(state)
            state.round += 1
        state.do_next(task(settle), again)
    else:
        segment = state.initiative[state.segment]
        tasks = [task(goblin_shoots, one.id) for one in snipers(state) if not state.segment]
        tasks += [task(settle)] * bool(tasks)
        state.segment += 1
        if segment == MELEE_SEGMENT:
            tasks += [task(fight_in, room) for room in state.melee_rooms]
        elif segment == CREATURES_SEGMENT:
            tasks += [_creatures_segment(state), task(settle)] if state.free_packs else []
        elif state.hero(segment).alive and not state.in_melee(state.hero(segment)):
            tasks.append(task(begin_turn, segment))
        state.do_next(*tasks, again)
