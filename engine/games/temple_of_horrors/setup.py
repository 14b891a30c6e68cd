"""Set-up: the party, the mode, the variants and the Adventure, or a campaign's veterans."""

from engine.asking import Rule, choose, choose_from, instruct, number, several
from engine.game import MAP_SWITCH, task
from engine.games.temple_of_horrors.cards.decks import ITEMS
from engine.games.temple_of_horrors.cards.shopping import take_item
from engine.games.temple_of_horrors.decks import ADVENTURES
from engine.games.temple_of_horrors.endings import CAMPAIGN, Carried, Veteran
from engine.games.temple_of_horrors.hours import start_hour
from engine.games.temple_of_horrors.map.dungeon import START
from engine.games.temple_of_horrors.map.laying import lay_out_map
from engine.games.temple_of_horrors.moving import posts_around
from engine.games.temple_of_horrors.party import FREE_POWERS, MULTICLASS, free_classes, new_hero
from engine.games.temple_of_horrors.practice import stage_melee_example
from engine.games.temple_of_horrors.rolling.open_roll import DICE
from engine.games.temple_of_horrors.rounds import next_segment
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.maps.grid import cell_key
from engine.prompts import Option

COLOURS = ("blue", "orange", "green", "yellow")
EASY, NORMAL, HARDEST_OFFERED = 1, 2, 5
VARIANTS = {
    DICE: "d12s, not flicks",
    FREE_POWERS: "Free Power choice",
    MULTICLASS: "Multiclass",
    CAMPAIGN: "Campaign",
}


def difficulty_name(level: int) -> str:
    """The Adventures Booklet has the levels above Normal, and what each one changes."""
    return ("Super-Easy", "Easy", "Normal")[level] if level <= NORMAL else f"Normal +{level - NORMAL}"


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
    if mode == "pvp":
        yield from instruct(
            "pvp", "Deal one each, secret", f"From {party_size} Hero cards and 1 Traitor card"
        )


@step
def set_up(state: Temple, practice: bool = False) -> Rule[None]:
    if practice:
        stage_melee_example(state)
        state.do_next(task(next_segment))
        return
    carried = Carried.model_validate(state.campaign.data) if state.campaign else None
    party_size = (
        len(carried.heroes) if carried else (yield from number("heroes", "How many heroes?", 1, 4, default=2))
    )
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
    tasks = [task(rejoin_party if carried else join_party, seat, party_size) for seat in range(party_size)]
    if state.switched_on(MAP_SWITCH):
        tasks.append(task(lay_out_map))
    state.do_next(*tasks, task(enter_dungeon))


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
    colour = yield from choose_from(
        f"colour/{seat}",
        classes[0],
        [colour for colour in COLOURS if all(hero.colour != colour for hero in state.heroes)],
        lambda colour: Option(id=colour, label=colour.capitalize(), colour=colour),
        text="Cube colour?",
    )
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
    """A veteran starts afresh, with the carried XP to buy Powers and stats back."""
    assert state.campaign
    veteran = Carried.model_validate(state.campaign.data).heroes[seat]
    hero = yield from new_hero(state, veteran.classes, veteran.colour, party_size)
    hero.xp, hero.coins = veteran.xp, veteran.coins
    yield from _keep_items(state, hero, veteran)
    state.heroes.append(hero)
    state.tell(f"{hero.name}: {hero.xp} XP to spend again, {hero.coins} coins")


@step
def enter_dungeon(state: Temple) -> Rule[None]:
    coins = "" if state.campaign else f", {state.heroes[0].coins} coins"
    yield from instruct("ready", "Each hero takes", f"8 Mana, 5 Action +3 in reserve{coins}")
    state.do_next(*(posts_around(state.dungeon, cell_key(START)) if state.dungeon else ()), task(start_hour))
