"""What can be set. The wiring defaults are those of the plain profile; pins are BCM numbers."""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

FORMAT = 1

Profile = Literal["plain", "adafruit-bonnet", "waveshare-hat"]
PROFILES: tuple[str, ...] = get_args(Profile)


def folded(value: Any) -> Any:
    """A choice as it is compared: without case or padding, and a quoted number as a number."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return int(word) if word.isdecimal() and len(word) < 10 else word


def _refuse_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _source(value: Any) -> Any:
    if type(value) is int:
        return str(value)
    return "pi" if folded(value) == "pi" else value


def _enclosing(outline: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    edges = zip(outline, outline[1:] + outline[:1], strict=True)
    if abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2 < 0.01:
        raise ValueError("should go round the tray, corner by corner")
    return outline


Choice = BeforeValidator(folded)
Number = BeforeValidator(_refuse_switch)
Pin = Annotated[int, Field(ge=0, le=27), Number]
Fraction = Annotated[float, Field(ge=0, le=1), Number]
Pixels = Annotated[int, Field(ge=320, le=4608, multiple_of=2), Number]
Seconds = Annotated[float, Field(ge=0, le=86_400), Number]
Outline = Annotated[
    tuple[tuple[Fraction, Fraction], ...], Field(min_length=3, max_length=32), AfterValidator(_enclosing)
]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True)


class CameraSettings(Section):
    source: Annotated[str, Field(min_length=1), BeforeValidator(_source)] = "pi"
    """ "pi", a webcam's number or device, a video file or a folder of photos."""
    size: tuple[Pixels, Pixels] | None = None
    """None leaves it to the driver, which keeps the sensor's whole view."""
    fov_deg: Annotated[float, Field(ge=10, le=160), Number] = 62.2
    tray: Outline | None = None
    """Corners as (x, y) fractions of the frame. None is the whole frame."""
    mains_hz: Annotated[Literal[0, 50, 60], Choice] = 50
    lens_position: Annotated[float, Field(ge=0, le=32), Number] | None = None
    """In dioptres, or 0 to 1 for a webcam. None focuses once at start."""
    north: Annotated[Literal["top", "right", "bottom", "left"], Choice] = "top"


class DisplaySettings(Section):
    controller: Annotated[Literal["ssd1306", "sh1106"], Choice] = "ssd1306"
    bus: Annotated[Literal["i2c", "spi"], Choice] = "i2c"
    rotation: Annotated[Literal[0, 180], Choice] = 0
    i2c_port: Annotated[int, Field(ge=0, le=99), Number] = 1
    i2c_address: Annotated[int, Field(ge=0x03, le=0x77), Number] = 0x3C
    spi_device: Annotated[Literal[0, 1], Choice] = 0
    dc_pin: Pin = 24
    reset_pin: Pin = 25
    dim_after_s: Seconds = 120
    blank_after_s: Seconds = 600


class ButtonSettings(Section):
    up: Pin = 5
    down: Pin = 6
    ok: Pin = 13
    back: Pin = 19
    undo: Pin = 26


class BuzzerSettings(Section):
    enabled: bool = True
    pin: Pin = 12
    kind: Annotated[Literal["passive", "active"], Choice] = "passive"


class SerialSettings(Section):
    port: str = ""
    """Empty means no serial line."""
    baud: Annotated[int, Field(ge=1200, le=4_000_000), Number] = 115_200


class PageSettings(Section):
    enabled: bool = True
    host: Annotated[str, Field(min_length=1)] = "0.0.0.0"
    port: Annotated[int, Field(ge=1, le=65_535), Number] = 8080
    programs_need_ok: bool = False


def _network_name(name: str) -> str:
    if not 1 <= len(name.encode()) <= 32:
        raise ValueError("should be 1 to 32 bytes long")
    if not name.isprintable():
        raise ValueError("holds an invisible character; retype it")
    return name


def _passphrase(password: str) -> str:
    if password and not (password.isascii() and password.isprintable() and 8 <= len(password) <= 63):
        raise ValueError("should be 8 to 63 plain letters or digits")
    return password


class HotspotSettings(Section):
    name: Annotated[str, AfterValidator(_network_name)] = "Tableside"
    password: Annotated[str, AfterValidator(_passphrase)] = ""
    """Empty until the hotspot is first used."""


class PlaySettings(Section):
    throws_choose: bool = True
    """A throw at a menu takes the selected option, where that leads to a roll of those dice."""


class Settings(Section):
    format: Literal[1] = 1
    profile: Annotated[Profile, Choice] = "plain"
    setup_done: bool = False
    camera: CameraSettings = CameraSettings()
    display: DisplaySettings = DisplaySettings()
    buttons: ButtonSettings = ButtonSettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    serial: SerialSettings = SerialSettings()
    page: PageSettings = PageSettings()
    hotspot: HotspotSettings = HotspotSettings()
    play: PlaySettings = PlaySettings()

    def pins(self) -> list[tuple[str, int]]:
        """Every pin in use, with the key that claims it."""
        if self.display.bus == "spi":
            pins = [("display.bus", pin) for pin in (7, 8, 9, 10, 11)]
            pins += [("display.dc_pin", self.display.dc_pin), ("display.reset_pin", self.display.reset_pin)]
        else:
            pins = [("display.bus", pin) for pin in (2, 3) if self.display.i2c_port == 1]
        if self.serial.port in ("/dev/serial0", "/dev/ttyAMA0"):
            pins += [("serial.port", 14), ("serial.port", 15)]
        pins += [(f"buttons.{name}", pin) for name, pin in self.buttons]
        if self.buzzer.enabled:
            pins.append(("buzzer.pin", self.buzzer.pin))
        return pins
