"""One game being played. Every change goes through here, and is in the journal before it shows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic

from pydantic import JsonValue

from engine.card_changes import learn, learn_fields, outdated, unlearn, write
from engine.carrying_over import STEP_RESTARTED, carry_over
from engine.correcting import replay_onto
from engine.defaults import is_thrown, table_answers, thrown_at
from engine.errors import RefusalError, StalePromptError
from engine.game import Game, Interruption, S, Switch
from engine.journal import (
    Adjust,
    Amend,
    Answer,
    Displaced,
    Entry,
    Interrupt,
    Journal,
    Move,
    Sighting,
    Source,
)
from engine.library import Library
from engine.names import as_spelt_before
from engine.prompts import CardRef, Notice, OnThrow, Prompt, Text
from engine.recall import by_its_number, card_names, with_suggestions
from engine.renaming import Rename, renamed
from engine.replaying import OpenStep
from engine.runner import Runner
from engine.state import Campaign, CardValue, Task
from engine.unasked import Unasked

MAX_CORRECTION_DEPTH = 500


@dataclass(frozen=True)
class Change:
    """The journal from `position` on held `removed`, and now holds `added`."""

    position: int
    added: tuple[Entry, ...]
    removed: tuple[Entry, ...] = ()

    @property
    def keeps_the_question(self) -> bool:
        """Only numbers or cards changed, so whatever was half entered may still apply."""
        return bool(self.added) and not self.removed and isinstance(self.added[0].move, Adjust | Amend)

    @property
    def notices(self) -> list[Notice]:
        return [notice for entry in self.added for notice in entry.notices]


@dataclass(frozen=True)
class Correction:
    """A correction that has been worked out, to be shown before it is applied."""

    prompt_id: int
    change: Change
    summary: str
    dropped: tuple[str, ...]
    then_asks: str = ""
    """The title of the question that will be open afterwards."""

    @property
    def notices(self) -> list[Notice]:
        """What the new answer comes to. A card's values may be asked for before that is told."""
        told = list(self.change.added[0].notices)
        for entry in self.change.added[1:]:
            about_a_card = isinstance(entry.move, Answer) and entry.move.card
            if not (entry.automatic or about_a_card) and any(not notice.quiet for notice in told):
                break
            if is_thrown(entry.asked):
                break
            told += entry.notices
        return told


class Match(Generic[S]):
    def __init__(
        self,
        game: Game[S],
        journal: Journal,
        library: Library,
        *,
        switches: Sequence[str] = (),
        campaign: Campaign | None = None,
        release: str = "",
        on_step: Callable[[str], None] | None = None,
        like: Journal | None = None,
    ) -> None:
        """Resumes the journal's match. If it is empty, starts one with `switches` and `campaign`, and at the
        same table as the match that it is `like`."""
        self.game = game
        self.journal = journal
        self.library = library
        self.step_restarted = False
        self.carried_over: tuple[Notice, ...] = ()
        """What the players have yet to be told about a step that was begun under other rules."""
        self._release = release
        self._on_step = on_step
        self._suggested: tuple[tuple[int, int, str], list[str]] | None = None
        self._same_table = table_answers(game, like) if like else []
        self._throws: dict[tuple[int, str], OnThrow | None] = {}
        if len(journal):
            self._resume()
            return
        campaign = game.migrations.campaign(campaign) if campaign else None
        state = game.state_type(switches=sorted(switches), campaign=campaign, agenda=[game.first_task])
        if like:
            last = game.state_type.model_validate_json(
                OpenStep.before(len(like), like, game, release).snapshot
            )
            state.habits = {key: one for key, one in last.habits.items() if key.startswith(game.table_keys)}
        self._runner = Runner(game, state.model_dump_json(), release, on_step)
        with journal.transaction():
            journal.rewrite(0, [self._runner.opening_entry(), *self._unasked.play(self._runner)])

    @property
    def state(self) -> S:
        return self._runner.state

    @property
    def house_rules(self) -> tuple[Switch, ...]:
        """Those in force in this match, whatever has been switched since."""
        return tuple(one for one in self.game.switches if self.state.switched_on(one.id))

    @property
    def prompt_id(self) -> int:
        return self.journal.revision

    @property
    def prompt(self) -> Prompt | None:
        """None once the game is over."""
        prompt = self._runner.prompt
        if isinstance(prompt, Text) and prompt.deck:
            deck, names = self.game.deck(prompt.deck), self._card_names(prompt.deck)
            return with_suggestions(prompt, deck, names, self.library, self.state)
        return prompt

    @property
    def on_throw(self) -> OnThrow | None:
        """What a throw would do at the open menu."""
        return self.throw_for(None)

    def throw_for(self, option: str | None) -> OnThrow | None:
        """The same, with the cursor on `option`. It is found by playing ahead on a copy."""
        option = thrown_at(self._runner.prompt, option)
        if option and (self.prompt_id, option) not in self._throws:
            # Entered first, so that a faulty rule is tried only once.
            self._throws[self.prompt_id, option] = None
            copy = self._open_step().replayed()
            if copy and Unasked(self.game, self.library).throw(copy, option) and is_thrown(copy.prompt):
                self._throws[self.prompt_id, option] = OnThrow(option=option, roll=copy.prompt)
        return self._throws[self.prompt_id, option] if option else None

    def take_throw(self, prompt_id: int, option: str | None = None) -> Change:
        """Take what `throw_for` says. Its roll is then open, and one undo takes both back."""
        if prompt_id != self.prompt_id:
            raise StalePromptError("That question has already been answered")
        with self._changing():
            change = Change(len(self.journal), tuple(self._unasked.throw(self._runner, option)))
            if not change.added:
                raise RefusalError("A throw does not answer this question")
            self.journal.rewrite(change.position, change.added)
            return change

    def answer(
        self,
        prompt_id: int,
        value: JsonValue,
        source: Source,
        seen: Sequence[Sighting | None] = (),
        also: Mapping[str, int] | None = None,
    ) -> Change:
        """`also` gives other fields of the card that the answer names or is about."""
        prompt = self.prompt
        if prompt is None or prompt_id != self.prompt_id:
            raise StalePromptError("That question has already been answered")
        prompt.check(value)
        if isinstance(prompt, Text):
            if prompt.deck:
                value = by_its_number(str(value), self.game.deck(prompt.deck), self.library)
            value = as_spelt_before(str(value), prompt.suggestions)
        with self._changing():
            trace = learn(self.library, prompt, value) if isinstance(value, int | str) else None
            added = learn_fields(self.game, self.library, trace, also) if trace and also else {}
            return self._play(
                Answer(
                    key=prompt.key,
                    value=value,
                    source=source,
                    card=prompt.card,
                    seen=tuple(seen),
                    trace=trace,
                    also=added,
                )
            )

    def adjust(self, dial: str, change: int, until: str | None = None) -> Change:
        with self._changing():
            return self._play(Adjust(dial=dial, change=change, until=until))

    def amend(self, card: CardRef, value: CardValue) -> Change:
        """Change a card's field, in this match and in the library."""
        self.game.deck(card.deck).field_named(card.field).prompt(card).check(value)
        with self._changing():
            trace = write(self.library, card, value)
            return self._play(Amend(card=card, value=value, was=trace.was, trace=trace))

    @property
    def lags_the_library(self) -> bool:
        return bool(
            self._unasked.recall(self._runner.prompt) or self._next_amendment() or self._next_rename()
        )

    def follow_library(self) -> Change:
        """Take up the cards that were renamed, changed or added since the match last looked.

        A value that was cleared is asked for again at once, since the rules may be counting on it.
        """
        with self._changing():
            position, added = len(self.journal), []
            while done := self._next_rename():
                self._runner, entry = done
                self.journal.rewrite(len(self.journal), [entry])
                added.append(entry)
            while amend := self._next_amendment():
                added += self._play(amend).added
            return Change(position, (*added, *self.recall().added))

    @property
    def assumed(self) -> dict[str, int]:
        """The position of each answer assumed since the last move, latest first, by its way back's id."""
        found: dict[str, int] = {}
        for position in range(len(self.journal) - 1, self._last_deliberate()[0], -1):
            move = self.journal[position].move
            if isinstance(move, Answer) and move.way_back:
                found.setdefault(f"change/{move.key}", position)
        return found

    def assumed_after_a_roll(self) -> dict[str, Prompt]:
        """The questions that the last move passed over, if it was a throw, by their ways back."""
        if not is_thrown(self._last_deliberate()[1].asked):
            return {}
        copies = {way_back: self._open_step(at).replayed() for way_back, at in self.assumed.items()}
        return {way_back: copy.prompt for way_back, copy in copies.items() if copy and copy.prompt}

    @property
    def interruptions(self) -> list[Interruption]:
        """The ways back to what the last move assumed, and then the game's own."""
        moves = {id: self.journal[position].move for id, position in self.assumed.items()}
        ways_back = [
            Interruption(id, move.way_back, Task(step=""))
            for id, move in moves.items()
            if isinstance(move, Answer)
        ]
        return [*ways_back, *(self.game.interruptions(self.state) if self._runner.prompt else ())]

    def interrupt(self, interruption: str) -> Change:
        with self._changing():
            if position := self.assumed.get(interruption):
                change = Change(position, (), self._entries_from(position))
                self.journal.rewrite(change.position, ())
                self._resume()
                return change
            return self._play(Interrupt(id=interruption))

    def recall(self, *, assuming: bool = False) -> Change:
        """Answer the open prompt from the library, if that has learnt the card since it was asked."""
        with self._changing():
            asking = None if assuming else self._runner.prompt
            change = Change(len(self.journal), tuple(self._unasked.play(self._runner, asking)))
            if change.added:
                self.journal.rewrite(change.position, change.added)
            return change

    def preview(self, value: Any) -> Notice | None:
        """What an answer would come to, where the rule can say."""
        ask = self._runner.ask
        return ask.preview(value) if ask and ask.preview else None

    @property
    def undoable(self) -> str | None:
        """What `undo` would take back."""
        position, entry = self._last_deliberate()
        return entry.displaced.summary if entry.displaced else entry.summary if position else None

    def undo(self) -> Change:
        position, entry = self._last_deliberate()
        if not position:
            raise RefusalError("Nothing to undo")
        with self._changing():
            if entry.displaced:
                position = entry.displaced.position
                change = Change(position, entry.displaced.put_back(), self._entries_from(position))
            else:
                position = self._with_its_throw(position, entry)
                change = Change(position, (), self._entries_from(position))
                unlearn(self.library, self.game.migrations.move(entry.move, entry.version))
            self.journal.rewrite(position, change.added)
            self._resume()
        return change

    def plan_correction(self, position: int, value: JsonValue, source: Source) -> Correction:
        """Replace an earlier answer, and replay the later moves for as long as they fit."""
        if not 0 < position < len(self.journal):
            raise RefusalError("There is no such move")
        if len(self.journal) - position > MAX_CORRECTION_DEPTH:
            raise RefusalError(f"That was over {MAX_CORRECTION_DEPTH} moves ago. Adjust the numbers instead")
        old = self._entries_from(position)
        wrong, asked = old[0].move, old[0].asked
        if not isinstance(wrong, Answer) or asked is None:
            raise RefusalError("Only a roll, cubes or a number can be corrected")
        asked.check(value)
        runner = self._open_step(position).replayed(self._on_step)
        if runner is None or any(entry.release != self._release for entry in old):
            raise RefusalError("That was played before an update. Adjust the numbers instead")
        corrected = runner.play(wrong.model_copy(update={"value": value, "source": source, "way_back": ""}))
        later, dropped = replay_onto(runner, old[1:], self._unasked)
        new = [corrected, *later]
        summary = f"{asked.title}: {asked.describe(wrong.value)} corrected to {asked.describe(value)}"
        displaced = Displaced.of(position, old, summary)
        new[-1] = new[-1].model_copy(update={"displaced": displaced})
        then_asks = runner.prompt.title if runner.prompt else ""
        change = Change(position, tuple(new), old)
        return Correction(self.prompt_id, change, summary, tuple(dropped), then_asks)

    def correct(self, correction: Correction) -> Change:
        if correction.prompt_id != self.prompt_id:
            raise StalePromptError("Play has moved on. Make the correction again")
        with self._changing():
            self.journal.rewrite(correction.change.position, correction.change.added)
            self._resume()
        return correction.change

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._throws.clear()
        try:
            with self.journal.transaction():
                yield
        except Exception:
            # A full disk or a faulty rule must not leave the state ahead of the journal.
            self._resume()
            raise

    def _play(self, move: Move) -> Change:
        asking = None if isinstance(move, Answer) else self._runner.prompt
        change = Change(
            len(self.journal), (self._runner.play(move), *self._unasked.play(self._runner, asking))
        )
        self.journal.rewrite(change.position, change.added)
        return change

    def _next_rename(self) -> tuple[Runner[S], Entry] | None:
        due = [
            one for names in self.library.renames() if (one := Rename(*names)).concerns(self.game, self.state)
        ]
        return next(filter(None, (renamed(one, self._open_step(), self.state) for one in due)), None)

    def _next_amendment(self) -> Amend | None:
        due = outdated(self.game, self.library, self.state) if self._runner.prompt else ()
        return next((one for one in due if one.card not in self._runner.cards_asked), None)

    def _with_its_throw(self, position: int, entry: Entry) -> int:
        """Where the move at `position` began, if a throw took choices on the way to it."""
        while isinstance(entry.move, Answer):
            earlier, entry = self._last_deliberate(before=position)
            if entry.displaced or not (isinstance(entry.move, Answer) and entry.move.source == "throw"):
                break
            position = earlier
        return position

    def _last_deliberate(self, before: int | None = None) -> tuple[int, Entry]:
        position = (len(self.journal) if before is None else before) - 1
        while (entry := self.journal[position]).automatic and not entry.displaced:
            position -= 1
        return position, entry

    def _entries_from(self, position: int) -> tuple[Entry, ...]:
        return tuple(self.journal[at] for at in range(position, len(self.journal)))

    def _open_step(self, end: int | None = None) -> OpenStep[S]:
        return OpenStep.before(end or len(self.journal), self.journal, self.game, self._release)

    @property
    def _unasked(self) -> Unasked:
        return Unasked(self.game, self.library, self._same_table)

    def _resume(self) -> None:
        end = len(self.journal)
        step = self._open_step(end)
        last = step.entries[-1]
        same_rules = (last.release, last.version) == (self._release, self.game.migrations.version)
        runner = step.replayed(self._on_step) if same_rules else None
        self.carried_over = ()
        if runner is None:
            runner = step.begun(self._on_step)
            if resumed := carry_over(runner, step.entries, self._unasked.recall):
                self.journal.rewrite(end, [resumed])
                self.carried_over = resumed.notices
        self.step_restarted = STEP_RESTARTED in self.carried_over
        self._runner = runner
        self._suggested = None

    def _card_names(self, deck: str) -> list[str]:
        """Recent first, but held in one order through a step, so that a list does not shift under a thumb."""
        names = card_names(self.game.deck(deck), self.library, self.state)
        moment = (id(self._runner), self._runner.steps_begun, deck)
        if self._suggested and self._suggested[0] == moment:
            held = self._suggested[1]
            current, listed = set(names), set(held)
            names = [name for name in names if name not in listed] + [
                name for name in held if name in current
            ]
        self._suggested = (moment, names)
        return names
