"""The one loop. Other threads only put work on its queue, or draw what it publishes."""

import gc
import logging
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from queue import Empty, Queue
from random import Random
from typing import TypeVar

from PIL import Image

from config import Settings, SettingsError
from device.camera.corrections import learn_from
from device.camera.observations import Observation, Thrown, Watch
from device.camera.tilt_advice import KNOCKED, tilt_in_words
from device.camera.watcher import CameraWatcher
from device.errors import TablesideError
from device.lesson import Tip
from device.loop.appliance import Appliance
from device.loop.panel_flow import PanelFlow
from device.loop.published import Published
from device.panel.answering.action_menu import ActionMenu
from device.panel.canvas import HEIGHT, WIDTH
from device.panel.draw import draw
from device.panel.panel import Panel
from device.panel.screens import Screen, VerdictScreen
from device.play import Happened, Play
from device.store import Store, StoreError
from device.store.home import Home
from drivers.buzzer import Cue
from drivers.errors import DriverError
from engine.defaults import is_thrown
from engine.errors import RefusalError
from engine.journal import Answer, Source
from engine.prompts import Notice
from vision.errors import VisionError

log = logging.getLogger(__name__)
T = TypeVar("T")

TICK_S = 0.1
STORE_RETRY_S = 2.0
UNDRAWABLE = VerdictScreen("", "", ("This screen cannot be drawn. Press undo, or use the table page.",))
EXPLAINED = (TablesideError, RefusalError, SettingsError, DriverError, VisionError)
"""Errors whose message is meant for the players."""
TONE_CUES: dict[str, Cue] = {"good": "success", "bad": "failure", "warning": "question", "plain": "tick"}


class Daemon:
    """`post`, `call`, `press`, `report_fault` and `stop` are for any thread. The rest is the loop's."""

    def __init__(
        self,
        home: Home,
        settings: Settings,
        *,
        clock: Callable[[], float] = time.monotonic,
        rng: Random | None = None,
    ) -> None:
        store = Store(home.store, empty_on_failure=True)
        watcher = CameraWatcher(
            home, settings.camera, lambda watch, observation: self.post(partial(self.saw, watch, observation))
        )
        self.appliance = Appliance(home, settings, Play(store, rng), watcher, clock)
        self.panel: Panel = Panel(lambda: PanelFlow(self.appliance, self.panel).run(), clock, self._tips)
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.on_image: list[Callable[[Image.Image], None]] = []
        self.on_cue: list[Callable[[Cue], None]] = []
        self.on_change: list[Callable[[list[Happened]], None]] = []
        """Called once the OLED has its picture, whenever anything may have changed."""
        # Before Python 3.13, a SimpleQueue's `get` can miss its timeout on a busy machine and wait for ever.
        self._queue: Queue[Callable[[], object]] = Queue()
        self._happened: list[Happened] = []
        self._on_the_way: Sequence[Notice] = ()
        self._drawn: tuple[Screen, int, bool] | None = None
        self._running = True
        self._store_due = 0.0
        self._modules_frozen = 0
        self.appliance.play.listeners.append(self._note)

    def begin(self, *, resume: bool = True) -> None:
        """Shows the first screen: the prompt at which play stopped, or the home menu."""
        if resume:
            self._guarded(self.appliance.play.resume)
        store = self.appliance.store
        if message := store.problem or store.set_aside_message:
            log.warning("%s", message)
            self._fault("store", message)
        self._guarded(self.panel.restart)
        self._publish(changed=True)

    def run(self, alive: Callable[[], None] = lambda: None) -> None:
        while self._running:
            self.turn(TICK_S)
            alive()

    def stop(self) -> None:
        """Takes no lock, as it is called from a signal's handler. The loop ends within a tick."""
        self._running = False

    def close(self) -> None:
        self.appliance.store.close()

    def post(self, work: Callable[[], object]) -> None:
        self._queue.put(work)

    def call(self, work: Callable[[], T]) -> Future[T]:
        """Runs `work` on the loop. The future has its result or its error, once any change is on the disk."""
        future = Future[T]()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self.from_elsewhere(work))
                except Exception as error:
                    future.set_exception(error)
                    if not isinstance(error, RefusalError | SettingsError | VisionError):
                        raise

        self.post(run)
        return future

    def press(self, button: str, source: Source = "buttons") -> None:
        self.post(partial(self.pressed, button, source))

    def report_fault(self, part: str, message: str | None) -> None:
        self.post(partial(self._fault, part, message))

    @property
    def published(self) -> Published:
        return Published.of(self.appliance, self.panel, self.image)

    def from_elsewhere(self, work: Callable[[], T]) -> T:
        """Runs work that did not come from the OLED's own flow, and brings the OLED up to date."""
        play = self.appliance.play
        match_id, prompt_id = play.match_id, play.prompt_id
        try:
            return work()
        finally:
            if play.match_id != match_id:
                self.appliance.at_home = False
                self.panel.restart()
            elif play.prompt_id != prompt_id and not self.appliance.in_menu:
                self.panel.restart()

    def turn(self, wait_s: float = 0) -> bool:
        """Does one piece of work, if any comes in time, and says whether it did."""
        try:
            work = self._queue.get(timeout=wait_s) if wait_s else self._queue.get_nowait()
        except Empty:
            work = None
        if work:
            self._guarded(work)
        elif wait_s:
            self._freeze_imports()
        if self.appliance.store.problem:
            self._retry_store()
        elif not work and self._library_changed():
            work = partial(self.from_elsewhere, self.appliance.play.recall)
            self._guarded(work)
        self._guarded(self.panel.tick)
        self._publish(changed=work is not None)
        return work is not None

    def _freeze_imports(self) -> None:
        """Collecting garbage among all that is imported takes tens of milliseconds, at any moment."""
        if len(sys.modules) != self._modules_frozen:
            self._modules_frozen = len(sys.modules)
            gc.collect()
            gc.freeze()

    def _library_changed(self) -> bool:
        try:
            return self.appliance.store.database.changed_elsewhere()
        except StoreError:
            # The next move says what is wrong. Saying it at every tick would hide the screen.
            return False

    def _retry_store(self) -> None:
        """Waiting for a full disk to be freed keeps the reason on the OLED, as exiting would not."""
        appliance = self.appliance
        if appliance.clock() < self._store_due:
            return
        self._store_due = appliance.clock() + STORE_RETRY_S
        store = Store(appliance.home.store, empty_on_failure=True)
        store.set_aside_message = store.set_aside_message or appliance.store.set_aside_message
        appliance.store.close()
        appliance.play.store = store
        if not store.problem:
            self._fault("store", None)
            self.begin()

    def _guarded(self, work: Callable[[], object]) -> None:
        """Whatever goes wrong, the players are told and the game stays where it was."""
        try:
            work()
        except Exception as error:
            if isinstance(error, EXPLAINED):
                log.warning("%s", error)
                text = str(error)
            else:
                log.exception("A move failed")
                text = f"That failed ({type(error).__name__}), and nothing changed. Try another way, or undo."
            self.panel.clear()
            self.panel.announce(Notice(text=text, tone="bad"))
            self._cue("fault")
        if self.panel.widget is None:
            try:
                self.panel.restart()
            except Exception:
                log.exception("The open prompt cannot be shown")
                self.appliance.at_home = True
                self.panel.restart()

    def pressed(self, button: str, source: Source = "buttons") -> None:
        self.panel.pressed_from = source
        widget = self.panel.widget
        if button != "undo" or self.panel.approval or (widget and widget.takes_undo):
            self.panel.press(button)
            return
        self.panel.clear()
        # A menu borrows the prompts' widgets to correct a number or edit a card.
        if (
            widget
            and (widget.at_prompt or self.appliance.reader.opened_by_throw)
            and not self.appliance.in_menu
        ):
            self.appliance.play.undo()
        self.appliance.reader.start_again()
        self.panel.restart()

    def saw(self, watch: Watch | None, observation: Observation) -> None:
        if isinstance(observation, Thrown) and observation.mount_news:
            self._mount_changed(knocked=observation.mount_news == "knocked")
        look = self.appliance.camera.look
        if look and look.watch is watch:
            look.seen, wanted = observation, True
        else:
            wanted = self.appliance.reader.see(watch, observation)
        reading = self.appliance.reader.reading
        if wanted and isinstance(observation, Thrown) and (reading or not self._happened):
            self._cue("question")
        if wanted and not self._happened and (reading.begun if reading else isinstance(observation, Thrown)):
            self.panel.clear()
        self.panel.poll()

    def _mount_changed(self, *, knocked: bool) -> None:
        camera = self.appliance.camera
        camera.knocked |= knocked
        tilt = camera.tilt
        trouble = KNOCKED if tilt is None else tilt_in_words(tilt) if tilt.too_steep else None
        self._fault("camera stand", trouble)

    def _fault(self, part: str, message: str | None) -> None:
        faults = self.appliance.faults
        if message:
            faults[part] = message
            self.panel.announce(Notice(text=message, tone="warning"))
            self._cue("fault")
        elif faults.pop(part, None):
            self.panel.announce(Notice(text=f"The {part}: working again"))
        at_prompt = self.panel.widget and self.panel.widget.at_prompt and not self.appliance.in_menu
        if part == "camera" and isinstance(self.panel.widget, ActionMenu):
            self.panel.widget.point()
        elif part == "camera" and at_prompt and is_thrown(self.appliance.play.prompt):
            self.panel.restart()

    def _note(self, happened: Happened) -> None:
        self._happened.append(happened)
        # What a throw at a menu brought about on the way to its roll is part of that roll's outcome.
        move = next((entry.move for entry in happened.change.added), None)
        source = move.source if isinstance(move, Answer) and not happened.change.removed else None
        self.panel.show_outcome([*(self._on_the_way if source else ()), *happened.notices])
        self._on_the_way = happened.notices if source == "throw" else ()
        if told := [notice for notice in happened.notices if not notice.quiet]:
            self._cue(TONE_CUES[next((notice for notice in told if notice.verdict), told[0]).tone])

    def _tips(self) -> Sequence[Tip]:
        reading = self.appliance.reader.reading
        return () if self.appliance.in_menu or (reading and reading.begun) else self.appliance.play.tips

    def _cue(self, cue: Cue) -> None:
        for listener in self.on_cue:
            listener(cue)

    def _publish(self, *, changed: bool) -> None:
        watching = self.appliance.camera.look or self.appliance.reader.reading
        self.appliance.watcher.watch = watching.watch if watching else None
        wanted = (self.panel.screen, self.panel.beat, bool(self.appliance.faults))
        if wanted != self._drawn:
            self._drawn = wanted
            try:
                image = draw(wanted[0], wanted[1], alert=wanted[2])
            except Exception:
                # Falling here would resume at the same screen, and fall again for ever.
                log.exception("A screen cannot be drawn")
                image = draw(UNDRAWABLE)
            if image != self.image:
                self.image, changed = image, True
                for show in self.on_image:
                    show(image)
        happened, self._happened = self._happened, []
        sequels = [partial(listener, happened) for listener in self.on_change if changed or happened]
        for sequel in (
            *sequels,
            *(
                partial(learn_from, one.change, self.appliance.watcher)
                for one in happened
                if not one.pretended
            ),
        ):
            try:
                sequel()
            except Exception:
                # The move stands, so the players must not be told that it failed.
                log.exception("A move was not passed on")
