"""The front panel: the running flow's widget, with the last outcome above it, or a message over it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from device.lesson import Tip
from device.panel.approval import Approval
from device.panel.draw import page_count
from device.panel.screens import BigScreen, ListScreen, OutcomeScreen, Screen, VerdictScreen
from device.panel.widgets import Flow, Widget
from engine.journal import Source
from engine.prompts import Notice

BEAT_S = 2.5
# A press meant to dismiss a message must not answer the prompt that appeared a blink before it.
GRACE_S = 0.3
# Pages stop turning when nobody is reading, so that the display can dim.
TURNING_S = 60.0
MOST_WAITING = 40
BEATS_BEFORE_TIPS, BEATS_A_TIP = 2, 3

Announce = Callable[[Notice], None]


def verdict_screen(notice: Notice, *, working: bool = True) -> VerdictScreen:
    lines = (notice.text, *notice.working) if working else (notice.text,)
    return VerdictScreen(" ".join(map(str, notice.roll)), notice.verdict, lines)


class Panel:
    def __init__(
        self,
        first_flow: Callable[[], Flow[None]],
        clock: Callable[[], float],
        tips: Callable[[], Sequence[Tip]] = tuple,
    ) -> None:
        self.widget: Widget | None = None
        self.turn = 0
        """Rises with each new widget."""
        self.pressed_from: Source = "buttons"
        """Who last worked the buttons, since a phone and the serial line can too."""
        self.outcome: tuple[Notice, ...] = ()
        """Of the last move. It takes no press and no time: it shares the screen until the next action."""
        self.approval: Approval | None = None
        self._with_working = False
        self._first_flow = first_flow
        self._flow: Flow[None] | None = None
        self._clock = clock
        self._tips = tips
        self._notices: deque[Notice] = deque(maxlen=MOST_WAITING)
        self._since = clock()
        self._deaf_until = 0.0

    @property
    def notice(self) -> Notice | None:
        """The device's own message, such as a fault, which holds the whole screen for a moment."""
        return self._notices[0] if self._notices else None

    @property
    def screen(self) -> Screen:
        if self.approval:
            return self.approval.screen()
        if self.notice:
            return verdict_screen(self.notice)
        assert self.widget
        if self.widget.at_prompt and (tip := self._tip):
            return VerdictScreen("", "", (tip.title.upper(), tip.on_device))
        screen = self.widget.screen()
        if not self.outcome or not isinstance(screen, ListScreen | BigScreen):
            return screen
        told = tuple(verdict_screen(notice, working=self._with_working) for notice in self.outcome)
        return OutcomeScreen(told, replace(screen, title="") if self._with_working else screen)

    @property
    def _tip(self) -> Tip | None:
        """A lesson's tips take turns with the prompt while the players wait. They take no press."""
        tips = self._tips() if self.beat >= BEATS_BEFORE_TIPS else ()
        into = self.beat % (BEATS_BEFORE_TIPS + BEATS_A_TIP * len(tips)) - BEATS_BEFORE_TIPS
        return tips[into // BEATS_A_TIP] if into >= 0 else None

    @property
    def beat(self) -> int:
        shown_s = self._clock() - self._since
        return int(shown_s / BEAT_S) if shown_s < TURNING_S else 0

    def has_been_read(self) -> bool:
        """Every page has had its turn, and the first once more, with no button pressed."""
        return not self.notice and self._clock() - self._since > BEAT_S * (page_count(self.screen) + 1)

    def restart(self) -> None:
        if self._flow:
            self._flow.close()
        self._flow, self.widget = self._first_flow(), None
        self.resume(None)

    def resume(self, result: object) -> None:
        assert self._flow
        before = self.widget.screen() if self.widget else None
        self.widget = None
        self.widget = self._flow.send(result)
        self.turn += 1
        if not self._notices and self.widget.screen() != before:
            self._since = self._clock()

    def announce(self, notice: Notice) -> None:
        if not self._notices:
            self._since = self._clock()
        self._notices.append(notice)

    def show_outcome(self, notices: Iterable[Notice]) -> None:
        self._notices.clear()
        self.outcome, self._with_working = tuple(one for one in notices if not one.quiet), False
        self._since = self._clock()

    def clear(self) -> None:
        self.show_outcome(())

    def press(self, button: str) -> None:
        if self.approval:
            self.approval = None if self.approval.press(button) else self.approval
        elif self._notices:
            self._notices.clear() if button == "back" else self._notices.popleft()
        elif button == "ok" and self._clock() < self._deaf_until:
            return
        elif self.widget:
            # Back opens the table menu, and the working stands above that.
            self._with_working = button == "back" and self.widget.at_prompt and not self._with_working
            self.outcome = self.outcome if self._with_working else ()
            if done := self.widget.press(button):
                self.resume(done.value)
        self._since = self._clock()

    def tick(self) -> None:
        if self.notice and self.beat and self.beat >= page_count(self.screen):
            self._notices.popleft()
            self._since = self._clock()
            self._deaf_until = self._since + GRACE_S
        self.poll()

    def poll(self) -> None:
        if self.widget and (done := self.widget.poll()):
            self.resume(done.value)
