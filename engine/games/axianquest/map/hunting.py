"""A monster's turn on the map: the engine decides, and the players settle only the ties."""

from engine.asking import Rule, choose, choose_from
from engine.games.axianquest.figures import figure_option, numbers, stat, trait
from engine.games.axianquest.map.board import Board
from engine.games.axianquest.map.options import route_option
from engine.games.axianquest.map.tactics import Tactics
from engine.games.axianquest.map.terrain import Terrain
from engine.games.axianquest.state import Hero, Monster, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import on_the_map
from engine.maps.grid import SQUARE, cell_of
from engine.prompts import Cell


def tactics_of(state: Quest, board: Board, monster: Monster) -> Tactics:
    heroes = {hero.id: board.places[hero.id] for hero in state.heroes_standing if hero.id in board.places}
    move = stat(state, monster, "move").value
    return Tactics(Terrain(board), board.places[monster.id], heroes, move, trait(state, monster, "passes"))


def _target(state: Quest, board: Board, monster: Monster, tied: list[str]) -> Rule[Hero]:
    return (
        yield from choose_from(
            f"map/target/{monster.id}",
            f"Target of {monster.name}",
            [state.hero(hero_id) for hero_id in tied],
            lambda hero: figure_option(hero).model_copy(update={"cell": board.places[hero.id]}),
            text="A tie: the youngest player picks.",
            default=monster.target,
        )
    )


def _where(
    board: Board, monster: Monster, tactics: Tactics, tied: list[Cell], reason: str
) -> Rule[list[Cell]]:
    """Shows the way and returns it. Even a single way is confirmed, since the figure has to be moved."""
    board.path, board.reason = tactics.path_to(tied[0]), f"{monster.name} {reason}"
    if tied != [tactics.start]:
        chosen = yield from choose(
            f"map/move/{monster.id}",
            f"Move {monster.name}",
            [route_option(board, tactics.path_to(square)) for square in tied],
            text=f"It {reason}.",
        )
        board.path = tactics.path_to(cell_of(chosen))
    return board.path


def _arrive(state: Quest, board: Board, monster: Monster, path: list[Cell]) -> None:
    board.places[monster.id] = path[-1]
    numbers(monster).expire(state, "roll", "move")
    state.note(f"{board.reason}: {SQUARE.in_words(path)}")


def close_in(state: Quest, board: Board, monster: Monster) -> Rule[str | None]:
    """Returns the hero whom it can now attack."""
    tactics = tactics_of(state, board, monster)
    if not (tied := tactics.melee_targets()):
        board.path, board.reason = [], f"{monster.name} has no way to a hero"
        state.tell(board.reason, verdict="STAYS")
        return None
    hero = yield from _target(state, board, monster, tied)
    reason = f"goes for {hero.name}, the {'farthest' if tactics.goes_for_farthest else 'nearest'}"
    path = yield from _where(board, monster, tactics, tactics.approaches(hero.id), reason)
    _arrive(state, board, monster, path)
    if tactics.reaches(path[-1], hero.id):
        return hero.id
    if len(path) == 1:
        state.tell(f"{monster.name} can get no closer to {hero.name}", verdict="STAYS")
    return None


def take_aim(state: Quest, board: Board, monster: Monster) -> Rule[tuple[str | None, bool]]:
    """Returns the hero in its sights, if any, and whether it had to move for that."""
    tactics = tactics_of(state, board, monster)
    if tied := tactics.nearest_in_sight(tactics.start):
        hero = yield from _target(state, board, monster, tied)
        board.path, board.reason = [], f"{monster.name} sees {hero.name}, the nearest"
        state.note(board.reason)
        return hero.id, False
    if not (squares := tactics.vantage_points()):
        return None, False
    path = yield from _where(board, monster, tactics, squares, "takes aim from as far off as it can")
    hero = yield from _target(state, board, monster, tactics.nearest_in_sight(path[-1]))
    _arrive(state, board, monster, path)
    return hero.id, True


@step
def back_off(state: Quest, monster_id: str) -> Rule[None]:
    board, monster = state.board, state.monster(monster_id)
    if board and monster:
        tactics = tactics_of(state, board, monster)
        moving = _where(board, monster, tactics, tactics.retreats(), "backs off as far as it can")
        _arrive(state, board, monster, (yield from on_the_map(state, moving, monster_id)))
