"""Names the rules that played a move, since only the same rules may replay it to correct a roll.

The source is scanned, not parsed: parsing a game would hold up a Pi's first screen for seconds.
"""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from engine.game import AnyGame

ENGINE = Path(__file__).parent
TABLES = (".csv", ".json", ".toml")
"""An added game may keep its numbers in such files."""
ENGINE_IMPORT = re.compile(r" engine\b([\w.]*)(?: import (\([^)]*\)|.*))?")
TEXT_OR_COMMENT = re.compile(
    r'"""(?s:.*?)"""|' + r"'''(?s:.*?)'''|" + r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*"""
)


def rules_hash(game: AnyGame) -> str:
    """Of the game's own package and the engine's modules that it uses, less comments and docstrings."""
    modules = {game.state_type.__module__, *(step.__module__ for step in game.steps.by_name.values())}
    return _hash_of(frozenset(map(_package_of, modules)))


@cache
def _hash_of(packages: frozenset[str]) -> str:
    places = [Path(sys.modules[package].__file__ or "") for package in packages]
    return hash_files((place.parent if place.stem == "__init__" else place for place in places), ENGINE)


def _package_of(module: str) -> str:
    depth = 3 if module.startswith("engine.") else 1
    package = ".".join(module.split(".")[:depth])
    return package if getattr(sys.modules.get(package), "__file__", None) else module


def hash_files(places: Iterable[Path], engine: Path) -> str:
    waiting = [engine / "runner.py"]
    for place in places:
        waiting += place.rglob("*") if place.is_dir() else [place]
    contents: dict[Path, bytes] = {}
    while waiting:
        if (file := waiting.pop()) in contents or not file.is_file():
            continue
        if file.suffix == ".py":
            code = code_in(file.read_text("utf-8", "replace"))
            contents[file] = code.encode()
            waiting += _imported(code, engine)
        elif file.suffix in TABLES:
            contents[file] = file.read_bytes()
    return hashlib.sha256(b"\0".join(sorted(contents.values()))).hexdigest()[:12]


def code_in(source: str) -> str:
    def kept(found: re.Match[str]) -> str:
        if not found[0].startswith('"""'):
            return "" if found[0].startswith("#") else found[0]
        before, _, indent = source[: found.start()].rpartition("\n")
        stands_alone = not indent.strip() and source[found.end() : found.end() + 1] in "\n"
        return "" if stands_alone and not before.endswith(tuple("([{,+\\")) else found[0]

    lines = TEXT_OR_COMMENT.sub(kept, source).splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip())


def _imported(code: str, engine: Path) -> Iterator[Path]:
    """Where the modules may be. An imported name may as well be a function's, which has no file."""
    for module, names in ENGINE_IMPORT.findall(code):
        place = engine.joinpath(*module.split("."))
        yield from (place.with_suffix(".py"), place / "__init__.py")
        yield from (place / f"{name}.py" for name in re.findall(r"\w+", names))
