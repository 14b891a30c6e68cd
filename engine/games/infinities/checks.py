"""Rolling action dice, and checks with their bonuses and Will rerolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.asking import Rule, choose, number, roll, roll_pool, several
from engine.dice import Face, chance
from engine.game import task
from engine.games.infinities.decks import ACTION_DIE, ATTRIBUTE_LABELS, DECKS, FACES
from engine.games.infinities.leader import extra, level, tiles_held
from engine.games.infinities.state import ATTRIBUTES, Infinities, Player
from engine.games.infinities.steps import step
from engine.games.infinities.switches import WILL_FACES_ONLY
from engine.kit.cutting_in import pausable
from engine.kit.effects import Line, StoredLine
from engine.prompts import Roll
from engine.state import GameState
from engine.working import Sum

MAX_DICE = 12
USUAL_DIFFICULTY, HARDEST = 5, 40


def learn_faces(state: GameState) -> Rule[None]:
    for face in ACTION_DIE.faces:
        for field in FACES.fields:
            yield from FACES.value(state, str(face), field.name)


def icon_of(state: GameState, face: Face) -> str:
    return str(FACES.known(state, str(face), "icon"))


def number_of(state: GameState, face: Face) -> int:
    return int(FACES.known(state, str(face), "number") or 0)


def face_label(state: GameState, face: Face) -> str:
    return f"{icon_of(state, face).title()} {number_of(state, face)}"


def icons_in_words(icons: Sequence[str]) -> str:
    return " ".join(icon.title() for icon in icons)


def _action_roll(state: GameState, key: str, title: str, count: int, text: str) -> Roll:
    labels = {str(face): face_label(state, face) for face in ACTION_DIE.faces}
    return Roll(key=key, title=title, text=text, die=ACTION_DIE, count=count, face_labels=labels)


def check_roll(
    state: GameState, key: str, title: str, count: int, bonus: int, needed: int, text: str = ""
) -> Roll:
    odds = chance(ACTION_DIE, lambda sum_: sum_ + bonus >= needed, count, lambda face: number_of(state, face))
    return _action_roll(state, key, title, count, text).model_copy(
        update={"target": f">= {needed}", "odds": odds}
    )


def roll_action_dice(state: Infinities, key: str, title: str, count: int, text: str = "") -> Rule[list[Face]]:
    yield from learn_faces(state)
    faces = yield from roll(lambda: _action_roll(state, key, title, count, text))
    # A throw must not be lost to an interruption.
    state.let_step_wait(None)
    return faces


def check_dice(state: Infinities, player: Player, attribute: str) -> int:
    return min(MAX_DICE, level(state, player, attribute) + extra(state, player, f"{attribute}/dice"))


def with_bonuses(state: Infinities, player: Player, attribute: str, rolled: int) -> Sum:
    total = Sum.of(rolled)
    for other in ATTRIBUTES:
        if other != attribute and level(state, player, other) >= 2:
            total = total.plus(1, other.title())
    return total.plus(extra(state, player, f"{attribute}/sum"), "card")


@dataclass(frozen=True)
class Result:
    numbers: tuple[int, ...]
    total: Sum
    difficulty: int

    @property
    def passed(self) -> bool:
        return self.total.value >= self.difficulty

    @property
    def damage(self) -> int:
        """For an attack, whose difficulty is the DEF."""
        return max(0, self.total.value) // self.difficulty


def roll_check(
    state: Infinities,
    player: Player,
    attribute: str,
    purpose: str,
    difficulty: Callable[[], int],
    enough: Callable[[], int] | None = None,
    title: str = "",
) -> Rule[Result]:
    """`enough` is the sum past which a reroll gains nothing, if that is not the difficulty."""
    yield from learn_faces(state)
    key = f"check/{player.id}/{purpose}"

    def prompt(count: int) -> Roll:
        bonus = with_bonuses(state, player, attribute, 0).value
        text = f"Level {level(state, player, attribute)}" + (f", sum {bonus:+}" if bonus else "")
        heading = title or f"{player.name}: {attribute.title()}"
        return check_roll(state, key, heading, count, bonus, difficulty(), text)

    faces = yield from roll_pool(lambda: check_dice(state, player, attribute), prompt)
    state.let_step_wait(None)
    if faces:
        rolled = sum(number_of(state, face) for face in faces)
        passes = with_bonuses(state, player, attribute, rolled).value >= difficulty()
        state.tally(player.name).rolled(rolled)
        state.tally(player.name).tried(passes, prompt(len(faces)).odds or Fraction(0))

    def total() -> Sum:
        rolled = sum(number_of(state, face) for face in faces)
        return with_bonuses(state, player, attribute, rolled) if faces else Sum.of(0)

    yield from _will_rerolls(state, player, key, faces, total, enough or difficulty)
    result = Result(tuple(number_of(state, face) for face in faces), total(), difficulty())
    player.numbers.expire(state, "check", f"{attribute}/sum", f"{attribute}/dice", "reach")
    if state.tracking and player.dice:
        state.note(f"{player.name} still has locked: {icons_in_words(player.dice)}")
    return result


def _will_rerolls(
    state: Infinities,
    player: Player,
    key: str,
    faces: list[Face],
    total: Callable[[], Sum],
    enough: Callable[[], int],
) -> Rule[None]:
    """Changes `faces` in place: one die for each Will tile, and no die twice."""
    rerolled: list[int] = []
    best = max(number_of(state, face) for face in ACTION_DIE.faces)
    any_face = not state.switched_on(WILL_FACES_ONLY.id)
    while (left := tiles_held(state, player)["will"] - len(rerolled)) > 0 and total().value < enough():
        open_dice = {
            str(at): face_label(state, face)
            for at, face in enumerate(faces)
            if at not in rerolled
            and number_of(state, face) < best
            and (any_face or icon_of(state, face) == "will")
        }
        text = f"Sum {total().value}, aim for {enough()}. Reroll up to {left}."
        picked = yield from several(
            f"{key}/will/{len(rerolled)}", "Will rerolls", open_dice, most=left, text=text
        )
        if not picked:
            return
        thrown = yield from roll_action_dice(
            state, f"{key}/reroll/{len(rerolled)}", f"{player.name} rerolls", len(picked)
        )
        for at, face in zip(map(int, picked), thrown, strict=True):
            faces[at] = face
            rerolled.append(at)


def tell_check(state: GameState, result: Result, text: str) -> None:
    state.tell(
        text,
        verdict="PASSED" if result.passed else "FAILED",
        roll=result.numbers,
        working=[f"{result.total} vs {result.difficulty}"],
        tone="good" if result.passed else "bad",
    )


def tell_attack(state: GameState, result: Result, text: str) -> None:
    state.tell(
        text,
        verdict=f"{result.damage} DAMAGE" if result.damage else "MISS",
        roll=result.numbers,
        working=[f"{result.total} vs DEF {result.difficulty}"],
        tone="good" if result.damage else "bad",
    )


@step
@pausable
def make_check(state: Infinities, player_id: str, attribute: str, difficulty: int) -> Rule[None]:
    player = state.player(player_id)
    result = yield from roll_check(state, player, attribute, attribute, lambda: difficulty)
    tell_check(state, result, "Add the bonus effect" if result.passed else "No bonus effect")


@step
@pausable
def call_check(state: Infinities, player_id: str, attribute: str = "", line: StoredLine = None) -> Rule[None]:
    """A check whose difficulty the players read out."""
    card, key, habit = Line.restored(line, DECKS), f"check/{player_id}", f"{player_id}/difficulty"
    which = choose(f"{key}/which", "Which check?", ATTRIBUTE_LABELS, default="energy")
    attribute = attribute or (yield from card.says(state, "kind", which))
    usual = int(state.habits.get(habit, USUAL_DIFFICULTY))
    how_hard = number(
        f"{key}/difficulty", "Difficulty", 1, HARDEST, default=usual, typical=(2, 9), routine=True
    )
    difficulty = yield from card.says(state, "amount", how_hard)
    state.habits[habit] = str(difficulty)
    state.do_next(task(make_check, player_id, attribute, difficulty))
