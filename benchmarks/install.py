"""Installs the last commit as users do, from a wheel and from a git URL, and runs it away from the checkout.

python -m benchmarks.install PHOTO_OF_DICE
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parents[1]


def _output(*command: str | Path, folder: Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def _fetch(address: str) -> bytes:
    with build_opener(ProxyHandler({})).open(address, timeout=120) as response:
        return bytes(response.read())


def _served(tableside: Path, folder: Path) -> int:
    """How many of the page's files came. A missing one raises."""
    command: list[str | Path] = [tableside, "run", "--simulate", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            assert daemon.stdout
            address = daemon.stdout.readline().split()[-1]
            files = re.findall(r'(?:src|href)="([^"#:]+)"', _fetch(address).decode())
            for name in (*files, "api/state", "page/simulator/table.jpg"):
                assert _fetch(urljoin(address, name)), name
        finally:
            daemon.terminate()
    assert files and daemon.returncode == 0
    return 1 + len(files)


def _try(source: str, photo: Path, folder: Path) -> dict[str, object]:
    folder.mkdir()
    os.environ["TABLESIDE_HOME"] = str(folder / "home")
    _output(sys.executable, "-m", "venv", "venv", folder=folder)
    _output(folder / "venv/bin/pip", "install", "--quiet", source, folder=folder)
    tableside = folder / "venv/bin/tableside"
    dice = json.loads(_output(tableside, "read", "--json", photo, folder=folder))["dice"]
    assert any(die["value"] for die in dice), "no face was read"
    return {
        "dice": [f"{die['kind']} {die['value']}" for die in dice],
        "page_files": _served(tableside, folder),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", type=Path)
    photo = parser.parse_args().photo.resolve()
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as name:
        folder = Path(name)
        _output("git", "clone", "--quiet", CHECKOUT, "clone", folder=folder)
        _output(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "./clone", folder=folder)
        sources = {"wheel": str(next(folder.glob("*.whl"))), "git": f"git+{CHECKOUT.as_uri()}"}
        for kind, source in sources.items():
            print(json.dumps({"from": kind} | _try(source, photo, folder / kind)), flush=True)


if __name__ == "__main__":
    main()
