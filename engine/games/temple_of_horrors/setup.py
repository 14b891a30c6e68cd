"""Set-up: the party, the mode, the variants and the Adventure, or a campaign's veterans."""

from engine.asking import Rule, choose, choose_from, number, several
from engine.game import MAP_SWITCH, task
from engine.games.temple_of_horrors.cards.decks import ITEMS
from engine.games.temple_of_horrors.cards.shopping import take_item
from engine.games.temple_of_horrors.decks import ADVENTURES
from engine.games.temple_of_horrors.difficulty import (
    EASY,
    HARDEST_OFFERED,
    NORMAL,
    difficulty_name,
    read_difficulty,
)
from engine.games.temple_of_horrors.endings import CAMPAIGN
from engine.games.temple_of_horrors.hours import start_hour
from engine.games.temple_of_horrors.map.dungeon import START
from engine.games.temple_of_horrors.map.laying import lay_out_map
from engine.games.temple_of_horrors.moving import posts_around
from engine.games.temple_of_horrors.party import FREE_POWERS, MULTICLASS, free_classes, new_hero
from engine.games.temple_of_horrors.practice import stage_melee_example
from engine.games.temple_of_horrors.rolling.open_roll import DICE
from engine.games.temple_of_horrors.roster import Veteran, carried_in, roster
from engine.games.temple_of_horrors.rounds import next_segment
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.maps.grid import cell_key
from engine.prompts import Option

COLOURS = ("blue", "orange", "green", "yellow")
TABLE_KEYS = (
    *("heroes", "roster", "mode", "variants", "difficulty", "adventure"),
    *(f"class/{seat}" for seat in range(len(COLOURS))),
    *("colour/", "top-card/", "first-power/", "start/doors"),
)
VARIANTS = {
    DICE: "d12s, not flicks",
    FREE_POWERS: "Free Power choice",
    MULTICLASS: "Multiclass",
    CAMPAIGN: "Campaign",
}


def _choose_mode(state: Temple, party_size: int) -> Rule[None]:
    if party_size == 1:
        return
    options = [
        Option(id="cooperative", label="Cooperative", weight=2),
        Option(id="semi-cooperative", label="Semi-cooperative"),
        Option(id="pvp", label="PvP"),
    ]
    mode = yield from choose("mode", "Mode?", options)
    state.mode = "pvp" if mode == "pvp" else "cooperative" if mode == "cooperative" else "semi-cooperative"


def _choose_roster(state: Temple) -> Rule[tuple[list[int], int]]:
    """The places in the roster of the veterans who play, and how many new heroes join them."""
    veterans = dict(enumerate(roster(state)))
    usual = [at for at, veteran in veterans.items() if not veteran.absent]
    options, names = (
        {"same": "As last time", "change": "Change who plays"},
        ", ".join(veterans[at].name for at in usual),
    )
    if (yield from choose("roster", "Who plays?", options, text=names)) == "same":
        return usual, 0
    listed = [
        Option(id=one.name, label=one.name, hint=f"{one.xp} XP, {one.coins} coins")
        for one in veterans.values()
    ]
    free = len(free_classes(state))
    ticked = yield from several(
        "roster/veterans",
        "Who plays?",
        listed,
        fewest=0 if free else 1,
        most=len(COLOURS),
        text="The others keep all they have",
        default=[veterans[at].name for at in usual],
    )
    room = min(free, len(COLOURS) - len(ticked))
    new = yield from number("roster/new", "New heroes?", 0 if ticked else 1, room, typical=(0, 1))
    return [at for at, veteran in veterans.items() if veteran.name in ticked], new


@step
def set_up(state: Temple, practice: bool = False) -> Rule[None]:
    if practice:
        stage_melee_example(state)
        state.do_next(task(next_segment))
        return
    veterans: list[int] = []
    if carried := carried_in(state):
        veterans, new = yield from _choose_roster(state)
    else:
        new = yield from number("heroes", "How many heroes?", 1, len(COLOURS), default=2)
    party_size = len(veterans) + new
    yield from _choose_mode(state, party_size)
    if carried:
        state.variants, state.difficulty = list(carried.variants), carried.difficulty
        state.tell(f"Adventure {carried.adventures + 1}, at {difficulty_name(state.difficulty)}")
    else:
        state.variants = yield from several("variants", "Any variants?", VARIANTS)
        levels = {str(level): difficulty_name(level) for level in range(HARDEST_OFFERED + 1)}
        usual = EASY if party_size == 1 else NORMAL
        state.difficulty = int((yield from choose("difficulty", "Difficulty?", levels, default=str(usual))))
    state.adventure = yield from ADVENTURES.pick(state, "adventure", "Which Adventure?")
    state.tell((yield from ADVENTURES.word(state, state.adventure, "objective")))
    tasks = [task(read_difficulty), *(task(rejoin_party, at, party_size) for at in veterans)]
    tasks += [task(join_party, seat, party_size) for seat in range(len(veterans), party_size)]
    if state.switched_on(MAP_SWITCH):
        tasks.append(task(lay_out_map))
    state.do_next(*tasks, task(enter_dungeon))


def _free_colours(state: Temple) -> list[str]:
    return [colour for colour in COLOURS if all(hero.colour != colour for hero in state.heroes)]


def _choose_colour(state: Temple, seat: int, name: str) -> Rule[str]:
    def option(colour: str) -> Option:
        return Option(id=colour, label=colour.capitalize(), colour=colour)

    return choose_from(f"colour/{seat}", name, _free_colours(state), option, text="Cube colour?")


@step
def join_party(state: Temple, seat: int, party_size: int) -> Rule[None]:
    title, free = f"Hero {seat + 1}", free_classes(state)
    classes = [(yield from choose(f"class/{seat}", title, {name: name for name in free}, text="Class?"))]
    free.remove(classes[0])
    if MULTICLASS in state.variants and len(free) >= party_size - seat:
        options = [
            Option(id="none", label="None", weight=len(free)),
            *(Option(id=name, label=name) for name in free),
        ]
        if (
            second := (yield from choose(f"class/{seat}/second", title, options, text="Second class?"))
        ) != "none":
            classes.append(second)
    colour = yield from _choose_colour(state, seat, classes[0])
    state.heroes.append((yield from new_hero(state, classes, colour, party_size)))


def _keep_items(state: Temple, hero: Hero, veteran: Veteran) -> Rule[None]:
    for at, name in enumerate(veteran.items):
        if (cost := (yield from ITEMS.number(state, name, "cost"))) <= hero.coins:
            options = {"keep": f"Keep, for {cost}", "sell": "Sell"}
            if (
                yield from choose(
                    f"keep/{hero.id}/{at}", name, options, text=f"{hero.name} has {hero.coins} coins"
                )
            ) == "keep":
                hero.coins -= cost
                yield from take_item(state, hero, name)


@step
def rejoin_party(state: Temple, seat: int, party_size: int) -> Rule[None]:
    """The veteran at `seat` in the roster starts afresh, with the carried XP to buy Powers and stats back."""
    veteran = roster(state)[seat]
    colour = veteran.colour
    if colour not in _free_colours(state):
        colour = yield from _choose_colour(state, len(state.heroes), veteran.name)
    hero = yield from new_hero(state, veteran.classes, colour, party_size)
    hero.xp, hero.coins = veteran.xp, veteran.coins
    yield from _keep_items(state, hero, veteran)
    state.heroes.append(hero)
    state.tell(f"{hero.name}: {hero.xp} XP to spend again, {hero.coins} coins")


@step
def enter_dungeon(state: Temple) -> None:
    if state.mode == "pvp":
        state.tell(f"Deal one each, secret, from {len(state.heroes)} Hero cards and 1 Traitor card")
    veterans = {veteran.name for veteran in roster(state)}
    newcomer = next((hero for hero in state.heroes if hero.name not in veterans), None)
    coins = f", {newcomer.coins} coins{' if new' if veterans else ''}" if newcomer else ""
    state.tell(f"Each takes 8 Mana, 5 Action +3 in reserve{coins}")
    state.do_next(*(posts_around(state.dungeon, cell_key(START)) if state.dungeon else ()), task(start_hour))
