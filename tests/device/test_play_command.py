import json

from typer.testing import CliRunner

from device.cli import app
from tests.device.drill import install
from tests.engine import duel

GAME = "dungeons-of-infinity"


def play(lines, *flags):
    result = CliRunner().invoke(app, ["play", GAME, *flags], input="\n".join([*lines, ""]))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_game_is_played_saved_and_resumed_in_the_terminal(monkeypatch):
    install(monkeypatch, duel.GAME)
    first = play(["Orc", "Strike", "twenty", "20", "/adjust 1 +2", "1"])
    assert "A d20 shows one of" in first
    assert "[20] MISS" in first
    assert "<= 14 (70%)" in play([])
    assert "Victory" in play(["/correct 3 1", "1"])
    assert "Which monster?" in play([], "--new")


def test_json_play_speaks_the_serial_protocol():
    lines = ['{"type":"answer","id":1,"value":"nonsense"}', "x" * 9000, '{"type":"press","button":"back"}']
    messages = [json.loads(line) for line in play(lines, "--json", "--practice").splitlines()]
    assert [message["type"] for message in messages[:2]] == ["hello", "prompt"]
    assert [message["type"] for message in messages[-2:]] == ["refused", "refused"]


def test_selfplay_prints_its_totals_as_json():
    result = CliRunner().invoke(app, ["selfplay", "axianquest", "--games", "2", "--json"])
    assert json.loads(result.stdout).items() >= {"games": 2, "finished": 2, "errors": 0}.items()
