"""An OLED panel behind smbus2 or spidev, which turns the bytes on the bus back into pixels.

panel = attach_panel(monkeypatch, settings.display, pins)  # pins only for SPI
LumaDisplay(settings.display, pins).show(image)
assert panel.image() == image
"""

import errno
import sys
import threading
from types import SimpleNamespace

import numpy as np
import smbus2
from PIL import Image

# How many argument bytes follow a command. The SH1106 lacks the addressing modes and charge pump.
SHARED_COMMANDS = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
ARGUMENTS = {
    "ssd1306": SHARED_COMMANDS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1},
    "sh1106": SHARED_COMMANDS | {0xAD: 1},
}


class Panel:
    def __init__(self, controller):
        self.controller = controller
        self.plugged = True
        self.open_buses = 0
        self.flowing = threading.Event()
        """Clear it to hang the bus."""
        self.flowing.set()
        self.hung = False
        self._lock = threading.RLock()
        self.lose_power()

    def lose_power(self):
        with self._lock:
            self.on = False
            self.contrast = 0x7F
            self._pump = self.controller == "sh1106"
            self._ram = np.full((8, 132 if self.controller == "sh1106" else 128), 0x55, np.uint8)
            self._streaming = self._columns_flipped = self._rows_flipped = False
            self._page = self._column = 0
            self._columns, self._pages = (0, 127), (0, 7)

    def unplug(self):
        self.plugged = False
        self.lose_power()

    def plug_in(self):
        self.plugged = True

    def image(self):
        """What someone sees on an upright panel."""
        with self._lock:
            ram = self._ram[:, 2:130] if self.controller == "sh1106" else self._ram
            pixels = np.unpackbits(ram[:, None, :], axis=1, bitorder="little").reshape(64, 128)
            pixels = pixels[:: 1 if self._rows_flipped else -1, :: 1 if self._columns_flipped else -1]
            return Image.fromarray(pixels * (255 if self.on and self._pump else 0)).convert("1")

    def receive(self, is_data, content):
        self.hung = not self.flowing.is_set()
        self.flowing.wait()
        with self._lock:
            if self.plugged:
                (self._write if is_data else self._obey)(list(content))

    def _obey(self, stream):
        while stream:
            code = stream.pop(0)
            arguments = [stream.pop(0) for _ in range(ARGUMENTS[self.controller].get(code, 0))]
            if code in (0xAE, 0xAF):
                self.on = code == 0xAF
            elif code == 0x81:
                self.contrast = arguments[0]
            elif code in (0xA0, 0xA1):
                self._columns_flipped = code == 0xA1
            elif code in (0xC0, 0xC8):
                self._rows_flipped = code == 0xC8
            elif code == 0x8D and arguments:
                self._pump = arguments == [0x14]
            elif code == 0x20 and arguments:
                self._streaming = arguments == [0]
            elif code == 0x21 and arguments:
                self._columns, self._column = arguments, arguments[0]
            elif code == 0x22 and arguments:
                self._pages, self._page = arguments, arguments[0]
            elif 0xB0 <= code <= 0xB7:
                self._page = code & 7
            elif code <= 0x0F:
                self._column = self._column & 0xF0 | code
            elif code <= 0x1F:
                self._column = self._column & 0x0F | (code & 0x0F) << 4

    def _write(self, data):
        for byte in data:
            self._ram[self._page, self._column % self._ram.shape[1]] = byte
            self._column += 1
            if self._streaming and self._column > self._columns[1]:
                self._column = self._columns[0]
                self._page = self._page + 1 if self._page < self._pages[1] else self._pages[0]


class I2cBus:
    def __init__(self, panel, settings, port):
        if port != settings.i2c_port:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", f"/dev/i2c-{port}")
        self._panel, self._address, self._closed = panel, settings.i2c_address, False
        panel.open_buses += 1

    def _transfer(self, address, control, content):
        if self._closed:
            raise OSError(errno.EBADF, "Bad file descriptor")
        if address != self._address or not self._panel.plugged:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        assert control in (0x00, 0x40)
        self._panel.receive(control == 0x40, content)

    def write_i2c_block_data(self, address, register, data):
        assert len(data) <= 32
        self._transfer(address, register, data)

    def i2c_rdwr(self, message):
        control, *content = message
        self._transfer(message.addr, control, content)

    def close(self):
        self._panel.open_buses -= not self._closed
        self._closed = True


class SpiBus:
    """Like the real bus, it cannot tell whether a panel listens."""

    def __init__(self, panel, settings, pins):
        self._panel, self._settings, self._pins = panel, settings, pins

    def open(self, port, device):
        if (port, device) != (0, self._settings.spi_device):
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        self._panel.open_buses += 1

    def writebytes(self, data):
        assert len(data) <= 4096
        if self._pins.pin(self._settings.reset_pin).state:
            self._panel.receive(bool(self._pins.pin(self._settings.dc_pin).state), data)

    def close(self):
        self._panel.open_buses -= 1


def attach_panel(monkeypatch, settings, pins=None):
    panel = Panel(settings.controller)
    if settings.bus == "i2c":
        monkeypatch.setattr(smbus2, "SMBus", lambda port: I2cBus(panel, settings, port))
    else:
        monkeypatch.setitem(
            sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: SpiBus(panel, settings, pins))
        )
    return panel
