from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config import SerialSettings
from drivers.errors import DriverError
from drivers.serial_line import MAX_LINE_BYTES, BadLine, LineSplitter, PortLine
from tests.fakes.terminal import Terminal

PIECES = [b"a", "é".encode(), b"\xff", b"\n", b"\r\n", b"x" * (MAX_LINE_BYTES - 1)]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(b"".join), st.integers(1, 5000))
def test_lines_do_not_depend_on_how_the_bytes_arrive(data, step):
    data += b"\n"
    splitter = LineSplitter()
    piecemeal = [line for at in range(0, len(data), step) for line in splitter.feed(data[at : at + step])]
    assert piecemeal == list(LineSplitter().feed(data))


def test_the_limit_is_exact_and_an_endless_line_is_refused_once_at_once():
    splitter = LineSplitter()
    assert list(splitter.feed(b"x" * MAX_LINE_BYTES + b"\n")) == ["x" * MAX_LINE_BYTES]
    assert list(splitter.feed(b"x" * (MAX_LINE_BYTES + 1))) == [BadLine("the line is over 4096 bytes")]
    assert list(splitter.feed(b"x" * 100_000)) == []
    assert list(splitter.feed(b"tail\nnext\r")) == ["next"]


def test_a_port_that_does_not_open_says_why(tmp_path):
    terminal = Terminal(tmp_path / "port")
    settings = SerialSettings(port=str(terminal.port))
    with pytest.raises(DriverError, match="is not there"):
        PortLine(settings)
    terminal.plug_in()
    with closing(PortLine(settings)), pytest.raises(DriverError, match="is busy"):
        PortLine(settings)
    terminal.unplug()
    terminal.port.touch()
    with pytest.raises(DriverError, match="does not open"):
        PortLine(settings)
