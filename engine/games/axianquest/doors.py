"""Playing Without a Zorgan Player: what lies behind a door."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.axianquest.decks import dungeon_row
from engine.games.axianquest.dice import skull_tests
from engine.games.axianquest.difficulty import heroes_counted, monster_bonus
from engine.games.axianquest.map import doorways
from engine.games.axianquest.map.board import CORRIDOR
from engine.games.axianquest.map.placing import place_furniture
from engine.games.axianquest.monsters import (
    add_monsters,
    find_mastermind,
    mastermind_is_hidden,
    wandering_monster,
)
from engine.games.axianquest.state import CLUE_CARDS, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.traps import face_trap, spring_trap
from engine.games.axianquest.watching import on_the_map
from engine.kit.wording import counted
from engine.maps.grid import cell_key, cell_of
from engine.prompts import Option

OPTIONAL_DOORS = "Optional if all can be reached."


@step
def open_mapped_door(state: Quest, hero_id: str, before: str, beyond: str) -> None:
    """`before` and `beyond` are the squares on the hero's side of the door and behind it."""
    board = state.board
    if board is None:
        state.do_next(task(open_room, hero_id))
        return
    door = board.door_between(cell_of(before), cell_of(beyond))
    if door is None:
        return
    if cell_of(beyond) in board.blocks:
        state.tell("A block lies behind the door", verdict="BLOCKED")
        return
    door.open = True
    area = board.layout.floor[cell_of(beyond)]
    if area == CORRIDOR:
        state.do_next(task(open_corridor, hero_id, beyond))
    elif str(area) in board.cards:
        state.do_next(task(open_room, hero_id, beyond))
    else:
        state.tell(f"Room {area} is already explored")


@step
def open_room(state: Quest, hero_id: str | None, beyond: str | None = None) -> None:
    state.rooms_left = max(0, state.rooms_left - 1)
    cards = None
    if state.board and beyond:
        room = state.board.layout.floor[cell_of(beyond)]
        cards = state.board.cards.pop(str(room))
        state.board.explored.append(room)
        state.rooms_left = len(state.board.cards)
    state.do_next(task(read_room, hero_id, beyond, cards, 0))


@step
def read_room(
    state: Quest, hero_id: str | None, beyond: str | None, cards: int | None, traps: int, more: bool = False
) -> Rule[None]:
    """One of the room's cards at a time. Its traps wait until the next door stands."""
    done = "No more: discard" if more else "Nothing to enter" if state.tracked else "No Clue or trap"

    def options() -> list[Option]:
        offered = [
            (True, Option(id="done", label=done, weight=5)),
            (state.tracked, Option(id="monsters", label="Monster card", weight=4)),
            (True, clue_option(state, "Clue card")),
            (True, Option(id="trap", label="Trap card")),
            (state.board is not None, Option(id="furniture", label="Furniture", weight=0.3)),
            (
                state.tracked,
                Option(id="others", label="Other monsters", hint="Not in a card's name", weight=0.2),
            ),
            (mastermind_is_hidden(state), Option(id="mastermind", label="The Overlord", weight=5)),
        ]
        return [option for shown, option in offered if shown]

    def text() -> str:
        tougher = " Monsters +1 BP." if monster_bonus(state, "body") and not state.tracked else ""
        return f"Set up for {dungeon_row(heroes_counted(state))}. Leave the door clear.{tougher}"

    card = yield from choose(
        f"room/{hero_id}",
        "Read the room's cards" if cards is None else f"Read its {counted(cards, 'card')}",
        options,
        text=text,
        default="done",
        assume="Another room card" if more and not state.tracked else "",
        throws=False,
    )
    if card == "done":
        found = [task(face_trap, hero_id)] * traps
        state.do_next(task(door_from_room, hero_id, beyond), *found, task(discard_room))
        return
    state.do_next(task(read_room, hero_id, beyond, cards, traps + 1 if card == "trap" else traps, more=True))
    match card:
        case "monsters" | "others":
            state.do_next(task(add_monsters, beyond, own_card=card == "monsters"))
        case "clue":
            find_clue(state)
        case "furniture":
            state.do_next(task(place_furniture, beyond))
        case "mastermind":
            state.do_next(task(find_mastermind, beyond))
        case "trap" if state.tracked:
            state.tell("The trap waits until the room is set up")


def room_door_option(state: Quest, weight: float) -> Option:
    warning = "" if state.rooms_left else "Every room is explored"
    return Option(id="room", label="Open door: room", warning=warning, weight=weight)


def clue_option(state: Quest, label: str, weight: float = 1) -> Option:
    warning = f"All {CLUE_CARDS} clues are found" if state.clues >= CLUE_CARDS else ""
    return Option(id="clue", label=label, warning=warning, weight=weight)


def find_clue(state: Quest) -> None:
    state.clues += 1
    if state.clues > CLUE_CARDS:
        state.tell(f"{state.clues} found, but there are only {CLUE_CARDS}", verdict="CLUE", tone="warning")
    else:
        state.tell(f"{state.clues} of {CLUE_CARDS}", verdict="CLUE", tone="good")


@step
def door_from_room(state: Quest, hero_id: str | None, beyond: str | None) -> Rule[None]:
    if state.board and beyond:
        placing = doorways.door_from_room(state.board, cell_of(beyond))
        yield from on_the_map(state, placing, otherwise=task(door_from_room, hero_id, None))
    elif state.rooms_left:
        state.tell("Add a door to cards or a corridor, if needed", working=[OPTIONAL_DOORS])


@step
def discard_room(state: Quest) -> None:
    state.discards += state.revealed
    state.revealed = []
    state.note("Discard the room's cards; keep Clues at hand")


@step
def open_corridor(state: Quest, hero_id: str | None, beyond: str | None = None) -> Rule[None]:
    if state.board and beyond:
        placing = doorways.doors_along_corridor(state.board, cell_of(beyond))
        fronts = yield from on_the_map(state, placing, otherwise=task(open_corridor, hero_id))
        doors: list[str | None] = [cell_key(front) for front in fronts]
    else:
        count = yield from choose(
            f"corridor/doors/{hero_id}",
            "Corridor: new doors",
            [
                Option(id="1", label="1 door, 1 block"),
                Option(id="2", label="2 doors, 2 blocks"),
                Option(id="0", label="None", hint=OPTIONAL_DOORS, weight=0.3),
            ],
            text="To rooms with cards; keep the way open.",
            default="1" if state.rooms_left else "0",
            routine=True,
        )
        doors = [None] * int(count)
    state.do_next(task(roll_for_wanderers, doors))


@step
def roll_for_wanderers(state: Quest, doors: list[str | None]) -> Rule[None]:
    """`doors` holds the corridor square at each new door, where there is a map."""
    owners = [f"door {number}" for number in range(1, len(doors) + 1)]
    skulls = yield from skull_tests(
        "corridor/wanderers", "Wandering monsters?", owners, "A skull brings one."
    )
    if doors and not any(skulls):
        state.tell("No wandering monster", verdict="QUIET", tone="good")
    state.do_next(
        *(
            task(wandering_monster, f"by {owner}", door)
            for owner, door, skull in zip(owners, doors, skulls, strict=True)
            if skull
        )
    )


@step
def disarm_known_trap(state: Quest, hero_id: str | None, before: str = "", beyond: str = "") -> Rule[None]:
    outcome = yield from choose(
        f"trap/known/{hero_id}",
        "Known trap",
        {"disarmed": "Disarmed", "failed": "Failed"},
        text="From beside the door, try as its card says.",
    )
    if state.board and beyond:
        room = str(state.board.layout.floor[cell_of(beyond)])
        if state.board.cards.get(room):
            state.board.cards[room] -= 1
    if outcome == "disarmed":
        state.tell("Take the trap card out and discard it", verdict="DISARMED", tone="good")
    else:
        state.tell("The trap goes off and the door opens", verdict="FAILED", tone="bad")
        opening = (
            task(open_mapped_door, hero_id, before, beyond)
            if hero_id and beyond
            else task(open_room, hero_id)
        )
        state.do_next(task(spring_trap, hero_id), opening)
