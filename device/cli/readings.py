"""How `read` and `watch` take a kind of die, and print what they read."""

from typing import TYPE_CHECKING

from device.errors import TablesideError
from device.store.home import Home

if TYPE_CHECKING:
    from vision.dice import DiceReader
    from vision.readings import DieReading
    from vision.teaching import TaughtDice


def die_as_json(die: "DieReading", scale: int = 1) -> dict[str, object]:
    return {
        "kind": die.kind,
        "value": die.value,
        "sure": die.sure,
        "confidence": round(die.confidence, 4),
        "box": [edge * scale for edge in die.box],
        "colour": die.colour,
        "doubt": die.doubt,
    }


def die_as_text(die: "DieReading") -> str:
    name = f"{die.colour} {die.kind}" if die.colour else die.kind
    value = "" if die.value is None else f" showing {die.value}"
    return f"{name}{value}" if die.sure else f"{name}{value}? ({die.doubt})"


def mounted_reader(fov: float | None) -> "DiceReader":
    """With the tilt that this data folder has learnt, and the lens that it was learnt for."""
    from device.camera.mount_file import load_mount
    from vision.dice import DiceReader, MountWatch

    mount = load_mount(Home.find().mount)
    return (
        DiceReader(mount.fov_deg if fov is None else fov, mount=MountWatch(mount))
        if mount
        else DiceReader(fov)
    )


def expected_kind(name: str | None, taught: "TaughtDice") -> str | None:
    from vision.dice import KINDS

    if name is None:
        return None
    if name.lower() in KINDS:
        return name.lower()
    if kind := taught.kind(name):
        return kind.name
    known = ", ".join(dict.fromkeys([*KINDS, *(kind.name for kind in taught.kinds())]))
    raise TablesideError(f"No die is called {name!r}. Expect one of {known}, or teach it first.")
