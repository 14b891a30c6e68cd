"""Rolling action dice, and checks with their bonuses and Will rerolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.asking import Rule, choose, number, roll, roll_pool, several
from engine.dice import Face, chance
from engine.game import task
from engine.games.infinities.decks import (
    ACTION_DIE,
    ATTRIBUTE_LABELS,
    DECKS,
    FACES,
    HIGHEST_FACE,
    ICON_LABELS,
)
from engine.games.infinities.leader import extra, level, tiles_held
from engine.games.infinities.own_levels import LevelBonus, ask_dice, dice_to_throw, note_dice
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
    """The rulebook does not list the faces, so the owner reads them off a die."""
    given: list[str] = []
    for face in FACES.fixed:
        card, key, title = Line(FACES, face, number=0), f"face/{face}", f"Action die: face {face}"
        text = "Turn to a new face." if given else "Take a die and pick any of its 6 faces."
        unseen = next((icon for icon in ICON_LABELS if icon not in given), None)
        which = choose(key, title, ICON_LABELS, text=f"{text} Its icon?", default=unseen)
        given.append((yield from card.says(state, "icon", which)))
        text = f"The number on that {ICON_LABELS[given[-1]]} face?"
        yield from card.says(
            state, "number", number(key, title, 0, HIGHEST_FACE, default=1, text=text, typical=(1, 5))
        )


def icon_of(state: GameState, face: Face) -> str:
    return str(FACES.known(state, str(face), "icon"))


def number_of(state: GameState, face: Face) -> int:
    return int(FACES.known(state, str(face), "number") or 0)


def face_label(state: GameState, face: Face) -> str:
    return f"{icon_of(state, face).title()} {number_of(state, face)}"


def icons_in_words(icons: Sequence[str]) -> str:
    return " ".join(icon.title() for icon in icons)


def _action_roll(state: GameState, key: str, title: str, count: int, text: str, called: str = "") -> Roll:
    labels = {str(face): face_label(state, face) for face in ACTION_DIE.faces}
    return Roll(
        key=key, title=title, text=text, die=ACTION_DIE, count=count, face_labels=labels, how_many=called
    )


def check_roll(
    state: GameState, key: str, title: str, count: int, bonus: int, needed: int, text: str = ""
) -> Roll:
    odds = chance(ACTION_DIE, lambda sum_: sum_ + bonus >= needed, count, lambda face: number_of(state, face))
    return _action_roll(state, key, title, count, text).model_copy(
        update={"target": f">= {needed}", "odds": odds}
    )


def roll_action_dice(
    state: Infinities, key: str, title: str, count: int, text: str = "", called: str = ""
) -> Rule[list[Face]]:
    yield from learn_faces(state)
    faces = yield from roll(lambda: _action_roll(state, key, title, count, text, called))
    # A throw must not be lost to an interruption.
    state.let_step_wait(None)
    return faces


def check_dice(state: Infinities, player: Player, attribute: str) -> int:
    return min(MAX_DICE, level(state, player, attribute) + extra(state, player, f"{attribute}/dice"))


def with_bonuses(state: Infinities, player: Player, attribute: str, rolled: int) -> Sum:
    """Where tiles are not counted, the levels add nothing here: see `LevelBonus`."""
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
    at_most: int = 0
    """What the players' levels may add beyond `total`, where that was not worth asking."""

    @property
    def passed(self) -> bool:
        return self.total.value >= self.difficulty

    @property
    def damage(self) -> int:
        """For an attack, whose difficulty is the DEF."""
        return max(0, self.total.value) // self.difficulty

    @property
    def working(self) -> str:
        return f"{self.total}, up to +{self.at_most} for levels," if self.at_most else str(self.total)


def _check_prompt(
    state: Infinities, player: Player, attribute: str, key: str, title: str, count: int, needed: int | None
) -> Roll:
    bonus = with_bonuses(state, player, attribute, 0).value
    dice = dice_to_throw(state, player, attribute)
    text = (
        f"Level {level(state, player, attribute)}" if state.counts_tiles else f"{attribute.title()}: {dice}"
    )
    text += f", sum {bonus:+}" if bonus else ""
    if needed is None:
        prompt = _action_roll(state, key, title, count, text)
    else:
        prompt = check_roll(state, key, title, count, bonus, needed, text)
    open_count = {"up_to": MAX_DICE, "how_many": dice, "odds": None}
    return prompt if state.counts_tiles else prompt.model_copy(update=open_count)


def throw_check(
    state: Infinities, player: Player, attribute: str, key: str, title: str, needed: Callable[[], int | None]
) -> Rule[list[Face]]:
    yield from learn_faces(state)
    told = 0 if state.counts_tiles else (yield from ask_dice(state, player, attribute, key, title))
    faces = yield from roll_pool(
        lambda: told or check_dice(state, player, attribute),
        lambda count: _check_prompt(state, player, attribute, key, title, count, needed()),
    )
    state.let_step_wait(None)
    if told:
        note_dice(state, player, attribute, len(faces))
    return faces


def roll_check(
    state: Infinities,
    player: Player,
    attribute: str,
    purpose: str,
    difficulty: Callable[[], int],
    hit_points: Callable[[], int] | None = None,
    title: str = "",
    thrown: Sequence[Face] | None = None,
) -> Rule[Result]:
    """With `hit_points` it is an attack. `thrown` holds the faces, if the dice came before their target."""
    key, title = f"check/{player.id}/{purpose}", title or f"{player.name}: {attribute.title()}"
    faces = list(
        (yield from throw_check(state, player, attribute, key, title, difficulty))
        if thrown is None
        else thrown
    )
    bonus = LevelBonus(state, player, attribute, unknown=bool(faces) and not state.counts_tiles)

    def rolled() -> int:
        return sum(number_of(state, face) for face in faces)

    def total() -> Sum:
        known = with_bonuses(state, player, attribute, rolled())
        return known.plus(bonus.least, "levels") if faces else Sum.of(0)

    def outcome(more: int) -> str:
        times = max(0, total().value + more) // difficulty()
        if hit_points is None:
            return "pass" if times else "fail"
        return "destroyed" if times >= hit_points() else f"{times} damage" if times else "miss"

    def enough() -> int:
        return difficulty() * (hit_points() if hit_points else 1)

    def settle(key: str) -> Rule[None]:
        return bonus.ask_if_it_matters(key, f"sum {total().value} v {difficulty()}", outcome)

    yield from settle(f"{key}/bonus")
    if faces:
        odds = check_roll(state, key, title, len(faces), total().value - rolled(), difficulty()).odds
        state.tally(player.name).rolled(rolled())
        state.tally(player.name).tried(total().value >= difficulty(), odds or Fraction(0))
    yield from _will_rerolls(state, player, key, faces, total, enough, difficulty(), settle)
    numbers = tuple(number_of(state, face) for face in faces)
    result = Result(numbers, total(), difficulty(), bonus.most - bonus.least)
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
    least: int,
    settle: Callable[[str], Rule[None]],
) -> Rule[None]:
    """Changes `faces` in place: one die for each Will tile, and none twice. Under `least` it fails."""
    rerolled: list[int] = []
    best = max(number_of(state, face) for face in ACTION_DIE.faces)
    any_face = not state.switched_on(WILL_FACES_ONLY.id)
    tiles = tiles_held(state, player)["will"] if state.counts_tiles else len(faces)
    while (left := tiles - len(rerolled)) > 0 and total().value < enough():
        open_dice = {
            str(at): face_label(state, face)
            for at, face in enumerate(faces)
            if at not in rerolled
            and number_of(state, face) < best
            and (any_face or icon_of(state, face) == "will")
        }
        allowed = f"Reroll up to {left}." if state.counts_tiles else "One die per Will tile."
        aim = f"{least} hits, {enough()} destroys" if enough() > least else f"it needs {least}"
        picked = yield from several(
            f"{key}/will/{len(rerolled)}",
            "Will rerolls",
            open_dice,
            most=left,
            text=f"Sum {total().value}: {aim}. {allowed}",
            assume="" if state.counts_tiles else "Will reroll",
        )
        if not picked:
            if open_dice and not (state.counts_tiles or rerolled) and total().value < least:
                state.tell("Will reroll: see menu")
            return
        thrown = yield from roll_action_dice(
            state, f"{key}/reroll/{len(rerolled)}", f"{player.name} rerolls", len(picked)
        )
        for at, face in zip(map(int, picked), thrown, strict=True):
            faces[at] = face
            rerolled.append(at)
        yield from settle(f"{key}/bonus/{len(rerolled)}")


def tell_check(state: GameState, result: Result, text: str) -> None:
    state.tell(
        text,
        verdict="PASSED" if result.passed else "FAILED",
        roll=result.numbers,
        working=[f"{result.working} vs {result.difficulty}"],
        tone="good" if result.passed else "bad",
    )


def tell_attack(state: GameState, result: Result, text: str) -> None:
    or_more = "+" if (result.total.value + result.at_most) // result.difficulty > result.damage else ""
    state.tell(
        text,
        verdict=f"{result.damage}{or_more} DAMAGE" if result.damage else "MISS",
        roll=result.numbers,
        working=[f"{result.working} vs DEF {result.difficulty}"],
        tone="good" if result.damage else "bad",
    )


@step
@pausable
def make_check(
    state: Infinities, player_id: str, attribute: str, difficulty: int, line: StoredLine = None
) -> Rule[None]:
    """The card that called for it may be corrected while the roll is open."""
    player, card = state.player(player_id), Line.restored(line, DECKS)
    result = yield from roll_check(
        state, player, attribute, attribute, lambda: max(1, int(card.known(state, "amount") or difficulty))
    )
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
    state.do_next(task(make_check, player_id, attribute, difficulty, line))
