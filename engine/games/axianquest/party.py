"""Who goes on this quest: heroes of earlier quests, and new ones."""

from engine.asking import Rule, number, order, several
from engine.game import task
from engine.games.axianquest.decks import HEROES, MOST_HEROES
from engine.games.axianquest.figures import name_options
from engine.games.axianquest.state import Hero, Quest
from engine.games.axianquest.steps import step
from engine.kit.figures import fitted, unused_name
from engine.prompts import Option


@step
def form_party(state: Quest) -> Rule[None]:
    chronicle = state.chronicle
    before = chronicle.party
    chosen = yield from several(
        "party/veterans",
        "Who plays again?",
        [Option(id=hero.id, label=fitted(hero.name), hint=f"Fame {hero.fame}") for hero in chronicle.heroes],
        most=MOST_HEROES,
        default=before,
    )
    chronicle.party = [one for one in before if one in chosen] + [one for one in chosen if one not in before]
    newcomers = yield from number(
        "party/new",
        "How many new heroes?" if chronicle.heroes else "How many heroes?",
        0 if chosen else 1,
        MOST_HEROES - len(chosen),
        default=0 if chosen else 4,
        typical=(0, 1) if chosen else (1, 4),
    )
    reseated = state.tracked and chosen and (newcomers or not set(chosen) <= set(before))
    state.do_next(*[task(recruit)] * newcomers, *([task(take_seats)] if reseated else []))


@step
def recruit(state: Quest) -> Rule[None]:
    chronicle = state.chronicle
    seat = len(chronicle.party) + 1
    seated = [hero.kind for hero in state.party]
    kind = yield from HEROES.pick(
        state, f"party/hero/{seat}", f"Hero {seat}", text="Clockwise round the table.", in_play=seated
    )
    card = {}
    for field in HEROES.fields:
        card[field.name] = yield from HEROES.number(state, kind, field.name)
    chronicle.recruited += 1
    hero = Hero(
        id=f"h{chronicle.recruited}",
        name=unused_name(kind, [other.name for other in chronicle.heroes]),
        kind=kind,
        most_body=card["body"],
        most_mind=card["mind"],
        body=card["body"],
        mind=card["mind"],
        attack=card["attack"],
        defend=card["defend"],
        move_dice=card["move_dice"],
    )
    chronicle.heroes.append(hero)
    chronicle.party.append(hero.id)


@step
def take_seats(state: Quest) -> Rule[None]:
    if len(state.party) > 2:
        state.chronicle.party = yield from order("party/seats", "Seats, clockwise", name_options(state.party))
