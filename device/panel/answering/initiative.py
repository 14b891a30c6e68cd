"""An order read from coloured cubes, north first."""

from typing import TYPE_CHECKING

from device.camera.observations import CubesScattered, Unreadable, Watch
from device.panel.answering import buttons
from device.panel.answering.reply import Reply
from device.panel.screens import BigScreen
from device.panel.widgets import Flow, Showing
from engine.prompts import Option, Order

if TYPE_CHECKING:
    from vision.board import Initiative


def scatter(prompt: Order) -> Flow[Reply | None]:
    watch = Watch("initiative", colours=tuple(option.colour or "" for option in prompt.options))
    seen, footer = 0, "Up/down: enter order"
    while True:
        big = f"{seen} of {len(prompt.options)}" if seen else f"{len(prompt.options)} cubes"
        event = yield Showing(
            BigScreen(prompt.title, big, text=prompt.text, footer=footer), watch=watch, at_prompt=True
        )
        if event is None:
            return None
        if isinstance(event, Unreadable):
            footer = event.why
        elif not isinstance(event, CubesScattered):
            if entered := (yield from buttons.order(prompt.title, prompt.options, at_prompt=False)):
                return Reply(entered)
        elif (seen := len(event.initiative.cubes)) == len(prompt.options):
            if reply := (yield from _settle(prompt, event.initiative)):
                return reply
        elif seen > len(prompt.options):
            footer = "Take the others away"
        elif seen:
            footer = f"No {', '.join(event.initiative.missing)}"


def _settle(prompt: Order, initiative: "Initiative") -> Flow[Reply | None]:
    left = list(prompt.options)
    owners: dict[int, Option] = {}
    asked = False
    for place, cube in sorted(enumerate(initiative.cubes), key=lambda numbered: numbered[1].colour is None):
        fitting = [option for option in left if option.colour == cube.colour]
        if fitting:
            owners[place] = fitting[0]
        elif len(left) == 1 and cube.colour is None and left[0].colour == cube.guess:
            owners[place] = left[0]
        else:
            likely = sorted(left, key=lambda option: option.colour != cube.guess)
            chosen = yield from buttons.one_of("Whose cube?", likely, f"Number {place + 1} from the north")
            if chosen is None:
                return None
            owners[place], asked = next(option for option in left if option.id == chosen), True
        left.remove(owners[place])
    ids = [owners[place].id for place in sorted(owners)]
    for level in initiative.near_ties:
        tied = [owners[place] for place in level]
        untied = yield from buttons.order("Too close to call", tied, "Furthest north:", at_prompt=False)
        if untied is None:
            return None
        ids[level[0] : level[-1] + 1], asked = untied, True
    return Reply(ids, "buttons" if asked else "camera")
