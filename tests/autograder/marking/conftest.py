import asyncio
import queue
import threading
from contextlib import ExitStack, contextmanager

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from autograder.course.ordinary import graded_catalogue
from autograder.gradebook.connection import open_gradebook
from autograder.marking.server import application
from autograder.marking.session import MarkingSession
from tests.autograder.marking.serving import Marker


@contextmanager
def _in_a_thread(course, info):
    started = queue.Queue()

    async def serve():
        with open_gradebook(course) as gradebook:
            sessions = {info.name: MarkingSession(course, gradebook, info)}
            server, stop = HTTPServer(application(gradebook, sessions, "secret")), asyncio.Event()
            server.add_sockets(sockets := bind_sockets(0, "127.0.0.1"))
            started.put((sockets[0].getsockname()[1], asyncio.get_running_loop(), stop))
            await stop.wait()
            server.stop()

    (thread := threading.Thread(target=asyncio.run, args=[serve()], daemon=True)).start()
    port, loop, stop = started.get(timeout=60)
    yield f"http://127.0.0.1:{port}/#token=secret"
    loop.call_soon_threadsafe(stop.set)
    thread.join()


@pytest.fixture
def markers(course):
    """Start a server on `course`, and return two markers. A thread is quicker than the command."""
    with ExitStack() as stack:

        def start(assignment="lab1", course=course):
            info = graded_catalogue(course).assignment(assignment)
            address = stack.enter_context(_in_a_thread(course, info))
            return Marker(address, "one", assignment), Marker(address, "two", assignment)

        yield start
