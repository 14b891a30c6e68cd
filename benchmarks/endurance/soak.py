"""Plays on and on through the threaded daemon, with camera frames, the page and ten clients, and watches
the process's memory. Then it times answers with and without the clients.

python -m benchmarks.endurance.soak [--prompts 20000] [--throw-every 250] [--card-every 400] [--timed 200]
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.endurance import player
from benchmarks.endurance.latency import spread
from benchmarks.endurance.remote_table import RemoteTable, remote_table
from config import Settings
from device.camera.watcher import STANDARD_KINDS
from device.diagnostics.selfplay.bot import random_answer
from device.loop.daemon import Daemon
from device.page.server import LOOPBACK, listen, serving
from device.service.allocator import return_large_blocks
from device.service.wiring import STAND_INS, wired
from device.store import Store
from device.store.home import Home
from engine.prompts import Cubes, Roll, Text
from vision.board import learn_board
from vision.cards import look_of, quads
from vision.render.cards import draw_card, made_up_card

MOST_MB = 250
MOST_GROWTH_MB = 5
QUEUED = 10
LEAVING = 0.002
THINKING_S = 0.1
ROUNDS = 4
SHOWN = 1000
CARD_PATIENCE_S = 60


def _megabytes(field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return round(int(found[1]) * 1024 / 1e6, 1)


@contextmanager
def _appliance(home: Home, table: RemoteTable) -> Iterator[Daemon]:
    settings = Settings.model_validate({"setup_done": True, "camera": {"fov_deg": table.ask("fov_deg")}})
    showing = get_context("spawn").Process(target=_show_cards, args=(home,))
    showing.start()
    showing.join()
    with ExitStack() as running:
        daemon = running.enter_context(closing(Daemon(home, settings)))
        daemon.appliance.watcher.use_board(
            learn_board(*map(table.ask, ("empty_board", "board_corners", "board_size_mm", "fov_deg")))
        )
        daemon.begin()
        running.enter_context(wired(daemon, replace(STAND_INS, camera=lambda settings: table)))
        running.enter_context(serving(daemon, listen(LOOPBACK, 0)))
        loop = threading.Thread(target=daemon.run)
        loop.start()
        running.callback(loop.join)
        running.callback(daemon.stop)
        yield daemon


@contextmanager
def _phones(daemon: Daemon, tally: Counter[str]) -> Iterator[None]:
    command = [sys.executable, "-m", "benchmarks.endurance.phones", str(daemon.appliance.page_port)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as phones:
        assert phones.stdout
        phones.stdout.readline()
        yield
        tally["messages_to_the_slowest_reader"] += min(json.loads(phones.communicate()[0]))


def _throw(daemon: Daemon, table: RemoteTable, tally: Counter[str]) -> bool:
    """Says whether the open prompt was one for the camera."""
    play = daemon.appliance.play
    prompt_id, prompt = daemon.call(lambda: (play.prompt_id, play.prompt)).result()
    if isinstance(prompt, Roll) and prompt.die.kind in STANDARD_KINDS and prompt.count <= 6:
        table.ask("throw", prompt.die.kind, prompt.count)
    elif isinstance(prompt, Cubes):
        table.ask("clear")
        table.ask("flick")
    else:
        return False
    while table.ask("busy") and daemon.appliance.camera.works:
        time.sleep(0.05)
    tally["throws" if isinstance(prompt, Roll) else "flicks"] += 1
    tally["throws_taken_unasked"] += daemon.call(lambda: play.prompt_id != prompt_id).result()
    return True


def _lay_a_card(daemon: Daemon, table: RemoteTable, tally: Counter[str], rng: Random) -> bool:
    """Every other one is new. Says whether the open prompt asked for a card."""
    play, reader = daemon.appliance.play, daemon.appliance.reader
    prompt_id, prompt = daemon.call(lambda: (play.prompt_id, play.prompt)).result()
    if not (isinstance(prompt, Text) and prompt.deck):
        return False
    new = tally["cards"] % 2
    table.ask("lay_cards", [made_up_card(SHOWN + tally["cards"] % 50 if new else rng.randrange(SHOWN))])

    def noticed() -> bool:
        if reader.reading and reader.reading.doubt:
            reader.settle(0, "buttons")
            return True
        return play.prompt_id != prompt_id or bool(reader.reading and reader.reading.status)

    deadline = time.monotonic() + CARD_PATIENCE_S
    while not (seen := daemon.call(noticed).result()) and time.monotonic() < deadline:
        time.sleep(0.1)
    tally.update(cards=1, cards_noticed=seen)
    return True


def _show_cards(home: Home) -> None:
    """In a process of its own, so that the drawing is no part of the appliance's memory."""
    with closing(Store(home.store)) as store, store.database.transaction():
        for card in map(made_up_card, range(SHOWN)):
            look = look_of(scan := draw_card(card), quads.frame(*scan.shape[1::-1]))
            store.library("dungeons-of-infinity").looks.add("enemies", card.title, look)


def _soak(
    daemon: Daemon, table: RemoteTable, options: argparse.Namespace, tally: Counter[str]
) -> list[float]:
    rng, due, card_due, memory = Random(0), 0, 0, []

    def move() -> None:
        player.next_move(daemon.appliance.play, rng, leaving=LEAVING)

    for number in range(0, options.prompts, QUEUED):
        if number >= due and _throw(daemon, table, tally):
            due += options.throw_every
        if number >= card_due and _lay_a_card(daemon, table, tally, rng):
            card_due += options.card_every
        for made in [daemon.call(move) for _ in range(QUEUED)]:
            made.result()
        tally["prompts"] += QUEUED
        memory.append(_megabytes("VmRSS"))
        if number % 1000 == 0:
            print(f"{number} prompts: {memory[-1]} MB, at most {_megabytes('VmHWM')}", file=sys.stderr)
    tally["frames"] = table.frames
    return memory


def _time_answers(daemon: Daemon, count: int, seed: int) -> Iterator[tuple[float, float]]:
    """From an answer's arrival until the display's thread has the picture: the loop's processor time, and
    the time on the clock."""
    play, rng, drawn = daemon.appliance.play, Random(seed), list[tuple[float, float]]()

    def note(image: object) -> None:
        drawn.append((time.thread_time(), time.perf_counter()))

    daemon.call(lambda: daemon.on_image.append(note)).result()
    daemon.call(lambda: player.start(play, "temple-of-horrors", use_map=False)).result()
    for _ in range(count):
        prompt_id, prompt = daemon.call(lambda: (play.prompt_id, play.prompt)).result()
        if prompt is None:
            break
        value = random_answer(prompt, rng)
        time.sleep(THINKING_S)

        def answer() -> float:
            drawn.clear()
            began = time.thread_time()
            play.answer(prompt_id, value, "buttons")  # noqa: B023
            return began

        arrived = time.perf_counter()
        began = daemon.call(answer).result()
        daemon.call(lambda: None).result()
        if drawn:
            yield (drawn[0][0] - began) * 1000, (drawn[0][1] - arrived) * 1000
    daemon.call(lambda: daemon.on_image.remove(note)).result()


def _compare(daemon: Daemon, timed: int) -> Iterator[dict[str, object]]:
    times: dict[int, list[tuple[float, float]]] = {0: [], 10: []}
    for seed in range(ROUNDS):
        times[0] += _time_answers(daemon, timed // ROUNDS, seed)
        with _phones(daemon, Counter()):
            times[10] += _time_answers(daemon, timed // ROUNDS, seed)
    for clients, pairs in times.items():
        processor, clock = zip(*pairs, strict=True)
        yield {"clients": clients, "cpu_ms": spread(processor), "wall_ms": spread(clock)}


def _summary(memory: list[float]) -> dict[str, float]:
    """The first half is for everything to be loaded and every bounded cache to fill."""
    size = len(memory) // 4
    third, last = (statistics.median(part) for part in (memory[-2 * size : -size], memory[-size:]))
    return {"peak_mb": _megabytes("VmHWM"), "last_quarter_mb": last, "growth_mb": round(last - third, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prompts", type=int, default=20_000)
    parser.add_argument("--throw-every", type=int, default=250)
    parser.add_argument("--card-every", type=int, default=400)
    parser.add_argument("--timed", type=int, default=200)
    options = parser.parse_args()
    return_large_blocks()
    tally, failed = Counter[str](), False
    with (
        TemporaryDirectory() as folder,
        remote_table() as table,
        _appliance(Home(Path(folder)), table) as daemon,
    ):
        if options.prompts:
            with _phones(daemon, tally):
                memory = _summary(_soak(daemon, table, options, tally))
            faults = list(daemon.appliance.faults.values())
            print(json.dumps({**tally, **memory, "faults": faults}), flush=True)
            failed = bool(faults) or memory["peak_mb"] > MOST_MB or memory["growth_mb"] > MOST_GROWTH_MB
        for line in _compare(daemon, options.timed) if options.timed else ():
            print(json.dumps(line))
    sys.exit(failed)


if __name__ == "__main__":
    main()
