"""A duel to try, with the base game's assumed numbers."""

from engine.game import MAP_SWITCH, Lesson, task
from engine.games.axianquest.combat import attack
from engine.games.axianquest.decks import DICE, DICE_CARD, HEROES, MONSTERS
from engine.games.axianquest.state import Hero, Monster, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.switches import TRACKING
from engine.state import Ending

HERO, MONSTER = "Barbarian", "Orc"
MONSTER_BODY = 4
"""More than one attack can take, so that there is a fight left to correct. It is the figure's alone:
the device would put a made-up number on a shipped card right again."""
LESSON = Lesson(
    throw="Your Barbarian attacks. Throw 3 combat dice. If a skull shows, throw 2 for the Orc.",
    verdict="Each skull that no shield blocks costs one Body Point (BP). Then the other side strikes.",
)


@step
def set_up_practice(state: Quest) -> None:
    state.practice, state.stage = True, "play"
    state.switches = sorted({*state.switches, TRACKING.id} - {MAP_SWITCH})
    state.cards = {
        HEROES.name: {HERO: dict(HEROES.assumed[HERO])},
        MONSTERS.name: {MONSTER: dict(MONSTERS.assumed[MONSTER])},
        DICE.name: {DICE_CARD: {"attack": "white", "defend": "white"}},
    }
    card = {field: int(value) for field, value in HEROES.assumed[HERO].items()}
    most = {"most_body": card["body"], "most_mind": card["mind"]}
    hero = Hero.model_validate({"id": "h1", "name": HERO, "kind": HERO, "from_card": card, **card, **most})
    state.chronicle.heroes, state.chronicle.party = [hero], [hero.id]
    state.monsters = [Monster(id="m1", name=MONSTER, kind=MONSTER, body=MONSTER_BODY, most_body=MONSTER_BODY)]
    state.note(f"The {MONSTER}'s {MONSTER_BODY} BP are made up for practice.")
    state.do_next(task(practice_round))


@step
def practice_round(state: Quest) -> None:
    if len(state.figures) < 2:
        state.ending = Ending(title="Practice over", text="The fight is over.")
        return
    hero, monster = (figure.id for figure in state.figures)
    state.expire("turn")
    state.expire("round")
    state.do_next(task(attack, hero, monster), task(attack, monster, hero), task(practice_round))
