"""Every number that the players can adjust, and what follows when they do."""

from functools import partial

from engine.dials import Dial
from engine.games.axianquest.decks import MOST_DICE
from engine.games.axianquest.difficulty import monster_bonus
from engine.games.axianquest.figures import change, deck_of, numbers, printed, squares_left
from engine.games.axianquest.searching import MOST_COINS
from engine.games.axianquest.state import CLUE_CARDS, Hero, Monster, Quest
from engine.games.axianquest.watching import ROUTE, give_up_if
from engine.kit.numbers import Numbers

EXPIRIES = {"roll": "one roll", "turn": "this turn", "round": "this round", "quest": "this quest"}
QUEST, CAMPAIGN = Numbers("quest", "Quest"), Numbers("campaign", "Campaign")

_MONSTER_NUMBERS = {
    "attack": ("AD", MOST_DICE),
    "defend": ("DD", MOST_DICE),
    "move": ("Mv", 30),
    "mind": ("MP", 99),
    "spells": ("Spells", 20),
}


def hero_dials(state: Quest, hero: Hero) -> list[Dial]:
    dial = partial(numbers(hero).field, hero)
    in_play = state.tracked and state.stage in ("set-up", "play")
    points = [dial("body", "BP", high=hero.most_body), dial("mind", "MP", high=hero.most_mind)]
    return [
        *(points if in_play else []),
        dial("attack", "AD", high=MOST_DICE, timed=in_play),
        dial("defend", "DD", high=MOST_DICE, timed=in_play),
        dial("move_dice", "Move dice", high=6, timed=in_play),
        dial("fame", "Fame"),
        dial("coins", "Coins", high=MOST_COINS),
        dial("most_body", "Max BP", low=1),
        dial("most_mind", "Max MP"),
    ]


def monster_dials(state: Quest, monster: Monster) -> list[Dial]:
    def dial(field: str) -> Dial:
        label, high = _MONSTER_NUMBERS[field]
        return numbers(monster).dial(
            field,
            label,
            lambda: (
                printed(state, monster, field) + monster.changes.get(field, 0) + monster_bonus(state, field)
            ),
            lambda value: change(state, monster, field, value),
            high=high,
            timed=field in ("attack", "defend", "move"),
        )

    known = [
        field for field in _MONSTER_NUMBERS if deck_of(monster).known(state, monster.kind, field) is not None
    ]
    return [numbers(monster).field(monster, "body", "BP", high=199), *map(dial, known)]


def quest_dials(state: Quest) -> list[Dial]:
    if state.stage == "party":
        return []
    found = [
        QUEST.field(state, "clues", "Clues", high=max(CLUE_CARDS, state.clues)),
        QUEST.field(state, "average_fame", "Average Fame", name="fame"),
    ]
    if state.board is None:
        found.insert(1, QUEST.field(state, "rooms_left", "Rooms left", name="rooms"))
    hero = state.figure(state.whose_turn)
    if isinstance(hero, Hero) and squares_left(state, hero) is not None:

        def set_squares(squares: int) -> None:
            state.turn.shortcut, state.turn.rolled = False, state.turn.walked + squares

        found.append(
            QUEST.dial("squares", "Squares left", lambda: squares_left(state, hero) or 0, set_squares)
        )
    return found


def campaign_dials(state: Quest) -> list[Dial]:
    plot = state.chronicle.plot
    if plot is None or state.stage == "aftermath":
        return []
    found = [CAMPAIGN.field(state.chronicle.slain, plot.mastermind, "Mastermind +BP", name="returns")]
    if not plot.hunting:
        found += [
            CAMPAIGN.field(plot, "completed", "Completed", high=plot.quests - 1),
            CAMPAIGN.field(plot, "quests", "Quests", low=plot.completed + 1),
            CAMPAIGN.field(plot, "failed", "Failed"),
        ]
    return found


def dials(state: Quest) -> list[Dial]:
    return [
        *(dial for hero in state.party for dial in hero_dials(state, hero)),
        *(dial for monster in state.monsters_standing for dial in monster_dials(state, monster)),
        *quest_dials(state),
        *campaign_dials(state),
    ]


def after_adjustment(state: Quest, dial: str) -> None:
    owner, _, field = dial.partition("/")
    for hero in state.party:
        if state.stage == "party" or not state.tracked:
            hero.body, hero.mind = hero.most_body, hero.most_mind
        hero.body, hero.mind = min(hero.body, hero.most_body), min(hero.mind, hero.most_mind)
        hero.dead &= not hero.standing
    for monster in state.monsters:
        monster.most_body = max(monster.most_body, monster.body)
    if field == "body":
        # An open menu may list a figure that has now fallen, or lack one that is back.
        state.cut_in()
        if not state.figure(owner):
            give_up_if(state, owner)
    elif field in ("squares", "move_dice", "move", "spells"):
        # The squares on offer were worked out from this number.
        give_up_if(state, ROUTE)
