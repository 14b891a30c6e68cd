"""Speaks the JSON-lines protocol for the daemon, over whatever carries the lines."""

from collections.abc import Callable
from functools import partial
from typing import Any

from device.loop.daemon import Daemon
from device.play import Happened
from device.serial import protocol
from device.store import StoreError
from engine.errors import RefusalError


class SerialLink:
    """`received`, `refused` and `connected` are for any thread."""

    def __init__(self, daemon: Daemon, send: Callable[[str], None]) -> None:
        self._daemon = daemon
        self._play = daemon.appliance.play
        self._send = send
        self._prompt_sent: int | None = None
        daemon.on_change.append(self._changed)

    def connected(self) -> None:
        self._daemon.post(self.greet)

    def received(self, line: str) -> None:
        if line.strip():
            self._daemon.post(partial(self._obey, line))

    def refused(self, reason: str) -> None:
        self._daemon.post(partial(self._say, protocol.refusal(reason)))

    def greet(self) -> None:
        self._say(protocol.hello())
        self._say_prompt()

    def _say(self, message: dict[str, Any]) -> None:
        self._send(protocol.encode(message))

    def _say_prompt(self) -> None:
        self._prompt_sent = self._play.prompt_id
        self._say(protocol.prompt_message(self._prompt_sent, self._play.prompt))

    def _changed(self, happened: list[Happened]) -> None:
        if self._prompt_sent is None:
            return
        for event in (event for one in happened for event in one.events):
            self._say(event)
        if self._play.prompt_id != self._prompt_sent:
            self._say_prompt()

    def _obey(self, line: str) -> None:
        try:
            command = protocol.parse(line)
            if isinstance(command, protocol.PressCommand):
                self._daemon.pressed(command.button, "serial")
            else:
                self._daemon.from_elsewhere(partial(self._carry_out, command))
        except RefusalError as error:
            self._say(protocol.refusal(str(error)))
        except Exception as error:
            self._say(
                protocol.refusal(
                    str(error) if isinstance(error, StoreError) else "That failed; nothing changed"
                )
            )
            raise

    def _carry_out(self, command: protocol.Command) -> None:
        match command:
            case protocol.Hello():
                self.greet()
            case protocol.AnswerCommand():
                self._play.answer(command.id, command.value, "serial")
            case protocol.RollCommand():
                self._play.roll_for_the_players(command.id)
            case protocol.UndoCommand():
                if command.id is not None:
                    self._play.expect(command.id)
                self._play.undo()
