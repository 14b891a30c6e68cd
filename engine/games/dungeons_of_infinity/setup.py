"""Starting the game: the mode, the Scenario, the heroes and the difficulty."""

from typing import cast

from engine.asking import Rule, choose, instruct, number
from engine.game import task
from engine.games.dungeons_of_infinity import campaign, switches
from engine.games.dungeons_of_infinity.abilities.using import take_up_abilities
from engine.games.dungeons_of_infinity.decks import CHARTS, HEROES, METER, METERS, SCENARIOS
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.lord.threat import STARTS_AT
from engine.games.dungeons_of_infinity.objective import learn_scenario
from engine.games.dungeons_of_infinity.practice import lay_out_practice
from engine.games.dungeons_of_infinity.rounds import begin_round
from engine.games.dungeons_of_infinity.state import Dungeon, Hero, Mode
from engine.games.dungeons_of_infinity.steps import step
from engine.prompts import Option

MOST_HEROES = 5
DICE_COLOURS = ("red", "blue", "green", "yellow", "purple", "black", "white", "orange")
TABLE_KEYS = (
    *("mode", "exhaustion", "scenario", "carry-over", "heroes", "hero/", "dice", "difficulty", "threat"),
    *("easier", "harder", "chart", "table", "coins", "abilities/"),
)


@step
def set_up(state: Dungeon, practice: bool = False) -> Rule[None]:
    if practice:
        lay_out_practice(state)
        return
    if state.campaign:
        state.mode = "campaign"
    else:
        modes = {"cooperative": "Cooperative", "competitive": "Competitive", "campaign": "Campaign"}
        state.mode = cast(Mode, (yield from choose("mode", "Which mode?", modes)))
    if state.mode == "campaign":
        options = {"restart": "Restart the Dungeon", "wake": "Wakes with 10 Health"}
        state.wake_after_exhaustion = (
            yield from choose("exhaustion", "If one is Exhausted", options)
        ) == "wake"
    state.do_next(task(choose_scenario), task(choose_heroes), task(choose_difficulty), task(begin_round))


@step
def choose_scenario(state: Dungeon) -> Rule[None]:
    # Each Dungeon of a campaign has its own, so the last table's answer must not fit.
    key = f"scenario/{state.campaign.label}" if state.campaign else "scenario"
    name = yield from SCENARIOS.pick(state, key, "Which Scenario?")
    yield from learn_scenario(state, name)
    state.scenario = name


def _seat(state: Dungeon, hero: Hero) -> Rule[None]:
    yield from stats.learn(state, hero, f"health_{hero.level}", "ap")
    if stats.load(state, hero):
        yield from stats.learn(state, hero, "carry")
    yield from take_up_abilities(state, hero)
    hero.health = campaign.starting_health(state, hero)
    state.heroes.append(hero)


def _seat_newcomers(state: Dungeon) -> Rule[None]:
    back = len(state.heroes)
    title, usual = ("How many new heroes?", 1) if back else ("How many heroes?", 3)
    count = back + (yield from number("heroes", title, 1, MOST_HEROES - back, default=usual))
    known = {sheet["name"]: sheet for sheet in campaign.roster(state)}
    while (seat := len(state.heroes)) < count:
        seated = [hero.name for hero in state.heroes]
        name = yield from HEROES.pick(
            state, f"hero/{seat}", f"Hero {seat + 1} of {count}?", in_play=[*seated, *known]
        )
        if name in seated:
            state.tell(f"{name} is already playing", tone="warning")
        elif name in known:
            yield from _seat(state, campaign.returning(state, known[name]))
        else:
            yield from _seat(state, Hero(seat=seat, name=name, health=0))


def _choose_dice(state: Dungeon) -> Rule[None]:
    for hero in state.heroes:
        hero.colour = None
    ways = {"seats": "One by one", "colours": "One throw, by colour"}
    if (yield from choose("dice", "Initiative dice", ways)) == "colours":
        for hero in state.heroes:
            taken = {other.colour for other in state.heroes}
            free = [Option(id=one, label=one.title(), colour=one) for one in DICE_COLOURS if one not in taken]
            hero.colour = yield from choose(f"dice/{hero.seat}", f"{hero.name}'s d20", free)


@step
def choose_heroes(state: Dungeon) -> Rule[None]:
    sheets, newcomers = yield from campaign.who_plays(state, MOST_HEROES)
    yield from campaign.agree_what_carries_over(state, sheets)
    for sheet in sheets:
        yield from _seat(state, campaign.returning(state, sheet))
    if newcomers:
        yield from _seat_newcomers(state)
    colours = {hero.colour for hero in state.heroes}
    settled = colours == {None} or (None not in colours and len(colours) == len(state.heroes))
    if len(state.heroes) > 2 and (newcomers or not settled):
        yield from _choose_dice(state)


def _say_what_is_not_counted(state: Dungeon) -> Rule[None]:
    if state.switched_on(switches.INVENTORY):
        return
    if SCENARIOS.known(state, state.scenario, "objective") != "coins":
        state.tell("Encumbered? Set Items carried under Adjust", working=["Items are not counted"])
        return
    options = [
        Option(id="table", label="We do", hint="Then: Objective met"),
        Option(id="device", label="The device", hint="Keeps the inventory"),
    ]
    if (
        yield from choose("coins", "Who counts the Coins?", options, text="They decide this Scenario.")
    ) == "device":
        state.switches = sorted([*state.switches, switches.INVENTORY])
    else:
        state.tell("Items and Coins are not counted. To win: back, Objective met", tone="warning")


@step
def choose_difficulty(state: Dungeon) -> Rule[None]:
    options = [
        Option(id="standard", label="Standard", weight=4),
        Option(id="easier", label="Easier"),
        Option(id="harder", label="Harder", weight=2),
        Option(id="casual", label="Casual: no Lord"),
        Option(id="no-meter", label="No Threat Meter", hint="Lord Event cards at once", weight=2),
    ]
    if SCENARIOS.known(state, state.scenario, "objective") == "lord":
        options[3] = options[3].model_copy(update={"warning": "The objective needs the Lord"})
    usual = "no-meter" if state.mode == "campaign" else "standard"
    difficulty = yield from choose("difficulty", "Difficulty", options, default=usual)
    state.casual = difficulty == "casual"
    if difficulty in ("standard", "easier", "harder"):
        top = yield from METERS.number(state, METER, "top")
        start = min(STARTS_AT[len(state.heroes)], top - 1)
        if difficulty != "standard":
            text = f"Usually {start}. Higher is harder."
            start = yield from number("threat", "Threat starts at", 0, top - 1, default=start, text=text)
        state.threat = start
    if difficulty == "easier":
        advice = "If you like: no starred enemies, a Standard chart, no Catastrophic Lord cards."
        yield from instruct("easier", "Easier", advice)
    elif difficulty == "harder":
        yield from instruct(
            "harder", "Harder", "If you like: no Spiders, a Hard chart, Catastrophic Lord cards."
        )
    if state.mapped:
        state.chart = yield from CHARTS.pick(state, "chart", "Which Content Chart?")
    meter = "" if state.threat is None else f" Threat on {state.threat}."
    store = (
        " Store: 6 Items, 4 Equipment." if SCENARIOS.known(state, state.scenario, "merchant") == "yes" else ""
    )
    carried = any(hero.level > 1 or hero.items for hero in state.heroes)
    kit = "Take your boards as they were." if carried else "Each: 3 Coins, level 1 Abilities."
    yield from instruct("table", "Lay out the table", f"{kit}{meter}{store}")
    # The same table as last time is not asked that, and still has to be laid out.
    state.tell(f"{'' if carried else '3 Coins each.'}{meter}".strip() or kit)
    yield from _say_what_is_not_counted(state)
