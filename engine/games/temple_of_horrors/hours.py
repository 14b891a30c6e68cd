"""The 18 Hours and their five phases."""

from engine.asking import Rule, choose, order
from engine.game import task
from engine.games.temple_of_horrors.bestiary import full_tokens
from engine.games.temple_of_horrors.decks import BOARD, BOARDS
from engine.games.temple_of_horrors.encounters import encounter_check
from engine.games.temple_of_horrors.endings import OUT_OF_TIME, finish
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.map.building import weather_edges
from engine.games.temple_of_horrors.map.prowling import dismiss_idle_packs
from engine.games.temple_of_horrors.menus import which_hero
from engine.games.temple_of_horrors.party import new_hero
from engine.games.temple_of_horrors.rounds import next_segment
from engine.games.temple_of_horrors.state import CREATURES_SEGMENT, HOURS, MELEE_SEGMENT, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import recover_at_hour_end
from engine.kit.effects import Line
from engine.prompts import Option

FIRST_YELLOW_HOUR = 4


@step
def read_period(state: Temple) -> Rule[None]:
    """The rulebook gives only the first change of colour."""
    hour = state.hour
    if hour <= FIRST_YELLOW_HOUR:
        state.period = "yellow" if hour == FIRST_YELLOW_HOUR else "green"
    elif hour < (yield from BOARDS.number(state, BOARD, "orange_from")):
        state.period = "yellow"
    else:
        state.period = "orange" if hour < (yield from BOARDS.number(state, BOARD, "red_from")) else "red"


def _refresh(state: Temple) -> Rule[None]:
    """The players see the icon as they move the token, so it is asked only when the map has a use for it."""
    if state.hour == 1:
        return
    space = Line(BOARDS, f"Hour {state.hour}", 0, assumes=True)
    assume = "" if state.dungeon and state.dungeon.sold else "Item-refresh icon"
    question = choose(
        "refresh",
        space.card,
        {"no": "No", "yes": "Yes"},
        text="Item-refresh icon?",
        default="no",
        assume=assume,
        throws=False,
    )
    if (yield from space.says(state, "refresh", question)) == "yes":
        state.tell("Deal 5 new Items", working=["Refill card 69"])
        if state.dungeon:
            state.dungeon.sold = []


@step
def start_hour(state: Temple) -> Rule[None]:
    before = state.period
    state.hour, state.round = state.hour + 1, 0
    yield from read_period(state)
    state.note(f"Hour {state.hour}, in the {state.period} Period")
    if state.period != before and state.counted:
        state.tell(f"{state.period.capitalize()} Period")
    yield from _refresh(state)
    state.do_next(
        *(task(back_to_life, hero.id) for hero in state.heroes if hero.status == "returning"),
        task(roll_initiative),
        task(settle),
        task(next_segment),
        task(dismiss_packs),
        task(encounter_check),
        task(settle),
        task(end_hour),
    )


@step
def back_to_life(state: Temple, hero_id: str) -> Rule[None]:
    fallen = state.hero(hero_id)
    hosts = [hero for hero in state.living if not state.in_melee(hero) and not state.is_full(hero.room)]
    if not hosts:
        state.tell(f"{fallen.name} waits: everyone is in melee")
        return
    hosts = list({hero.room: hero for hero in hosts}.values())
    host = yield from which_hero(state, f"return/{fallen.id}", "Returns beside whom?", hosts)
    reborn = yield from new_hero(state, fallen.born_as, fallen.colour, len(state.heroes))
    reborn.room = host.room
    state.heroes[state.heroes.index(fallen)] = reborn
    beside = host.name if state.dungeon else "a hero not in melee"
    state.tell(f"{reborn.name} returns beside {beside}", working=["Reset as at set-up"], tone="good")


@step
def roll_initiative(state: Temple) -> Rule[None]:
    options = [Option(id=hero.id, label=hero.name, colour=hero.colour) for hero in state.heroes if hero.alive]
    options += [
        Option(id=CREATURES_SEGMENT, label="Creatures", colour="black"),
        Option(id=MELEE_SEGMENT, label="Melee", colour="red"),
    ]
    text = "Initiative, by north"
    state.initiative = yield from order(
        f"initiative/{state.hour}", f"Hour {state.hour}", options, text=text, by_cubes=True
    )
    state.round, state.segment = 1, 0
    state.tell(", ".join(segment.capitalize() for segment in state.initiative))


@step
def dismiss_packs(state: Temple) -> None:
    if state.dungeon:
        dismiss_idle_packs(state)


@step
def end_hour(state: Temple) -> Rule[None]:
    if state.hour >= HOURS:
        yield from finish(state, OUT_OF_TIME, f"Hour {HOURS} is over, and {state.adventure} is not done.")
        return
    state.do_next(task(start_hour))
    recover_at_hour_end(state)
    if any(hero.rotated for hero in state.heroes):
        state.tell("Ready rotated cards")
    for hero in state.heroes:
        hero.rotated, hero.desperate, hero.blade_paid = [], False, False
    state.tokens = {room: full_tokens(state.creatures_in(room)) for room in state.pack_rooms}
    if any(not one.fresh for one in state.creatures):
        state.tell(
            "Refill packs' tokens" if state.dungeon else "Refill packs' tokens. Weaken Barriers by them"
        )
    for creature in state.creatures:
        creature.fresh = False
    if state.dungeon:
        weather_edges(state, state.dungeon)
    state.expire("hour")
