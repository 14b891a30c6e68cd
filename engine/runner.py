"""Plays steps off the agenda from one snapshot onwards. It keeps no history."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Generic

from engine.asking import Ask, Rule
from engine.errors import RefusalError
from engine.game import Game, Interruption, S
from engine.journal import Adjust, Amend, Answer, Entry, Interrupt, Move, Resume, Start
from engine.prompts import CardRef, Choose, Cubes, Notice, Number, Prompt, Roll
from engine.state import CardValue, Task
from engine.step_so_far import StepSoFar, same_outcomes

MAX_STEPS_WITHOUT_A_PROMPT = 10_000


@dataclass
class _Waiting:
    rule: Rule[None]
    ask: Ask


class Runner(Generic[S]):
    def __init__(
        self, game: Game[S], snapshot: str, release: str, on_step: Callable[[str], None] | None = None
    ) -> None:
        self.game = game
        self.state = game.state_type.model_validate_json(snapshot)
        self.prompt: Prompt | None = None
        self.steps_begun = 0
        self._release = release
        self._on_step = on_step
        self._snapshot = snapshot
        self._so_far = StepSoFar(snapshot)
        self._is_a_trial = False
        # The open step, then any interruptions on top of it.
        self._waiting: list[_Waiting] = []
        self._queued: set[str] = set()
        self._run_to_prompt()

    @property
    def ask(self) -> Ask | None:
        return self._waiting[-1].ask if self._waiting else None

    @property
    def cards_asked(self) -> list[CardRef]:
        return [card for waiting in self._waiting if (card := waiting.ask.build().card)]

    def opening_entry(self) -> Entry:
        return self._entry(Start(), f"New game: {self.game.title}", None, self._snapshot)

    def resuming_entry(self, move: Resume, notices: Sequence[Notice]) -> Entry:
        entry = self._entry(move, "The rules were updated", None, self._snapshot)
        return entry.model_copy(update={"notices": tuple(notices)})

    def play(self, move: Move) -> Entry:
        """Raises `RefusalError`, with nothing changed, if the move does not fit."""
        prompt, steps_before = self.prompt, self.steps_begun
        if prompt is None:
            raise RefusalError("The game is over. Undo takes the last move back")
        match move:
            case Answer():
                summary = self._answer(prompt, move)
            case Adjust():
                summary = self._adjust(move)
            case Amend():
                summary = self._amend(move)
            case Interrupt():
                summary = self._interrupt(move)
            case Start() | Resume():
                raise RefusalError("The game has already begun")
        self._run_to_prompt()
        correctable = (
            isinstance(move, Answer) and isinstance(prompt, Roll | Number | Cubes) and not prompt.card
        )
        if isinstance(move, Answer) and isinstance(prompt, Roll) and isinstance(move.value, list):
            # A correction starts from as many dice as were thrown.
            prompt = prompt.model_copy(update={"count": len(move.value)})
        opened_a_step = self.steps_begun > steps_before
        if not opened_a_step:
            given = (
                move.card if isinstance(move, Amend) else prompt.card if isinstance(move, Answer) else None
            )
            self._so_far.moves.append((move, given))
        return self._entry(
            move, summary, prompt if correctable else None, self._snapshot if opened_a_step else None
        )

    def _entry(self, move: Move, summary: str, asked: Prompt | None, snapshot: str | None) -> Entry:
        return Entry(
            move=move,
            summary=summary,
            release=self._release,
            version=self.game.migrations.version,
            notices=self.state.take_notices(),
            asked=asked,
            snapshot=snapshot,
            ending=None if self.prompt else self.state.ending,
        )

    def _answer(self, prompt: Prompt, answer: Answer) -> str:
        if answer.key != prompt.key:
            raise RefusalError("That answer belongs to another question")
        prompt.check(answer.value)
        if isinstance(prompt, Choose):
            chosen = next(option for option in prompt.options if option.id == answer.value)
            if chosen.warning:
                self.state.note(f"Against the rules: {chosen.warning}")
        subject = prompt.title
        if card := prompt.card:
            subject = f"{card.name} {self.game.deck(card.deck).field_named(card.field).label}"
        self._resume(self._waiting.pop().rule, deepcopy(answer.value))
        separator = " " if subject.endswith("?") else ": "
        return f"{subject}{separator}{prompt.describe(answer.value)}"

    def _adjust(self, adjust: Adjust) -> str:
        dial = next((dial for dial in self.game.dials(self.state) if dial.id == adjust.dial), None)
        if dial is None:
            raise RefusalError("That number is not in play")
        if adjust.until is not None and adjust.until not in self.game.expiries:
            raise RefusalError(f"A change can last until: {', '.join(self.game.expiries)}")
        before = dial.value(self.state)
        dial.turn(self.state, adjust.change, adjust.until)
        summary = f"{dial.group} {dial.label} {before} -> {dial.value(self.state)}"
        self.game.after_adjustment(self.state, dial.id)
        self._drop_what_is_moot()
        return f"{summary} ({self.game.expiries[adjust.until]})" if adjust.until else summary

    def _amend(self, amend: Amend) -> str:
        card = amend.card
        field = self.game.deck(card.deck).field_named(card.field)
        prompt = field.prompt(card)
        if amend.value is None:
            self._resume(self._ask_again(card, prompt), None)
            return f"{card.name} {field.label} was cleared"
        prompt.check(amend.value)
        if self.state.step_has_read(card) and not self._is_a_trial:
            is_spent = not self._play_step_again(card, amend.value)
        else:
            is_spent = any(modifier.why == card.name for modifier in self.state.modifiers)
        self._change_card(card, amend.value)
        self._drop_what_is_moot()
        if is_spent and self._waiting:
            self.state.tell("What it has done stays. Adjust that to suit", tone="warning")
        return f"{card.name} {field.label} is {prompt.describe(amend.value)}"

    def _play_step_again(self, card: CardRef, value: CardValue) -> bool:
        """The open rule may hold the old value in a variable. Returns whether its moves still fit."""
        corrected = self._so_far.knowing(card, value)
        try:
            (_, old), (trial, new) = self._tried(self._so_far), self._tried(corrected)
        except RefusalError:
            return False
        if not same_outcomes(old, new):
            return False
        self.state, self._waiting, self._queued = trial.state, trial._waiting, trial._queued
        self._so_far = corrected
        self.state.tell_again([notice for notice in new if notice not in old])
        return True

    def _tried(self, step: StepSoFar) -> "tuple[Runner[S], list[Notice]]":
        trial = Runner(self.game, step.snapshot, self._release)
        trial._is_a_trial = True
        notices = [notice for move, _ in step.moves for notice in trial.play(move).notices]
        if trial.steps_begun > 1:
            raise RefusalError("The step would be over")
        return trial, [*notices, *trial.state.take_notices()]

    def _ask_again(self, card: CardRef, prompt: Prompt) -> Rule[None]:
        self._change_card(card, (yield Ask(lambda: prompt)))

    def _change_card(self, card: CardRef, value: CardValue) -> None:
        self.state.cards.setdefault(card.deck, {}).setdefault(card.name, {})[card.field] = value
        self.game.after_card_change(self.state, card)

    def _interrupt(self, interrupt: Interrupt) -> str:
        offered = next((one for one in self.game.interruptions(self.state) if one.id == interrupt.id), None)
        if offered is None:
            raise RefusalError("That cannot be done now")
        if offered.cuts_in:
            self._cut_in(offered)
        else:
            self._begin(offered.task)
        return offered.label

    def _cut_in(self, interruption: Interruption) -> None:
        """Asking again for what is already waiting for this step does not queue it twice."""
        queued = interruption.id in self._queued and not self.state.step_can_wait
        if queued or not self.state.cut_in(interruption.task, *interruption.then):
            self._queued.add(interruption.id)
            self.state.tell(f"{interruption.label}: after this step")
        self._drop_what_is_moot()

    def _begin(self, task: Task) -> None:
        if self._on_step:
            self._on_step(task.step)
        rule = self.game.steps.by_name[task.step](self.state, *deepcopy(task.args), **deepcopy(task.kwargs))
        if rule is not None:
            self._resume(rule, None)
        else:
            self._drop_what_is_moot()

    def _resume(self, rule: Rule[None], value: object) -> None:
        try:
            self._waiting.append(_Waiting(rule, rule.send(value)))
        except StopIteration:
            self._drop_what_is_moot()

    def _drop_what_is_moot(self) -> None:
        if self.state.take_abandonment() or self.state.ending:
            self._waiting.clear()

    def _date_the_campaign(self) -> None:
        if (ending := self.state.ending) and ending.campaign:
            campaign = ending.campaign.model_copy(update={"version": self.game.migrations.version})
            self.state.ending = ending.model_copy(update={"campaign": campaign})

    def _run_to_prompt(self) -> None:
        for _ in range(MAX_STEPS_WITHOUT_A_PROMPT):
            if self._waiting:
                self.prompt = self._waiting[-1].ask.build()
                return
            self._date_the_campaign()
            self._snapshot = self.state.model_dump_json()
            self._so_far = StepSoFar(self._snapshot)
            self.steps_begun += 1
            self._queued.clear()
            self.state.begin_step()
            if self.state.ending:
                self.prompt = None
                return
            if not self.state.agenda:
                raise RuntimeError(f"{self.game.id} ran out of steps without an ending")
            self._begin(self.state.agenda.pop(0))
        raise RuntimeError(f"{self.game.id} loops without asking anything")
