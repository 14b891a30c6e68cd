"""Monsters come onto the board: from a room's cards, wandering, or as the Mastermind."""

from engine.asking import Rule, choose_from, number
from engine.game import task
from engine.games.axianquest.combat import attack
from engine.games.axianquest.decks import MASTERMINDS, MONSTERS, dungeon_row
from engine.games.axianquest.difficulty import SECOND_MASTERMIND, heroes_counted, monster_bonus
from engine.games.axianquest.figures import full_body, learn, numbers
from engine.games.axianquest.map.placing import place_figure
from engine.games.axianquest.state import Monster, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.switches import SHUFFLE_DISCARDS
from engine.kit.figures import unused_name
from engine.maps.grid import cell_key
from engine.prompts import Option

MOST_MONSTERS = 60
MOST_AT_ONCE = 12


def _enter(state: Quest, kind: str, *, mastermind: bool = False) -> Rule[Monster]:
    deck = MASTERMINDS if mastermind else MONSTERS
    yield from deck.number(state, kind, "body")
    body = full_body(state, kind, mastermind)
    state.monsters_met += 1
    monster = Monster(
        id=f"m{state.monsters_met}",
        name=unused_name(kind, [figure.name for figure in (*state.party, *state.monsters)]),
        kind=kind,
        body=body,
        most_body=body,
        from_card={"body": body},
        mastermind=mastermind,
    )
    state.monsters.append(monster)
    # Shipped values cost no press, so they are shown from the start.
    yield from learn(state, monster, *deck.assumed.get(kind, {}))
    return monster


def _board_is_full(state: Quest) -> bool:
    if full := len(state.monsters) >= MOST_MONSTERS:
        state.tell(f"No more than {MOST_MONSTERS} monsters can be tracked", tone="warning")
    return full


@step
def add_monsters(state: Quest, door: str | None = None, own_card: bool = False) -> Rule[None]:
    """`door` is the square inside the door that was just opened. Only a card's own monster can wander."""
    if _board_is_full(state):
        return
    kind = yield from MONSTERS.pick(state, "monsters/kind", "Which monster?")
    count = yield from number(
        f"monsters/count/{kind}",
        "How many?",
        0,
        min(MOST_AT_ONCE, MOST_MONSTERS - len(state.monsters)),
        default=int(state.habits.get(f"count/{kind}", 1)),
        text=f"{kind}, as listed for {dungeon_row(heroes_counted(state))}",
        typical=(1, 2),
    )
    state.habits[f"count/{kind}"] = str(count)
    if own_card:
        state.revealed.append(kind)
    entered = []
    for _ in range(count):
        entered.append((yield from _enter(state, kind)))
    if entered:
        state.tell(f"Place {', '.join(monster.name for monster in entered)}")
    state.do_next(*(task(place_figure, monster.id, room_of=door) for monster in entered))


@step
def wandering_monster(
    state: Quest, where: str = "", door: str | None = None, searcher: str | None = None
) -> Rule[None]:
    """It appears by a corridor's new door, or beside the searcher who disturbed it and then attacks."""
    shuffled = state.switched_on(SHUFFLE_DISCARDS.id)
    if not state.tracked:
        which = "a random" if shuffled else "the top"
        lucky = "None comes if no monster card is discarded"
        state.tell(
            f"Place {which} monster discard {where}".strip(),
            verdict="WANDERER",
            working=[lucky],
            tone="bad",
        )
        state.habits["table"] = "hero"
        return
    if not state.discards:
        state.tell("No monster card is discarded, so none comes", verdict="LUCKY", tone="good")
        return
    if _board_is_full(state):
        return
    kind = yield from choose_from(
        "wandering/kind",
        "Wandering monster",
        list(dict.fromkeys(reversed(state.discards))) if shuffled else state.discards[-1:],
        lambda name: Option(id=name, label=name),
        text="Shuffle the discards, draw to a monster card.",
    )
    monster = yield from _enter(state, kind)
    state.tell(f"Place {monster.name} {where}".strip(), verdict="WANDERER", tone="bad")
    if searcher:
        state.do_next(task(attack, monster.id, searcher))
        if state.board and searcher in state.board.places:
            door = cell_key(state.board.places[searcher])
    state.do_next(task(place_figure, monster.id, near=door))


def mastermind_is_hidden(state: Quest) -> bool:
    return state.hunting and not state.masterminds


@step
def find_mastermind(state: Quest, door: str | None = None) -> Rule[None]:
    plot = state.chronicle.plot
    if plot is None or not mastermind_is_hidden(state):
        return
    names = [plot.mastermind]
    while state.average_fame >= SECOND_MASTERMIND and len(names) < 2:
        ally = yield from MASTERMINDS.pick(
            state,
            "mastermind/ally",
            "Second Mastermind",
            text="Draw another. Both must be defeated.",
            in_play=names,
        )
        if ally in names:
            state.tell(f"{ally} is here already: draw another", tone="warning")
        else:
            names.append(ally)
    state.masterminds = dict.fromkeys(names, False)
    placings = []
    for name in names:
        returns = state.chronicle.slain.get(name, 0)
        extra = returns + monster_bonus(state, "body")
        working = [f"+{extra} BP: {returns} returns, {extra - returns} Fame"] if extra else []
        role = "replaces the Overlord" if name == plot.mastermind else "stands with him"
        state.tell(f"{name} {role}", verdict="FOUND", working=working, tone="bad")
        if state.tracked:
            monster = yield from _enter(state, name, mastermind=True)
            placings.append(task(place_figure, monster.id, room_of=door))
    state.do_next(*placings)


def remove_fallen(state: Quest) -> bool:
    """Returns whether that was the last of the Masterminds."""
    fallen = [monster for monster in state.monsters if not monster.standing]
    state.monsters = state.monsters_standing
    for monster in fallen:
        state.note(f"{monster.name} leaves the board")
        numbers(monster).forget(state)
        if state.board:
            state.board.places.pop(monster.id, None)
        if monster.mastermind:
            state.masterminds[monster.kind] = True
            if state.chronicle.plot and monster.kind == state.chronicle.plot.mastermind:
                state.slayer = monster.struck_by if monster.struck_by in state.chronicle.party else None
    return any(monster.mastermind for monster in fallen) and all(state.masterminds.values())
