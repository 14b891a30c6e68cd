"""Who may use the table page: a short code on the OLED buys a token, and only the token's hash is kept."""

import hashlib
import json
import logging
import secrets
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from device.errors import TablesideError
from device.store.disk import replacing

log = logging.getLogger(__name__)

FORMAT = 1
CODE_DIGITS = 6
CODE_LASTS_S = 300.0
MOST_PAIRED = 100
GUESSING_S = 60.0
WRONG_FROM_ONE, WRONG_FROM_ALL = 5, 20


class WrongCodeError(TablesideError):
    pass


class TooManyGuessesError(TablesideError):
    pass


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Pairing:
    """Safe to share between threads."""

    def __init__(self, path: Path, clock: Callable[[], float]) -> None:
        self._path = path
        self._clock = clock
        self._lock = threading.Lock()
        self._code = ""
        self._code_ends = float("-inf")
        self._wrong: deque[tuple[float, str]] = deque(maxlen=WRONG_FROM_ALL)
        self._unreadable = False
        self._hashes = self._load()

    def __len__(self) -> int:
        return len(self._hashes)

    def invite(self) -> str:
        """The code to show. It works until a while after the last call."""
        now = self._clock()
        if now >= self._code_ends:
            self._code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._code_ends = now + CODE_LASTS_S
        return self._code

    def pair(self, code: str, address: str) -> str:
        with self._lock:
            now = self._clock()
            lately = [who for when, who in self._wrong if now - when < GUESSING_S]
            if len(lately) >= WRONG_FROM_ALL or lately.count(address) >= WRONG_FROM_ONE:
                raise TooManyGuessesError("Too many wrong codes. Wait a minute, then try again.")
            typed = "".join(code.replace("-", " ").split())
            if now >= self._code_ends or not secrets.compare_digest(_hashed(typed), _hashed(self._code)):
                self._wrong.append((now, address))
                raise WrongCodeError('That is not the code. Choose "Join by phone" on the device to see it.')
            token = secrets.token_urlsafe(32)
            self._save((*self._hashes, _hashed(token))[-MOST_PAIRED:])
            return token

    def admits(self, token: str) -> bool:
        return _hashed(token) in self._hashes

    def unpair_everyone(self) -> None:
        with self._lock:
            # Even on a full disk, nobody stays in.
            self._hashes, self._code_ends = (), float("-inf")
            self._save(())

    def _load(self) -> tuple[str, ...]:
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError(f"it has format {stored['format']}")
            return tuple(map(str, stored["sha256"]))
        except FileNotFoundError:
            return ()
        except (OSError, ValueError, LookupError, TypeError) as error:
            log.warning("Everyone must pair again, since %s cannot be read: %s", self._path, error)
            self._unreadable = True
            return ()

    def _save(self, hashes: tuple[str, ...]) -> None:
        try:
            with replacing(self._path) as draft:
                draft.write_text(json.dumps({"format": FORMAT, "sha256": hashes}))
                if self._unreadable:
                    self._path.replace(self._path.with_suffix(".unreadable"))
                    self._unreadable = False
        except OSError as error:
            raise TablesideError(f"Cannot save the pairings: {error.strerror}. Check the disk.") from error
        self._hashes = hashes
