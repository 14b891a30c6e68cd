"""Keeps one piece of hardware open: reports when it is absent, fails or hangs, and picks it up again."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from drivers.errors import DriverError

log = logging.getLogger(__name__)

# A call that never returns keeps its thread, so only so many are left behind.
MAX_HUNG_ATTEMPTS = 3

OnFault = Callable[[str, str | None], None]
"""Gets the part's name and its fault, or None once it works again. Called on a change, from any thread."""


class Closable(Protocol):
    def close(self) -> None: ...


Driver = TypeVar("Driver", bound=Closable)


@dataclass(frozen=True)
class Timing:
    retry_s: float = 2.0
    open_s: float = 30.0
    call_s: float = 8.0
    close_s: float = 10.0


DEFAULT_TIMING = Timing()


class Attempt:
    """One life of a driver, from open to close."""

    def __init__(self, timing: Timing) -> None:
        self.over = threading.Event()
        self.finished = threading.Event()
        self.closed = threading.Event()
        self._timing = timing
        self._lock = threading.Lock()
        self._driver: Closable | None = None
        self._call_due: float | None = None
        self._close_due: float | None = None

    @contextmanager
    def watched(self, limit_s: float | None = None) -> Iterator[None]:
        """Goes round each call into the driver. What a call returns after it was given up is dropped."""
        self._call_due = time.monotonic() + (limit_s or self._timing.call_s)
        try:
            yield
        finally:
            self._call_due = None
        if self.over.is_set():
            raise CancelledError

    @property
    def hung(self) -> bool:
        due = self._call_due
        return due is not None and time.monotonic() > due

    @property
    def stuck(self) -> bool:
        due = self._close_due
        return due is not None and time.monotonic() > due

    @property
    def lingering(self) -> bool:
        return not self.finished.is_set() or self._close_due is not None

    def own(self, driver: Closable) -> None:
        with self._lock:
            self._driver = driver

    def close(self) -> None:
        """Closes the driver once, from whichever thread comes first."""
        with self._lock:
            driver, self._driver = self._driver, None
            if driver is None:
                if self._close_due is None:
                    self.closed.set()
                return
            self._close_due = time.monotonic() + self._timing.close_s
        try:
            driver.close()
        except Exception:
            log.warning("Closing %s failed", type(driver).__name__, exc_info=True)
        finally:
            self._close_due = None
            self.closed.set()


class Part(ABC, Generic[Driver]):
    """No public method waits for the hardware, except `stop`, briefly."""

    name: ClassVar[str]

    def __init__(self, open: Callable[[], Driver], on_fault: OnFault, timing: Timing) -> None:
        self._open = open
        self._on_fault = on_fault
        self._timing = timing
        self._fault: str | None = None
        self._reporting = threading.RLock()
        self._stopping = threading.Event()
        self._reopening = threading.Event()
        self._attempts: list[Attempt] = []
        self._supervisor = threading.Thread(target=self._supervise, name=self.name, daemon=True)

    @abstractmethod
    def _serve(self, driver: Driver, attempt: Attempt) -> Iterator[str | None]:
        """Works the driver in short steps. After each it yields None, or a fault that needs no reopening."""

    def start(self) -> None:
        self._supervisor.start()

    def stop(self, timeout: float = 2.0) -> None:
        self._stopping.set()
        self.reopen()
        if self._supervisor.is_alive():
            self._supervisor.join(timeout)

    def reopen(self) -> None:
        """Closes the driver and opens it again, as after a change of settings."""
        self._reopening.set()
        for attempt in self._attempts:
            attempt.over.set()

    @property
    def fault(self) -> str | None:
        return self._fault

    @property
    def stuck(self) -> bool:
        """Whether the driver cannot be closed, so that only a new process can get it back."""
        return any(attempt.stuck for attempt in self._attempts)

    def _report(self, fault: str | None, cause: Exception | None = None) -> None:
        with self._reporting:
            if fault == self._fault or self._stopping.is_set():
                return
            self._fault = fault
            if fault:
                log.warning("%s: %s", self.name, fault, exc_info=cause)
            else:
                log.info("%s: working again", self.name)
            self._on_fault(self.name, fault)

    def _supervise(self) -> None:
        while True:
            self._reopening.clear()
            if self._stopping.is_set():
                return
            self._attempts = [attempt for attempt in self._attempts if attempt.lingering]
            if len(self._attempts) < MAX_HUNG_ATTEMPTS:
                self._watch(Attempt(self._timing))
            self._reopening.wait(self._timing.retry_s)

    def _watch(self, attempt: Attempt) -> None:
        self._attempts = [*self._attempts, attempt]
        if self._reopening.is_set():
            attempt.over.set()
        threading.Thread(target=self._work, args=(attempt,), name=f"{self.name} driver", daemon=True).start()
        while not attempt.finished.wait(min(0.25, self._timing.call_s / 4)):
            if attempt.hung or attempt.stuck:
                attempt.over.set()
                self._report(f"The {self.name} stopped answering. Check its wires.")
                # Closing often frees the hung call, but may hang too.
                threading.Thread(target=attempt.close, name=f"{self.name} closer", daemon=True).start()
                attempt.closed.wait(self._timing.close_s)
                return

    def _work(self, attempt: Attempt) -> None:
        try:
            with attempt.watched(self._timing.open_s):
                driver = self._open()
                attempt.own(driver)
            for fault in self._serve(driver, attempt):
                if attempt.over.is_set():
                    break
                self._report(fault)
        except Exception as error:  # noqa: BLE001 - whatever a driver does, the game goes on
            if attempt.over.is_set():
                pass
            elif isinstance(error, DriverError):
                self._report(str(error))
            else:
                self._report(f"The {self.name} failed ({type(error).__name__}). Trying again.", error)
        finally:
            attempt.close()
            attempt.finished.set()
