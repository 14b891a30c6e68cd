"""The owner's settings file, laid over a hardware profile."""

import os
import re
import tempfile
import tomllib
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from difflib import get_close_matches
from importlib.resources import files
from itertools import accumulate
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from config.settings import FORMAT, PROFILES, Settings, folded
from config.toml import TooIntricateError, read_toml

MAX_BYTES = 64 * 1024
MAX_SALVAGED_PROBLEMS = 20
THIS_MACHINE = "127.0.0.1"

Table = dict[str, Any]


class SettingsError(Exception):
    """Names the file and the key or line, briefly enough for the OLED."""

    def __init__(self, path: Path, problem: str, *, key: str | None = None, line: int | None = None) -> None:
        place = key[:40] if key else f"line {line}" if line else None
        super().__init__(": ".join(part for part in (path.name, place, problem) if part))
        self.path = path
        self.key = key
        self.line = line


def load_settings(path: Path) -> Settings:
    """A missing file gives the defaults."""
    return _validate(path, _parse(path, _read(path)))


def salvage_settings(path: Path) -> tuple[Settings, SettingsError | None]:
    """The settings to run on, and the file's first problem. With one, they are the last that were good."""
    try:
        text = _read(path)
        settings = _validate(path, _parse(path, text))
    except SettingsError as problem:
        return _last_good_settings(path) or _cautious_settings(path), problem
    _keep_as_good(path, text)
    return settings, None


def last_good_copy(path: Path) -> Path:
    return path.with_name(f"{path.stem}.last-good{path.suffix}")


def _keep_as_good(path: Path, text: str) -> None:
    """A full disk must not stop the start, and leaves the copy before this one."""
    copy = last_good_copy(path)
    with suppress(OSError):
        if not text:
            copy.unlink(missing_ok=True)
        elif not copy.exists() or not os.access(copy, os.R_OK) or copy.read_bytes() != text.encode():
            _replace(copy, text)


def _last_good_settings(path: Path) -> Settings | None:
    try:
        return load_settings(copy) if (copy := last_good_copy(path)).stat().st_size else None
    except (SettingsError, OSError):
        return None


def _cautious_settings(path: Path) -> Settings:
    """With no good copy. Sound TOML loses only its wrong keys, so a typo does not cost the display.

    What is lost may have been what kept the page private, so it is served to this machine alone.
    """
    settings = Settings()
    with suppress(SettingsError):
        table = _parse(path, _read(path))
        for _ in range(MAX_SALVAGED_PROBLEMS):
            try:
                settings = _validate(path, table)
                break
            except SettingsError as error:
                _forget(table, error.key or "")
    return settings.model_copy(update={"page": settings.page.model_copy(update={"host": THIS_MACHINE})})


def update_settings(path: Path, changes: Mapping[str, Any]) -> Settings:
    """Saves changes such as {"camera.mains_hz": 60}; None restores a default.

    The owner's comments stay. A power cut leaves the old file or the new one, and a refused
    change leaves the old one.
    """
    import tomlkit

    text = _read(path)
    _parse(path, text)
    document = tomlkit.parse(text)
    if _spelling(document, "format") not in document:
        document["format"] = FORMAT
    for key, value in _flatten(changes):
        *sections, name = key.split(".")
        table: Any = document
        for section in sections:
            table = table.setdefault(_spelling(table, section), tomlkit.table())
            if not isinstance(table, MutableMapping):
                raise SettingsError(path, "should be a [section]", key=section)
        if value is None:
            table.pop(_spelling(table, name), None)
        else:
            table[_spelling(table, name)] = value
    text = tomlkit.dumps(document)
    settings = _validate(path, _parse(path, text))
    try:
        _replace(path, text)
    except OSError as error:
        raise SettingsError(path, f"not saved ({error.strerror})") from error
    _keep_as_good(path, text)
    return settings


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SettingsError(path, "save it as UTF-8 text", line=line) from error
    except OSError as error:
        raise SettingsError(path, f"cannot be read ({error.strerror})") from error
    if len(text) > MAX_BYTES:
        raise SettingsError(path, f"is over {MAX_BYTES // 1024} KB")
    if not text and last_good_copy(path).exists():
        # As an editor leaves it when the power or the disk's room runs out.
        raise SettingsError(path, "is empty; delete it to use the defaults")
    return text


def _parse(path: Path, text: str) -> Table:
    try:
        return _fold_keys(path, read_toml(text))
    except TooIntricateError as error:
        raise SettingsError(path, "is nested too deeply") from error
    except ValueError as error:
        lines = text.rstrip("\n").split("\n")
        found = re.search(r"at line (\d+)", str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        if opened := _left_open(lines[: line - 1], lines[line - 1]):
            raise SettingsError(path, "close its [ with a ]", line=opened) from error
        raise SettingsError(path, _syntax_problem(str(error), lines[line - 1]), line=line) from error


def _left_open(before: list[str], line: str) -> int | None:
    """The line of an unclosed list. The parser misses its end only where the next setting begins."""
    if not re.match(r"\s*\[?\s*[A-Za-z]", line):
        return None
    depths = list(accumulate((one.count("[") - one.count("]") for one in map(_bare, before)), initial=0))
    return max(at for at, depth in enumerate(depths, 1) if depth <= 0) if depths[-1] > 0 else None


def _bare(line: str) -> str:
    return re.sub(r"""".*?"|'.*?'|#.*""", "", line)


def _syntax_problem(complaint: str, line: str) -> str:
    if re.search("[“”‘’]", line):  # noqa: RUF001
        return 'use straight "quotes"'
    if "\N{NO-BREAK SPACE}" in line:
        return "retype its spaces"
    if "overwrite" in complaint or "twice" in complaint:
        return "is there twice"
    if re.search(r"=\s*\d+,\d", line):
        return "use a decimal point"
    if "Invalid value" in complaint:
        return 'write a number, true, false or "text"'
    return "write key = value, or [section]"


def _key(spelling: str) -> str:
    return re.sub("[- ]", "_", spelling.strip().lower())


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if _key(written) == key), key)


def _fold_keys(path: Path, table: Table, prefix: str = "") -> Table:
    result: Table = {}
    for written, value in table.items():
        key = _key(written)
        if key in result:
            raise SettingsError(path, "is there twice", key=prefix + key)
        result[key] = _fold_keys(path, value, f"{prefix}{key}.") if isinstance(value, dict) else value
    return result


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _forget(table: Table, key: str) -> None:
    section, _, name = key.partition(".")
    if key in table:
        del table[key]
    elif isinstance(table.get(section), dict):
        table[section].pop(name, None)


def _validate(path: Path, table: Table) -> Settings:
    written_format = table.get("format")
    if isinstance(written_format, int) and written_format > FORMAT:
        raise SettingsError(path, "is from a newer Tableside; upgrade", key="format")
    profile = folded(table.get("profile", "plain"))
    merged: Table = {}
    if profile in PROFILES:
        merged = tomllib.loads((files("config") / "profiles" / f"{profile}.toml").read_text("utf-8"))
    for key, value in table.items():
        merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    try:
        settings = Settings.model_validate(merged)
    except ValidationError as error:
        wrong = error.errors()[0]
        key = ".".join(str(part) for part in wrong["loc"][:2])
        raise SettingsError(path, _value_problem(key, wrong["type"], wrong["msg"]), key=key) from error
    _check_pins(path, settings, {key for key, _ in _flatten(table)})
    return settings


def _value_problem(key: str, kind: str, complaint: str) -> str:
    if kind == "extra_forbidden":
        defaults = Settings().model_dump()
        known = [*defaults, *(name for name, _ in _flatten(defaults))]
        misplaced = [name for name in known if name.rpartition(".")[2] == key.rpartition(".")[2]]
        likely = get_close_matches(key, misplaced, 1, 0) or get_close_matches(key, known, 1, 0.75)
        if not likely:
            return "unknown setting"
        if misplaced and "." not in likely[0]:
            return "move it above the first [section]"
        return f"unknown; try {likely[0]}"
    if kind == "model_type":
        return "should be a [section]"
    if key == "camera.size":
        return "should be like [1640, 1232]: even, 320 to 4608"
    if key == "camera.tray" and kind != "value_error":
        return "should be 3 to 32 [x, y] corners, each 0 to 1"
    if kind.startswith("bool"):
        return "should be true or false"
    if kind.startswith("string_type"):
        return 'should be in "quotes"'
    for wordy, plain in (
        ("Value error, |Input |String |valid |'|, unable to .*|, got .*", ""),
        ("greater than or equal to", "at least"),
        ("less than or equal to", "at most"),
        ("integer", "whole number"),
    ):
        complaint = re.sub(wordy, plain, complaint)
    return complaint


def _check_pins(path: Path, settings: Settings, written: set[str]) -> None:
    owners: dict[int, str] = {}
    for key, pin in settings.pins():
        if pin in owners:
            blamed, other = (key, owners[pin]) if key in written else (owners[pin], key)
            raise SettingsError(path, f"pin {pin} is taken by {other}", key=blamed)
        owners[pin] = key


def _replace(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
