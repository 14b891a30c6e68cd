"""Just the dice: a game's rolls judged one at a time, with no heroes, turns or set-up."""

from pydantic import Field

from engine.asking import Rule, choose, number
from engine.cards import NumberField
from engine.dials import Dial
from engine.game import JUST_DICE, AnyGame, Game, LooseRoll, Steps, task
from engine.prompts import Option
from engine.state import GameState
from engine.view import View

TITLE = "Just the dice"


class LooseRolls(GameState):
    kind: str = ""
    numbers: dict[str, dict[str, int]] = Field(default_factory=dict)
    """By kind of roll, those that the players have set."""

    def of(self, roll: LooseRoll) -> dict[str, int]:
        changed = self.numbers.get(roll.id, {})
        return {field.name: changed.get(field.name, field.default) for field in roll.numbers}


def loose_rolls(game: AnyGame) -> Game[LooseRolls]:
    """A game that never ends. It shares `game`'s cards, taught dice and house rules."""
    rolls = {roll.id: roll for roll in game.just_dice}
    step = Steps()

    @step
    def pick_roll(state: LooseRolls) -> Rule[None]:
        labels = {roll.id: roll.label for roll in rolls.values()}
        usual = state.kind if state.kind in rolls else next(iter(rolls))
        if len(rolls) > 1:
            usual = yield from choose("dice/kind", "Which roll?", labels, default=usual)
        state.kind = usual
        state.do_next(task(ready))

    @step
    def ready(state: LooseRolls) -> Rule[None]:
        roll = rolls.get(state.kind)
        if roll is None:
            state.do_next(task(pick_roll))
            return

        def settings() -> dict[str, str]:
            return {field.name: f"{field.label} {state.of(roll)[field.name]}" for field in roll.numbers}

        def options() -> list[Option]:
            numbers = [Option(id=f"set/{name}", label=label) for name, label in settings().items()]
            other = [Option(id="other", label="Another roll")] if len(rolls) > 1 else []
            return [Option(id="roll", label="Roll", weight=4), *numbers, *other]

        key = f"dice/{roll.id}"
        chosen = yield from choose(
            key,
            roll.label,
            options,
            text=lambda: ", ".join(settings().values()),
            default="roll",
            routine=True,
        )
        if chosen == "roll":
            yield from roll.play(state, state.of(roll))
        elif field := next((field for field in roll.numbers if chosen == f"set/{field.name}"), None):
            now = state.of(roll)[field.name]
            state.numbers.setdefault(roll.id, {})[field.name] = yield from number(
                f"{key}/{field.name}",
                field.label,
                field.low,
                field.high,
                default=now,
                text=field.help,
                typical=field.typical,
            )
        state.do_next(task(pick_roll if chosen == "other" else ready))

    def dials(state: LooseRolls) -> list[Dial]:
        def dial(roll: LooseRoll, field: NumberField) -> Dial:
            def write(value: int) -> None:
                state.numbers.setdefault(roll.id, {})[field.name] = value

            return Dial(
                f"{roll.id}/{field.name}",
                roll.label,
                field.label,
                lambda: state.of(roll)[field.name],
                write,
                field.low,
                field.high,
            )

        roll = rolls.get(state.kind)
        return [dial(roll, field) for field in roll.numbers] if roll else []

    def begin_afresh(state: LooseRolls, dial: str) -> None:
        """An open roll was given the numbers as they were."""
        state.do_next(task(ready))
        state.abandon_step()

    return Game(
        id=game.id + JUST_DICE,
        title=game.title,
        state_type=LooseRolls,
        steps=step,
        first_task=task(pick_roll),
        view=lambda state: View(headline=TITLE, stats=tuple(dial.stat(state) for dial in dials(state))),
        dials=dials,
        decks=game.decks,
        switches=game.switches,
        symbol_dice=game.symbol_dice,
        after_adjustment=begin_afresh,
        glossary=game.glossary,
    )
