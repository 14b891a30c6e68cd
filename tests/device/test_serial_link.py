import json

import pytest

from device.serial.link import SerialLink
from engine.prompts import Choose, Cubes, Option
from tests.device.drill import begin, drill
from tests.engine import duel


class Peer:
    def __init__(self, rig):
        self.rig, self.lines = rig, []
        self.link = SerialLink(rig.daemon, self.lines.append)

    def say(self, message):
        self.lines.clear()
        self.link.received(message if isinstance(message, str) else json.dumps(message))
        self.rig.wait(0)
        return [json.loads(line) for line in self.lines]

    def answer(self, value):
        return self.say({"type": "answer", "id": self.rig.play.prompt_id, "value": value})


@pytest.fixture
def peer(make_rig, monkeypatch):
    joined = Peer(begin(make_rig(camera=False), monkeypatch, duel.GAME))
    joined.greeting = joined.say({"type": "hello"})
    return joined


def test_hello_gives_the_version_and_the_open_prompt(peer):
    hello, prompt = peer.greeting
    assert hello == {"type": "hello", "protocol": 1}
    assert (prompt["id"], prompt["prompt"]["type"]) == (peer.rig.play.prompt_id, "text")


def test_a_roll_goes_out_with_its_outcome_and_the_next_prompt(peer):
    peer.answer("Orc")
    assert peer.answer("strike")[-1]["prompt"]["odds"] == "3/5"
    roll, outcome, prompt = peer.answer([20])
    assert (roll["faces"], roll["source"], outcome["verdict"]) == ([20], "serial", "MISS")
    assert prompt["prompt"]["title"] == "Round 2"
    assert peer.rig.outcome[0].verdict == "MISS"


def test_presses_and_undo_come_in(peer):
    move, *_, prompt = peer.say({"type": "press", "button": "ok"})
    assert (move["source"], prompt["prompt"]["title"]) == ("serial", "Round 1")
    undo, prompt = peer.say({"type": "undo"})
    assert (undo["type"], prompt["prompt"]["title"]) == ("undo", "Which monster?")
    peer.rig.answer("Orc")
    assert peer.rig.play.match.journal[1].move.source == "buttons"


@pytest.mark.parametrize(
    "line",
    [
        "garbage",
        "[]",
        '{"type":"answer"}',
        '{"type":"answer","id":999,"value":"Orc"}',
        '{"type":"answer","id":true,"value":"Orc"}',
        '{"type":"answer","id":1,"value":"two\\nlines"}',
        '{"type":"roll","id":1}',
        '{"type":"press","button":"left"}',
        '{"type":"undo"}',
        "[" * 2000,
    ],
)
def test_a_bad_line_is_refused_and_changes_nothing(peer, line):
    before = peer.rig.play.prompt_id
    (reply,) = peer.say(line)
    assert (reply["type"], peer.rig.play.prompt_id) == ("refused", before)


def test_a_name_stays_text_on_one_ascii_line(peer):
    name = 'Ørc"},{"type":"undo'
    move, _ = peer.answer(name)
    assert name in move["summary"]
    assert all(line.isascii() and "\n" not in line for line in peer.lines)


def test_a_menu_names_the_roll_that_a_throw_would_be_and_is_answered_as_ever(make_rig, monkeypatch):
    options = (Option(id="wait", label="Wait"), Option(id="flick", label="Flick"))
    menu = Choose(key="act", title="Act", options=options, default="flick")
    cubes = Cubes(key="flick", title="Flick", zones=("red", "off"), most=4, weights={"red": 1})
    peer = Peer(begin(make_rig(camera=False), monkeypatch, drill(menu, cubes, menu)))
    on_throw = peer.say({"type": "hello"})[-1]["prompt"]["on_throw"]
    assert on_throw == {"option": "flick", "roll": peer.answer("flick")[-1]["prompt"]}
    assert "weights" not in on_throw["roll"]
    assert "on_throw" not in peer.answer([["red"]])[-1]["prompt"]
