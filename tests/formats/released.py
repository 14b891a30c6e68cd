"""What `make_positions.py` recorded of each release."""

import json
import lzma
from functools import cache
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*/positions/*.json.xz"))

each_released_game = pytest.mark.parametrize(
    ("version", "game_id"),
    [(int(file.parents[1].name), file.name.removesuffix(".json.xz")) for file in FILES],
)


@cache
def recorded(version, game_id):
    file = Path(__file__).parent / str(version) / "positions" / f"{game_id}.json.xz"
    return json.loads(lzma.decompress(file.read_bytes()))


def migrations_file(game_id):
    return f"engine/games/{game_id.replace('-', '_')}/migrations.py"
