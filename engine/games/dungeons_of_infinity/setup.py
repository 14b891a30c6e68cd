"""Starting the game: the mode, the Scenario, the heroes and the difficulty."""

from typing import Any, cast

from engine.asking import Rule, choose, instruct, number, yes_no
from engine.game import task
from engine.games.dungeons_of_infinity.decks import CHARTS, HEROES, ITEMS, METER, METERS, SCENARIOS
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.lord.threat import STARTS_AT
from engine.games.dungeons_of_infinity.practice import lay_out_practice
from engine.games.dungeons_of_infinity.rounds import begin_round
from engine.games.dungeons_of_infinity.state import Dungeon, Hero, Mode
from engine.games.dungeons_of_infinity.steps import step
from engine.prompts import Option

MOST_HEROES = 5
DICE_COLOURS = ("red", "blue", "green", "yellow", "purple", "black", "white", "orange")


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
    name = yield from SCENARIOS.pick(state, "scenario", "Which Scenario?")
    objective = yield from SCENARIOS.word(state, name, "objective")
    detail = {"lord": (), "other": ("goal",)}.get(objective, ("amount",))
    for field in (*detail, "return", "limit", "merchant"):
        yield from SCENARIOS.value(state, name, field)
    state.scenario = name


def _seat(state: Dungeon, hero: Hero) -> Rule[None]:
    hero.health = yield from HEROES.number(state, hero.name, f"health_{hero.level}")
    yield from stats.learn(state, hero, "ap")
    if stats.load(state, hero):
        yield from stats.learn(state, hero, "carry")
    state.heroes.append(hero)


def _carry_over(state: Dungeon) -> Rule[bool]:
    if not state.campaign:
        return False
    data = cast(dict[str, Any], state.campaign.data)
    heroes = [Hero.model_validate(hero) for hero in data["heroes"]]
    text = ", ".join(f"{hero.name} L{hero.level}" for hero in heroes)
    if not (yield from yes_no("carry-over", "Keep these heroes?", text=text, default=True, likely=0.8)):
        return False
    state.cards[ITEMS.name] = {name: dict(fields) for name, fields in data["items"].items()}
    for hero in heroes:
        yield from _seat(state, hero)
    return True


@step
def choose_heroes(state: Dungeon) -> Rule[None]:
    if (yield from _carry_over(state)):
        return
    count = yield from number("heroes", "How many heroes?", 1, MOST_HEROES, default=3)
    while (seat := len(state.heroes)) < count:
        seated = [hero.name for hero in state.heroes]
        name = yield from HEROES.pick(state, f"hero/{seat}", f"Hero {seat + 1} of {count}?", in_play=seated)
        if name in seated:
            state.tell(f"{name} is already playing", tone="warning")
        else:
            yield from _seat(state, Hero(seat=seat, name=name))
    ways = {"seats": "One by one", "colours": "One throw, by colour"}
    if count > 2 and (yield from choose("dice", "Initiative dice", ways)) == "colours":
        for hero in state.heroes:
            taken = {other.colour for other in state.heroes}
            free = [Option(id=one, label=one.title(), colour=one) for one in DICE_COLOURS if one not in taken]
            hero.colour = yield from choose(f"dice/{hero.seat}", f"{hero.name}'s d20", free)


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
