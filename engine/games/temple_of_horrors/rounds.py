"""The Action Phase: rounds of initiative segments."""

from engine.game import task
from engine.games.temple_of_horrors.bestiary import give_rank
from engine.games.temple_of_horrors.capacity import count_crowds
from engine.games.temple_of_horrors.exploring import explore
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.map.prowling import move_packs
from engine.games.temple_of_horrors.melee.segment import fight_in
from engine.games.temple_of_horrors.packs import report_packs
from engine.games.temple_of_horrors.saving_throws import goblins_shoot
from engine.games.temple_of_horrors.state import CREATURES_SEGMENT, MELEE_SEGMENT, Creature, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.turns import begin_turn
from engine.state import Task


def _heir(state: Temple, room: str, band: int) -> Creature | None:
    """The Skeleton that succeeds an Elite destroyed in that room, from that band."""
    skeletons = (
        one for one in state.creatures if one.title == "Skeleton" and (one.room == room or one.band == band)
    )
    return min(skeletons, key=lambda one: one.room != room, default=None)


def segments_matter(state: Temple) -> bool:
    """Unless cubes are counted, turns are entered only while something hangs on their order."""
    return (
        state.counted
        or bool(state.melee_rooms)
        or any(one.wounds or one.paralysed or one.aimed for one in state.creatures)
        or any(one.paralysed for one in state.living)
        or any(_heir(state, room, band) for room, band in state.heirs)
    )


def _crown_heirs(state: Temple) -> None:
    for room, band in state.heirs:
        if heir := _heir(state, room, band):
            state.tell(f"{heir.name} becomes the Elite", verdict="ELITE", tone="warning")
            give_rank(state, heir, "elite")
    state.heirs = []


def _tell_of_healing(state: Temple) -> None:
    """Plain Minions have no marker on the HP track, so they do not hold up the OLED."""
    wounded = [one for one in state.creatures if one.wounds]
    moves = [f"{one.name}: {one.hp} -> {one.base_hp}" for one in wounded]
    if any(one.rank != "minion" for one in wounded):
        healed = " and ".join(one.name for one in wounded if one.rank != "minion")
        state.tell(f"{healed} healed", working=["The round has ended", *moves])
    elif wounded:
        state.note("The round ends, so wounds heal", working=moves)


def close_round(state: Temple) -> None:
    _tell_of_healing(state)
    for creature in state.creatures:
        creature.wounds = creature.crowd = 0
        creature.paralysed = max(0, creature.paralysed - 1)
        creature.moved = creature.used_ability = creature.aimed = False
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
        tasks = [] if state.segment else goblins_shoot(state)
        if tasks:
            tasks.append(task(settle))
        state.segment += 1
        if segment == MELEE_SEGMENT:
            tasks += [task(fight_in, room) for room in state.melee_rooms]
        elif segment == CREATURES_SEGMENT:
            tasks += [_creatures_segment(state), task(settle)] if state.free_packs else []
        elif state.hero(segment).alive and not state.in_melee(state.hero(segment)):
            tasks.append(task(begin_turn, segment))
        state.do_next(*tasks, again)
