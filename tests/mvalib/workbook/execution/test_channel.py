import socket
import threading

import pytest

from mvalib.workbook.execution.channel import Channel, TimedOut


def test_waiting_for_a_processor_is_not_held_against_an_answer():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        channel = Channel(ours, queued=lambda: 2.0)
        channel.allow(0.5)
        threading.Timer(0.7, Channel(theirs).send, ["late"]).start()
        assert channel.receive(100) == "late"
        with pytest.raises(TimedOut):
            channel.receive(100)
