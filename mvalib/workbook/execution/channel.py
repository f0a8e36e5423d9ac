"""Messages of plain data over a socket, with limits on their size and on the wait."""

import socket
import time
from collections.abc import Callable
from typing import Any

from mvalib.workbook.checks import serialization

MOST_QUEUED = 4


class Stopped(Exception):
    """The other process gave no usable reply. The message completes "your code ..."."""


class TimedOut(Stopped):
    """The other process gave no reply within this many `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__("did not finish in time")
        self.seconds = seconds


class Crashed(Stopped):
    """The other process ended."""

    def __init__(self) -> None:
        super().__init__("crashed Python")


class Channel:
    """One end of the connection between a client and its worker.

    `queued()` is how long the other process has waited for a processor, in seconds.

    That time is not held against it, up to `MOST_QUEUED` times the limit, so that a busy machine
    does not change a grade.
    """

    def __init__(self, connection: socket.socket, queued: Callable[[], float] = float) -> None:
        self._socket, self._queued = connection, queued
        self.allow(None)

    def allow(self, seconds: float | None) -> None:
        """Set the time that all the following sends and receives may take together."""
        self._seconds, self._started = seconds, time.monotonic()

    def took_over(self, seconds: float) -> bool:
        """Whether the other process has had more than this since `allow`."""
        elapsed = time.monotonic() - self._started
        return elapsed > seconds and elapsed - self._queued() > seconds

    def _time_left(self, seconds: float) -> float:
        left = self._started + seconds - time.monotonic()
        if left <= 0:
            left += min(self._queued(), MOST_QUEUED * seconds)
        if left <= 0:
            raise TimedOut(seconds)
        return left

    def _do(self, operation: Callable[[Any], Any], argument: Any) -> Any:
        while True:
            if self._seconds is not None:
                self._socket.settimeout(self._time_left(self._seconds))
            try:
                return operation(argument)
            except TimeoutError:
                continue
            except OSError:
                raise Crashed from None

    def send(self, value: Any) -> None:
        """Send one message. Raises Stopped."""
        data = serialization.encode(value)
        unsent = memoryview(len(data).to_bytes(8, "little") + data)
        while unsent:
            unsent = unsent[self._do(self._socket.send, unsent) :]

    def _read(self, count: int) -> bytes:
        parts = []
        while count:
            parts.append(self._do(self._socket.recv, min(count, 1 << 20)))
            if not parts[-1]:
                raise Crashed
            count -= len(parts[-1])
        return b"".join(parts)

    def receive(self, limit: int | None) -> Any:
        """The next message. Give a `limit`, in bytes, unless the sender is trusted."""
        size = int.from_bytes(self._read(8), "little")
        if limit is not None and size > limit:
            raise Stopped("returned far more data than expected")
        try:
            return serialization.decode(self._read(size), trusted=limit is None)
        except serialization.NotPlain:
            raise Stopped("returned something that is not plain data") from None
