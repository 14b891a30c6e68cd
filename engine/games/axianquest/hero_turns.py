"""A hero's turn: a move and one action, in either order, and any doors on the way."""

from engine.asking import Rule, choose, choose_from, roll_pool
from engine.dice import D6
from engine.game import task
from engine.games.axianquest.aftermath import end_quest
from engine.games.axianquest.combat import attack
from engine.games.axianquest.doors import (
    disarm_known_trap,
    open_corridor,
    open_mapped_door,
    open_room,
    room_door_option,
)
from engine.games.axianquest.effects import play_card
from engine.games.axianquest.figures import figure_option, numbers, squares_left, stat
from engine.games.axianquest.map.terrain import Terrain
from engine.games.axianquest.map.walking import walk
from engine.games.axianquest.searching import NO_TRAP_SEARCH, search_secret_doors, search_treasure
from engine.games.axianquest.state import Hero, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.switches import ALWAYS_ROLL_MOVES
from engine.games.axianquest.turn_order import end_turn
from engine.games.axianquest.watching import watching
from engine.kit.cutting_in import can_wait
from engine.maps.grid import SQUARE, cell_key
from engine.prompts import Option, Roll

_ACTIONS = ("strike", "attack", "card", "treasure", "secret", "disarm")
_AT_RANGE = "At range: needs the weapon"


def targets_of(state: Quest, hero: Hero) -> list[Option]:
    """The likeliest first: adjacent before distant, then the last one attacked, then the hero's attackers."""
    options = [figure_option(monster) for monster in state.monsters_standing]
    attackers = [monster.id for monster in state.monsters if monster.target == hero.id]
    options.sort(key=lambda option: (option.id != hero.target, option.id not in attackers))
    if state.board is None or hero.id not in state.board.places:
        return options
    terrain, places = Terrain(state.board), state.board.places

    def judged(option: Option) -> Option:
        here, there = places[hero.id], places[option.id]
        if there in terrain.beside(here):
            return option.model_copy(update={"cell": there})
        problem = {"hint": _AT_RANGE} if terrain.sees(here, there) else {"warning": "No line of sight"}
        return option.model_copy(update={"cell": there, "weight": 0.1, **problem})

    placed = [judged(option) for option in options if option.id in places]
    return sorted(placed, key=lambda option: (bool(option.warning), option.hint == _AT_RANGE))


def _door_options(state: Quest, hero: Hero) -> list[Option]:
    if state.board is None:
        return [
            room_door_option(state, weight=0.3 if state.monsters else 4),
            Option(id="corridor", label="Open door: corridor", weight=0.1 if state.monsters else 1),
        ]
    here = state.board.places[hero.id]
    return [
        Option(
            id=f"door/{side}", label=f"Open {SQUARE.directions[side]} door", cell=here, side=side, weight=30
        )
        for side in state.board.closed_doors_at(here)
    ]


def _move_options(state: Quest, hero: Hero) -> list[Option]:
    left = squares_left(state, hero)
    if state.board is None:
        return [Option(id="move", label="Roll movement", weight=0.5)] if left is None else []
    split = "A move cannot be split round an action" if state.turn.walked_before_acting else ""
    label = "Roll and move" if left is None else f"Move up to {left}"
    return [] if left == 0 else [Option(id="move", label=label, warning=split, weight=8)]


def _menu(state: Quest, hero: Hero) -> list[Option]:
    targets, doors = targets_of(state, hero), _door_options(state, hero)
    options = [Option(id="end", label="End turn", weight=8 if state.turn.acted else 1)]
    options += [
        target.model_copy(
            update={"id": "strike", "label": f"Attack {target.label}", "weight": 25 * target.weight}
        )
        for target in targets[:1]
    ]
    if len(targets) > 2:
        options.append(Option(id="attack", label="Attack another"))
    elif len(targets) == 2:
        other = targets[1]
        options.append(other.model_copy(update={"id": "attack", "label": f"Attack {other.label}"}))
    options += [
        *_move_options(state, hero),
        *doors,
        Option(id="card", label="Spell or other card", weight=1.5),
        Option(id="treasure", label="Search: treasure", weight=0.3),
        Option(id="secret", label="Search: secret doors", weight=0.4),
        *([Option(id="disarm", label="Disarm a known trap", weight=0.2)] if doors else []),
        Option(id="traps", label="Search: traps", warning=NO_TRAP_SEARCH),
        Option(id="quest", label="End the quest", weight=0.002 * state.round**2 + (not state.rooms_left)),
    ]
    second = {"warning": "One action a turn"}
    return [
        option.model_copy(update=second) if state.turn.acted and option.id in _ACTIONS else option
        for option in options
    ]


def _likeliest(state: Quest, options: list[Option]) -> str:
    allowed = [option.id for option in options if not option.warning and option.hint != _AT_RANGE]
    if "strike" in allowed:
        return "strike"
    if state.board is None or state.turn.acted:
        return "end"
    return next((choice for choice in allowed if choice.startswith("door/")), None) or (
        "move" if "move" in allowed and not state.turn.halted else "end"
    )


def _summary(state: Quest, hero: Hero) -> str:
    left = squares_left(state, hero)
    move = "" if left is None else f" Move {left}"
    other = f"MP {hero.mind}/{hero.most_mind}"
    if target := next((state.monster(option.id) for option in targets_of(state, hero)), None):
        other = f"v {target.body}/{target.most_body}"
    return f"BP {hero.body}/{hero.most_body} {other}{move}"


def _is_over(state: Quest, hero: Hero) -> bool:
    """After an attack in a fight that goes on, a move is all that is left. Only the map needs that."""
    may_move = state.board and any(not option.warning for option in _move_options(state, hero))
    return state.turn.just_attacked and bool(state.monsters) and not may_move


@step
def hero_turn(state: Quest, hero_id: str) -> Rule[None]:
    hero, turn = state.hero(hero_id), state.turn
    if turn.rolled is None and not state.monsters and not state.switched_on(ALWAYS_ROLL_MOVES.id):
        turn.shortcut = True
    usual = _likeliest(state, _menu(state, hero))
    menu = choose(
        f"turn/{hero_id}",
        lambda: hero.name,
        lambda: _menu(state, hero),
        text=lambda: _summary(state, hero),
        default=usual,
        assume=f"{hero.name} goes on" if _is_over(state, hero) else "",
        routine=usual == "strike",
    )
    choice = yield from can_wait(state, menu)
    turn.just_attacked = choice in ("strike", "attack")
    if turn.just_attacked:
        targets = targets_of(state, hero)
        picking = choose_from(
            f"target/{hero_id}",
            "Attack whom?",
            targets[:1] if choice == "strike" else targets[1:],
            lambda one: one,
        )
        target = yield from can_wait(state, picking)
        state.do_next(task(attack, hero_id, target.id))
    elif choice == "disarm" and state.board:
        picking = choose_from(f"disarm/{hero_id}", "Which door?", _door_options(state, hero), lambda one: one)
        door = yield from can_wait(state, picking)
        state.do_next(task(disarm_known_trap, hero_id, *_both_sides(state, hero, door.id)))
    elif choice.startswith("door/"):
        turn.halted = False
        state.do_next(task(open_mapped_door, hero_id, *_both_sides(state, hero, choice)))
    elif choice == "traps":
        state.tell("Traps show only when a door is opened", tone="warning")
    else:
        steps = {
            "move": (task(roll_movement, hero_id), task(walk, hero_id)),
            "room": (task(open_room, hero_id),),
            "corridor": (task(open_corridor, hero_id),),
            "end": (task(end_turn),),
            "card": (task(play_card, hero_id, hero.target, "Which card?"),),
            "treasure": (task(search_treasure, hero_id),),
            "secret": (task(search_secret_doors, hero_id),),
            "disarm": (task(disarm_known_trap, hero_id),),
            "quest": (task(end_quest),),
        }
        state.do_next(*steps[choice])
    if choice in _ACTIONS:
        turn.acted, turn.walked_before_acting = True, turn.walked > 0


def _both_sides(state: Quest, hero: Hero, door_option: str) -> tuple[str, str]:
    assert state.board
    here = state.board.places[hero.id]
    return cell_key(here), cell_key(SQUARE.step(here, int(door_option.removeprefix("door/"))))


@step
def roll_movement(state: Quest, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if squares_left(state, hero) is not None:
        return
    rolling = roll_pool(
        lambda: stat(state, hero, "move_dice").value,
        lambda count: Roll(key=f"move/{hero_id}", title=f"{hero.name} moves", die=D6, count=count),
    )
    faces = yield from watching(state, rolling, hero_id)
    numbers(hero).expire(state, "roll", "move_dice")
    state.turn.rolled = sum(map(int, faces))
    state.note(f"{hero.name} may move {state.turn.rolled}")
