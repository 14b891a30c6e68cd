"""Stand-ins for the system's commands, on a PATH that holds nothing else."""

import shlex


class Commands:
    def __init__(self, monkeypatch, folder):
        self._folder = folder
        folder.mkdir()
        monkeypatch.setenv("PATH", str(folder))

    def add(self, name, script=""):
        log = shlex.quote(str(self._folder / f"{name}.log"))
        program = self._folder / name
        program.write_text(f"#!/bin/sh\nprintf '%s\\t' \"$@\" >>{log}\necho >>{log}\n{script}\n")
        program.chmod(0o755)

    def calls(self, name):
        return [line.split("\t")[:-1] for line in (self._folder / f"{name}.log").read_text().splitlines()]
