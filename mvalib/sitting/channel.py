"""Messages of plain data over a socket, with limits on their size and on the wait."""

import socket
import time
from typing import Any

from mvalib.checking import wire


class Stopped(Exception):
    """The other process gave no usable reply. The message completes "your code ..."."""


class TimedOut(Stopped):
    pass


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self.allow(None)

    def allow(self, seconds: float | None) -> None:
        """Set the time that all the following sends and receives may take together."""
        self._seconds = seconds
        self._deadline = time.monotonic() + (seconds or 0)

    def _do(self, operation: Any, argument: Any) -> Any:
        try:
            if self._seconds is not None:
                if (left := self._deadline - time.monotonic()) <= 0:
                    raise TimeoutError
                self._socket.settimeout(left)
            return operation(argument)
        except TimeoutError:
            raise TimedOut(f"did not finish within {self._seconds:g} seconds") from None
        except OSError:
            raise Stopped("crashed Python") from None

    def send(self, value: Any) -> None:
        data = wire.encode(value)
        self._do(self._socket.sendall, len(data).to_bytes(8, "little") + data)

    def _read(self, count: int) -> bytes:
        parts = []
        while count:
            parts.append(self._do(self._socket.recv, min(count, 1 << 20)))
            if not parts[-1]:
                raise Stopped("crashed Python")
            count -= len(parts[-1])
        return b"".join(parts)

    def receive(self, limit: int | None) -> Any:
        """The next message. Give a `limit`, in bytes, unless the sender is trusted."""
        size = int.from_bytes(self._read(8), "little")
        if limit is not None and size > limit:
            raise Stopped("returned far more data than expected")
        try:
            return wire.decode(self._read(size), trusted=limit is None)
        except wire.NotPlain:
            raise Stopped("returned something that is not plain data") from None
