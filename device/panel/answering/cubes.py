"""Cubes on the combat board: a running score, committed only by ok."""

from itertools import chain, combinations
from typing import TYPE_CHECKING

from device.camera.observations import BoardSeen, Unreadable, Watch
from device.loop.appliance import Appliance
from device.panel.answering import buttons
from device.panel.answering.reply import Reply
from device.panel.menus.board import learn_board
from device.panel.screens import BigScreen
from device.panel.widgets import Flow, Item, Menu, Showing, confirm, menu
from engine.prompts import Cubes

if TYPE_CHECKING:
    from vision.board import CubeReading


def flicks(appliance: Appliance, prompt: Cubes) -> Flow[Reply | None]:
    if (
        appliance.camera_works
        and not appliance.watcher.has_board
        and "board" not in appliance.teaching_declined
    ):
        items = [Item(False, "Not now: use buttons"), Item(True, "Learn it (1 min)")]
        wanted = yield Menu("Combat board", items, "The camera has not seen your board.", at_prompt=True)
        appliance.teaching_declined.add("board")
        if wanted:
            yield from learn_board(appliance)
    if appliance.camera_works and appliance.watcher.has_board:
        return (yield from _by_camera(appliance, prompt))
    entering = buttons.cubes(prompt, [], at_prompt=True)
    return None if (entered := (yield from entering)) is None else Reply(entered)


def _by_camera(appliance: Appliance, prompt: Cubes) -> Flow[Reply | None]:
    watch = Watch("board")
    latest: BoardSeen | Unreadable = Unreadable("Looking...")
    cubes: list[list[str]] = []
    while True:
        event = yield Showing(_running_score(appliance, prompt, cubes, latest), watch=watch, at_prompt=True)
        if event is None:
            return None
        if isinstance(event, BoardSeen | Unreadable):
            latest = event
            if isinstance(event, BoardSeen):
                cubes = [list(cube.zones) for cube in event.cubes]
            continue
        if event != "ok":
            if (entered := (yield from buttons.cubes(prompt, cubes))) is not None:
                return Reply(entered)
        elif not isinstance(latest, BoardSeen):
            continue
        elif reply := (yield from _commit(latest)):
            return reply
        # The board may have changed while nothing watched it.
        watch, latest = Watch("board"), Unreadable("Looking...")


def _running_score(
    appliance: Appliance, prompt: Cubes, cubes: list[list[str]], latest: BoardSeen | Unreadable
) -> BigScreen:
    score = appliance.play.open_match.preview(cubes)
    text = score.text if score and cubes else prompt.text
    appliance.running_score = score if isinstance(latest, BoardSeen) else None
    if isinstance(latest, Unreadable):
        footer = latest.why
    else:
        doubts = sum(not cube.sure for cube in latest.cubes)
        footer = f"{len(cubes)}/{prompt.most} cubes{f' {doubts}?' * bool(doubts)} ok: done"
    warning = "!!" if score and score.tone in ("warning", "bad") else ""
    return BigScreen(prompt.title, score.verdict if score else str(len(cubes)), warning, text, footer)


def _commit(seen: BoardSeen) -> Flow[Reply | None]:
    """The reading is frozen from here on, so hands are free to move the cubes."""
    if not seen.changed:
        standing = "These cubes were already there." if seen.cubes else "The board is empty."
        if not (yield from confirm("No flick seen", standing, "Score it so")):
            return None
    settled = []
    for number, cube in enumerate(seen.cubes, 1):
        zones: tuple[str, ...] | None = cube.zones
        if not cube.sure:
            items = [Item(zones, " + ".join(zones) or "No cube there") for zones in _possible_zones(cube)]
            zones = yield from menu("Too close to call", items, f"Cube {number} from the black end touches:")
        if zones is None:
            return None
        settled.append(list(zones))
    as_read = settled == [list(cube.zones) for cube in seen.cubes]
    return Reply([zones for zones in settled if zones], "camera" if as_read else "buttons")


def _possible_zones(cube: "CubeReading") -> list[tuple[str, ...]]:
    """The best guess first."""
    certain = [zone for zone in cube.zones if zone not in cube.doubtful and zone != "off"]
    doubtful = [zone for zone in cube.doubtful if zone != "off"]
    extras = chain.from_iterable(combinations(doubtful, size) for size in range(len(doubtful) + 1))
    on_board = [(*certain, *extra) for extra in extras if certain or extra]
    off = [("off",)] if "off" in cube.doubtful else []
    return list({frozenset(zones): zones for zones in [cube.zones, *on_board, *off, ()]}.values())
