"""Runs the system's own commands."""

import os
import subprocess

from drivers.errors import DriverError


def run(*command: str, timeout_s: float) -> str:
    """Returns what the command printed. Errors leave out its arguments, which can hold a password."""
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout_s,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )
    except subprocess.TimeoutExpired:
        raise DriverError(f"{command[0]} did not answer. Try again.") from None
    except OSError as error:
        raise DriverError(f"{command[0]} is missing. On a Pi, run the installer again.") from error
    if result.returncode:
        complaint = result.stderr.strip().partition("\n")[0].removeprefix("Error: ").rstrip(".")
        raise DriverError(f"{complaint or command[0] + ' failed'}.")
    return result.stdout
