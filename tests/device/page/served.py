"""The daemon on its threads, with its page on a free port of this computer."""

import json
import threading
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import httpx

from config import Settings
from device.camera.observations import SeenDie, Thrown
from device.loop.daemon import Daemon
from device.page.server import LOOPBACK, listen, serving
from device.service.wiring import STAND_INS, wired
from device.simulator import SimulatedTable
from device.store.home import Home
from device.store.pairing import Pairing
from engine.testing import journal_at
from tests.device.drill import drill, install
from tests.fakes.waiting import PATIENCE_S
from vision.readings import DieReading


class Served:
    def __init__(self, root, monkeypatch, *, pairing=False, camera=False):
        self.home = Home(root)
        self.home.settings.write_text(f'setup_done = true\npage.host = "{LOOPBACK}"\n')
        self.table = SimulatedTable(realtime=True) if camera else None
        self.port = 0
        self.skipped_s = 0
        """Added to the clock by which codes expire."""
        self._monkeypatch = monkeypatch
        self._pairing = pairing
        for limit in ("device.page.camera.FRAME_WAIT_S", "device.page.server.STOPPING_S"):
            monkeypatch.setattr(limit, PATIENCE_S)
        self.start()

    def start(self):
        self._open = running = ExitStack()
        settings = Settings(setup_done=True, page={"host": LOOPBACK})
        self.daemon = daemon = running.enter_context(closing(Daemon(self.home, settings)))
        self.appliance, self.play = daemon.appliance, daemon.appliance.play
        if self._pairing:
            self.appliance.pairing = Pairing(self.home.pairings, lambda: self.skipped_s)
        if self.table:
            running.enter_context(wired(daemon, replace(STAND_INS, camera=lambda settings: self.table)))
        daemon.begin()
        loop = threading.Thread(target=daemon.run, daemon=True)
        loop.start()
        running.callback(loop.join)
        running.callback(daemon.stop)
        running.enter_context(serving(daemon, listen(LOOPBACK, self.port), self.table))
        self.port = self.appliance.page_port
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.http = running.enter_context(closing(self.client()))

    def close(self):
        self._open.close()

    def client(self):
        return httpx.Client(base_url=self.url, timeout=PATIENCE_S, trust_env=False, verify=False)

    def do(self, work):
        return self.daemon.call(work).result(PATIENCE_S)

    def post(self, path, **body):
        return self.http.post(path, json=body)

    def pair(self):
        return self.post("/api/pair", code=self.appliance.pairing.invite()).json()["token"]

    @property
    def prompt(self):
        return self.do(lambda: self.play.prompt)

    @property
    def prompt_id(self):
        return self.do(lambda: self.play.prompt_id)

    @property
    def state(self):
        return self.do(lambda: self.play.match.state.model_copy(deep=True))

    def answer(self, *values):
        for value in values:
            self.post("/api/answer", id=self.prompt_id, value=value).raise_for_status()

    def ask(self, *prompts, seeing=False, telling=()):
        """Opens a game of just these prompts. With `seeing`, the test speaks for the camera."""
        install(self._monkeypatch, drill(*prompts, telling=telling))
        self.appliance.has_camera |= seeing
        self.do(lambda: self.play.start("drill"))

    def see(self, *faces, unsure=()):
        dice = [
            SeenDie(
                DieReading("d20", face, 0.9, (0, 0, 9, 9), "red", "cocked" if face in unsure else None),
                "00",
                face,
            )
            for face in faces
        ]
        self.daemon.post(lambda: self.daemon.saw(self.appliance.watcher.watch, Thrown(tuple(dice))))
        self.do(lambda: None)

    def start_at(self, game, state):
        def begin():
            journal = self.appliance.store.matches.create(game)
            journal.rewrite(0, journal_at(state).entries)
            self.play.open(journal.match_id)

        self.do(begin)

    @contextmanager
    def stream(self, path, **headers):
        with self.http.stream("GET", path, headers=headers) as response:
            response.raise_for_status()
            yield _messages(response)


def _messages(response):
    """Name, id and data of each server-sent event."""
    fields = {}
    for line in response.iter_lines():
        if line:
            fields.update([line.split(": ", 1)])
            continue
        if fields.get("event", "alive") != "alive":
            yield fields["event"], fields.get("id"), json.loads(fields["data"])
        fields = {}
