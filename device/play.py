"""The match that is being played, and the one door through which it changes."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import Any

from pydantic import JsonValue

from device.card_numbers import values_to_offer
from device.lesson import Stage, Tip, stage_after, tips
from device.store import SavedGame, Store, StoreError
from device.store.announcements import announce
from device.store.events import Event
from engine.errors import RefusalError, StalePromptError
from engine.game import JUST_DICE, AnyGame
from engine.games import installed_titles, load_game
from engine.journal import Answer, Sighting, Source
from engine.library import Library, MemoryLibrary
from engine.match import Change, Correction, Match
from engine.prompts import CardRef, Choose, Notice, Number, OnThrow, Prompt, Roll
from engine.rules_hash import rules_hash
from engine.state import CardValue
from engine.view import View

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Happened:
    """A change that is on the disk."""

    change: Change
    notices: Sequence[Notice]
    events: Sequence[Event]
    pretended: bool
    """It is a correction in a practice fight, or its undo. The lesson asks for one that is untrue."""


class Play:
    def __init__(self, store: Store, rng: Random | None = None) -> None:
        self.store = store
        self.match: Match[Any] | None = None
        self.match_id: int | None = None
        self.view: View | None = None
        self.listeners: list[Callable[[Happened], None]] = []
        self.throws_choose = True
        """A throw at a menu may take an option."""
        self._read: tuple[object, int, dict[str, int]] = (None, 0, {})
        self._lessons: dict[int | None, Stage] = {}
        self._rng = rng or SystemRandom()

    @property
    def prompt(self) -> Prompt | None:
        prompt = self.match.prompt if self.match else None
        if isinstance(prompt, Choose) and (on_throw := self.throw_for(None)):
            return prompt.model_copy(update={"on_throw": on_throw})
        if isinstance(prompt, Number) and prompt.card:
            read = self.values_read.get(prompt.card.field)
            if read is not None and prompt.low <= read <= prompt.high:
                return prompt.model_copy(update={"default": read})
        return prompt

    @property
    def awaited(self) -> Prompt | None:
        """The open prompt or, at a menu that a throw can answer, the roll that the throw begins."""
        prompt = self.prompt
        return prompt.on_throw.roll if isinstance(prompt, Choose) and prompt.on_throw else prompt

    @property
    def values_read(self) -> dict[str, int]:
        """What was read on the card that the open prompt asks about, and has yet to be accepted."""
        match = self.open_match
        if self._read[0] is not match or self._read[1] != match.prompt_id:
            library, card = self.store.library(match.game.owner_id), match.prompt and match.prompt.card
            numerals = library.looks.numerals(card.deck, card.name) if card else ()
            read = values_to_offer(library, match.game.deck(card.deck), card.name, numerals) if card else {}
            self._read = (match, match.prompt_id, read)
        return self._read[2]

    @property
    def tips(self) -> tuple[Tip, ...]:
        """Of a practice fight's lesson. They wait while a card is asked about."""
        match = self.match
        if not (match and match.game.lesson and match.prompt and not match.prompt.card):
            return ()
        return tips(match.game.lesson, self._lessons.get(self.match_id, "over"))

    @property
    def prompt_id(self) -> int:
        return self.match.prompt_id if self.match else 0

    @property
    def open_match(self) -> Match[Any]:
        if self.match is None:
            raise RefusalError("No game is open")
        return self.match

    @property
    def last_table(self) -> SavedGame | None:
        """The latest real game whose set-up can be repeated."""
        games = installed_titles()
        # The first move of each is its start.
        begun = (one for one in self.store.matches.saved() if one.moves > 1 and not one.practice)
        latest = next((one for one in begun if one.game in games), None)
        return latest if latest and load_game(latest.game).table_keys else None

    def start_same_table(self) -> None:
        """The game, players and options of last time, and its campaign's next part if it has one."""
        last = self.last_table
        if last is None:
            raise RefusalError("No game has been played yet")
        goes_on = last in self.store.matches.campaigns(last.game)
        self.start(last.game, continues=last.id if goes_on else None, like=last.id)

    def start_just_dice(self, game_id: str) -> None:
        """It goes on from last time, so its numbers are remembered, unless the house rules have changed."""
        dice_id = load_game(game_id + JUST_DICE).id
        if earlier := next((one for one in self.store.matches.saved() if one.game == dice_id), None):
            self.open(earlier.id)
        if not earlier or self.open_match.state.switches != sorted(self.store.library(game_id).switches()):
            self.start(dice_id)

    def start(
        self, game_id: str, *, continues: int | None = None, practice: bool = False, like: int | None = None
    ) -> None:
        """`continues` is the finished match whose campaign this one carries on, and `like` the one whose
        set-up it repeats."""
        game = load_game(game_id)
        earlier = next(
            (saved for saved in self.store.matches.campaigns(game_id) if saved.id == continues), None
        )
        if continues is not None and earlier is None:
            raise RefusalError("That campaign has already moved on")
        if practice:
            if game.practice is None:
                raise RefusalError(f"{game.title} has no practice game")
            game = replace(game, first_task=game.practice)

        def begin() -> Change:
            journal = self.store.matches.create(game_id, practice=practice, continues=continues)
            self.match = Match(
                game,
                journal,
                self._library(game, practice),
                switches=self.store.library(game.owner_id).switches(),
                campaign=earlier.ending.campaign if earlier and earlier.ending else None,
                release=rules_hash(load_game(game.owner_id)),
                like=None if like is None else self.store.matches.journal(like),
            )
            self.match_id = journal.match_id
            self._lessons[self.match_id] = "throw" if practice else "over"
            return Change(0, tuple(journal[at] for at in range(len(journal))))

        self._commit(begin)
        self.recall()

    def open(self, match_id: int) -> None:
        if match_id == self.match_id:
            return

        def switch() -> Change:
            self._load(match_id)
            self.store.matches.journal(match_id).bring_forward()
            return Change(len(self.open_match.journal), ())

        self._commit(switch)
        self.recall()

    def resume(self) -> None:
        """Open the game that was last played, unless its ending was put away. Its prompt keeps its id."""
        latest = next(iter(self.store.matches.saved()), None)
        if latest and not latest.put_away:
            self._load(latest.id)
            self._tell(Change(0, ()), [], [])
            self.recall()

    def put_away(self) -> None:
        """The open game is over, and the next start need not show its ending again."""
        # A full disk must not bar the way to the home menu, where space is freed.
        with suppress(StoreError):
            self.store.matches.put_away(self.match_id or 0)

    def delete(self, match_id: int) -> None:
        self.store.matches.delete(match_id)
        if match_id == self.match_id:
            self.close()

    def close(self) -> None:
        self.match = self.match_id = self.view = None

    def answer(
        self,
        prompt_id: int,
        value: JsonValue,
        source: Source,
        seen: Sequence[Sighting | None] = (),
        also: Mapping[str, int] | None = None,
        told: str = "",
    ) -> None:
        """`also` gives other fields of the card in question, and `told` joins the outcome."""
        self._commit(lambda: self.open_match.answer(prompt_id, value, source, seen, also), told=told)

    def throw_for(self, option: str | None) -> OnThrow | None:
        """What a throw would do with the cursor on this option, or on the preselected one."""
        try:
            return self.open_match.throw_for(option) if self.throws_choose else None
        except Exception:
            # A fault in a step that nobody has chosen yet must not stop the game.
            log.exception("Cannot look ahead to a roll")
            return None

    def take_throw(self, prompt_id: int, option: str | None = None) -> None:
        """Take the option that `throw_for` names, which opens its roll."""
        self._commit(lambda: self.open_match.take_throw(prompt_id, option))

    def roll_for_the_players(self, prompt_id: int) -> None:
        self.expect(prompt_id)
        prompt = self.prompt
        if not isinstance(prompt, Roll):
            raise RefusalError("No roll is asked for")
        self.answer(prompt_id, [self._rng.choice(prompt.die.faces) for _ in range(prompt.count)], "device")

    def adjust(self, dial: str, change: int, until: str | None = None) -> None:
        self._commit(lambda: self.open_match.adjust(dial, change, until), say_move=True)

    def amend(self, card: CardRef, value: CardValue) -> None:
        self._commit(lambda: self.open_match.amend(card, value), say_move=True)

    def recall(self) -> None:
        """Call after the library changed: a card in play may have too, or the open prompt be answered."""
        if self.match and self.match.lags_the_library:
            self._commit(self.match.follow_library, say_move=True)

    def interrupt(self, interruption: str) -> None:
        # To be asked after all is to take back what was assumed.
        assumed = self.open_match.assumed.get(interruption)
        rewrite = ("undo", self.open_match.journal[assumed].summary) if assumed else None
        self._commit(lambda: self.open_match.interrupt(interruption), rewrite=rewrite, say_undone=False)

    def undo(self) -> None:
        undone = self.open_match.undoable or ""
        self._commit(self.open_match.undo, rewrite=("undo", undone))
        self.recall()

    def correct(self, correction: Correction) -> None:
        self._commit(
            lambda: self.open_match.correct(correction),
            rewrite=("correction", correction.summary),
            outcome=correction.notices,
        )
        self.recall()

    def expect(self, prompt_id: int) -> None:
        """Refuses if play has moved on since the caller saw this prompt."""
        if prompt_id != self.prompt_id:
            raise StalePromptError("Play has moved on")

    def _load(self, match_id: int) -> None:
        saved = self.store.matches.get(match_id)
        if saved is None:
            raise RefusalError("There is no such saved game")
        game = load_game(saved.game)
        library = self._library(game, saved.practice)
        self.match = Match(
            game, self.store.matches.journal(match_id), library, release=rules_hash(load_game(game.owner_id))
        )
        self.match_id = match_id
        self.view = self._viewed()

    def _library(self, game: AnyGame, practice: bool) -> Library:
        """A practice has made-up cards of its own, but only the owner's library knows a die's faces."""
        if practice and not any(die.deck for die in game.symbol_dice):
            return MemoryLibrary()
        return self.store.library(game.owner_id)

    def _viewed(self) -> View:
        match = self.open_match
        try:
            return match.game.view(match.state)
        except Exception:
            # A fault in drawing the state must not stop the game.
            log.exception("Cannot describe the state")
            return View(headline=match.game.title)

    def _commit(
        self,
        make: Callable[[], Change],
        *,
        say_move: bool = False,
        rewrite: tuple[str, str] | None = None,
        told: str = "",
        say_undone: bool = True,
        outcome: Sequence[Notice] = (),
    ) -> None:
        before = self.match_id
        try:
            with self.store.database.transaction():
                change = make()
                assert self.match_id is not None
                self.view = self._viewed()
                self.store.matches.label(self.match_id, self.view.headline)
                events = [self.store.events.add(event) for event in announce(self.match_id, change, rewrite)]
        except RefusalError:
            raise
        except Exception:
            self.close()
            if before is not None:
                self._load(before)
            raise
        if stage := self._lessons.get(self.match_id):
            self._lessons[self.match_id] = stage_after(stage, change, rewrite[0] if rewrite else None)
        notices = [*change.notices, Notice(text=told)] if told else change.notices
        if rewrite and rewrite[0] == "undo":
            notices = [Notice(verdict="Undone", text=rewrite[1])] if say_undone else []
        elif rewrite:
            notices = [Notice(verdict="Corrected", text=rewrite[1]), *outcome]
        elif say_move:
            moves = [entry for entry in change.added if not isinstance(entry.move, Answer)]
            notices = [*(Notice(text=entry.summary) for entry in moves), *notices]
        self._tell(change, notices, events)

    def _tell(self, change: Change, notices: list[Notice], events: list[Event]) -> None:
        notices += self.open_match.carried_over
        self.open_match.carried_over = ()
        rewritten = change.added and change.removed and self.match_id
        saved = self.store.matches.get(rewritten) if rewritten else None
        for listener in self.listeners:
            listener(Happened(change, notices, events, pretended=bool(saved and saved.practice)))
