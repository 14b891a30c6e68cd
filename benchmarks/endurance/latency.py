"""Times answers, undo, resume and start-up, on the processor and on the clock.

python -m benchmarks.endurance.latency [--answers 500] [--store-mb 300] [--only answers|length|start]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.endurance import player
from device.diagnostics.selfplay.bot import random_answer
from device.loop.daemon import TICK_S, Daemon
from device.store.home import Home
from engine.games import TITLES
from tests.fakes.process import Process
from tests.fakes.waiting import until

SHORT_GAME = 300
REPEATS = 60
STARTS = 5

Line = dict[str, Any]


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds of the processor, and on the clock, which includes the disk's sync."""
    processor, clock = time.thread_time(), time.perf_counter()
    work()
    return (time.thread_time() - processor) * 1000, (time.perf_counter() - clock) * 1000


def _answering(daemon: Daemon, rng: Random) -> Callable[[], None]:
    play = daemon.appliance.play
    assert play.prompt
    value = random_answer(play.prompt, rng)
    return partial(player.carry_out, daemon, lambda: play.answer(play.prompt_id, value, "buttons"))


def _play(daemon: Daemon, game: str, answers: int, *, use_map: bool) -> list[tuple[float, float]]:
    """Leaves a game open."""
    play, rng = daemon.appliance.play, Random(0)
    times: list[tuple[float, float]] = []
    while len(times) < answers or play.prompt is None:
        if play.prompt is None:
            player.carry_out(daemon, lambda: player.start(play, game, use_map=use_map))
            # The players take a moment to read the first prompt.
            daemon.turn(TICK_S)
        times.append(_timed(_answering(daemon, rng)))
    return times


def answers(folder: Path, options: argparse.Namespace) -> Iterator[Line]:
    for game in TITLES:
        for use_map in (False, True):
            with closing(player.switched_on(Home(folder / f"{game}-{use_map}"))) as daemon:
                processor, clock = zip(*_play(daemon, game, options.answers, use_map=use_map), strict=True)
            yield {"game": game, "map": use_map, "cpu_ms": spread(processor), "wall_ms": spread(clock)}


def spread(times: Sequence[float]) -> dict[str, float]:
    ranked = sorted(times)
    figures = {
        "median": statistics.median(ranked),
        "p99": ranked[len(ranked) * 99 // 100],
        "worst": ranked[-1],
    }
    return {name: round(figure, 1) for name, figure in figures.items()}


def _lengthen(daemon: Daemon, moves: int) -> None:
    """Repeats the game's history ahead of itself, so that only its length differs."""
    journal = daemon.appliance.play.open_match.journal
    entries = [journal[at] for at in range(len(journal))]
    journal.rewrite(0, [entries[at % len(entries)] for at in range(moves - len(entries))] + entries)


def length(folder: Path, options: argparse.Namespace) -> Iterator[Line]:
    for game in TITLES:
        with ExitStack() as opened:
            daemons = []
            for moves in (SHORT_GAME, 10 * SHORT_GAME):
                home = Home(folder / f"{game}-{moves}")
                daemons.append(daemon := opened.enter_context(closing(player.switched_on(home))))
                _play(daemon, game, SHORT_GAME // 2, use_map=True)
                _lengthen(daemon, moves)
            times: dict[str, tuple[list[float], ...]] = {
                name: ([], []) for name in ("answer", "undo", "resume")
            }
            for repeat in range(REPEATS):
                for which, daemon in enumerate(daemons):
                    for name, work in (
                        ("answer", _answering(daemon, Random(repeat))),
                        ("undo", partial(player.carry_out, daemon, daemon.appliance.play.undo)),
                        ("resume", daemon.begin),
                    ):
                        times[name][which].append(_timed(work)[0])
        medians = {name: [statistics.median(one) for one in both] for name, both in times.items()}
        yield {"game": game} | {
            name: {"cpu_ms": round(short, 1), "ten_times_as_long": round(long / short, 2)}
            for name, (short, long) in medians.items()
        }


def _fill(daemon: Daemon, megabytes: int) -> None:
    """With copies of the open game."""
    database, match_id = daemon.appliance.store.database, daemon.appliance.play.match_id
    while database.scalar("PRAGMA page_count") * database.scalar("PRAGMA page_size") < megabytes * 1e6:
        with database.transaction():
            copy = database.scalar(
                "INSERT INTO matches (game, started, practice, length, headline)"
                " SELECT game, started, practice, length, headline FROM matches WHERE id = ? RETURNING id",
                match_id,
            )
            database.run(
                "INSERT INTO entries SELECT ?, position, entry FROM entries WHERE match = ?", copy, match_id
            )


def _first_screen(home: Home) -> tuple[float, float]:
    with closing(Process(home.root, "--port", "0")) as process:
        times: tuple[float, float] = until(lambda: process.first_screen, 120)
        return times


def start(folder: Path, options: argparse.Namespace) -> Iterator[Line]:
    """Until the first picture is on the panel. Each start follows a kill, and resumes a game with its map."""
    home = Home(folder)
    home.settings.write_text('setup_done = true\npage.host = "127.0.0.1"\n')
    with closing(player.switched_on(home)) as daemon:
        _play(daemon, next(iter(TITLES)), SHORT_GAME, use_map=True)
    for megabytes in (0, options.store_mb):
        with closing(player.switched_on(home)) as daemon:
            _fill(daemon, megabytes)
        clock, processor = zip(*(_first_screen(home) for _ in range(STARTS)), strict=True)
        yield {
            "store_mb": round(home.store.stat().st_size / 1e6, 1),
            "cpu_s": round(statistics.median(processor), 2),
            "wall_s": round(statistics.median(clock), 2),
        }


def main() -> None:
    parts = {part.__name__: part for part in (answers, length, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=500)
    parser.add_argument("--store-mb", type=int, default=300)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for name in [options.only] if options.only else parts:
        with TemporaryDirectory() as folder:
            for line in parts[name](Path(folder), options):
                print(json.dumps(line), flush=True)


if __name__ == "__main__":
    main()
