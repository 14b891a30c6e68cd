"""`tableside selfplay`."""

import json
import sys
from typing import Annotated

import typer


def selfplay(
    game: str,
    games: Annotated[int, typer.Option(min=1)] = 20,
    seed: int = 0,
    use_map: Annotated[bool, typer.Option("--map", help="Switch the map on.")] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Play whole games with a random bot, and report any fault."""
    from device.diagnostics.selfplay.games import play_games
    from engine.games import load_game

    rules = load_game(game)
    report = play_games(rules, games, seed, use_map=use_map)
    played = [name for name, step in rules.steps.by_name.items() if not step.__module__.endswith(".practice")]
    unreached = sorted(set(played) - set(report.steps))
    for error in report.errors[:3]:
        print(error, file=sys.stderr)
    if as_json:
        totals = {"games": games, "finished": report.finished, "prompts": report.prompts}
        print(
            json.dumps(
                totals | {"errors": len(report.errors), "endings": report.endings, "unreached": unreached}
            )
        )
    else:
        counts = f"{report.prompts} prompts, {len(report.errors)} errors"
        print(f"{report.finished} of {games} games finished, {counts}")
        print("Endings:", ", ".join(f"{title} {count}" for title, count in report.endings.most_common()))
        print("Steps never reached:", ", ".join(unreached) or "none")
    if report.errors:
        raise typer.Exit(1)
