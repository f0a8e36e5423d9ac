"""`mva mark`."""

import asyncio
import contextlib
import gc
import html
import importlib
import os
import sys
import tempfile
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from autograder.cli.options import chosen_assignments
from mvalib.errors import UserError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_LARGEST_REQUEST = 2_000_000


def _open_browser(address: str, folder: Path) -> None:
    """Go through a private file, since other users can read a browser's command line."""
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        page = folder / "marking.html"
        page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">')
        webbrowser.open(page.as_uri())


async def _serve(application: Any, ip: str, port: int, announce: Callable[[int], None]) -> None:
    from tornado.httpserver import HTTPServer
    from tornado.netutil import bind_sockets

    try:
        sockets = bind_sockets(port, ip)
    except OSError as error:
        raise UserError(
            f"Cannot listen on {ip}, port {port} ({error.strerror}): choose another --port or --ip."
        ) from None
    HTTPServer(application, max_body_size=_LARGEST_REQUEST).add_sockets(sockets)
    announce(sockets[0].getsockname()[1])
    # The order of answers needs this slow import, which can run while the marker types a name.
    await asyncio.to_thread(importlib.import_module, "sklearn.feature_extraction.text")
    gc.freeze()  # or each full collection walks the libraries, and a marker waits
    await asyncio.Event().wait()


@click.command("mark")
@click.argument("assignment", required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=8765, help="By default, 8765.")
@click.option("--ip", default=_LOOPBACK[0], help="Listen here. By default, on this machine alone.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--new-token", is_flag=True, help="Shut out everyone who has the earlier address.")
@click.option("--hub", is_flag=True, help="Run as a JupyterHub service, with the hub's accounts.")
def command(
    assignment: str | None, port: int, ip: str, no_browser: bool, new_token: bool, hub: bool
) -> None:
    """Open the page for marking written answers and settling reviews."""
    from autograder.gradebook.connection import open_gradebook
    from autograder.marking.access import course_token, hub_access
    from autograder.marking.server import application
    from autograder.marking.session import MarkingSession

    course, chosen = chosen_assignments(assignment)
    if not ip.strip():  # which Tornado takes for every address
        raise UserError("--ip is empty: give an address, or leave the option out.")
    token, prefix = "" if hub else course_token(course, new_token), "/"
    if hub:
        hub_access()
        service = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
        ip, port = service.hostname or ip, service.port or port
        prefix = os.environ["JUPYTERHUB_SERVICE_PREFIX"]

    with open_gradebook(course) as gradebook, tempfile.TemporaryDirectory() as private:

        def announce(port: int) -> None:
            host = f"[{ip}]" if ":" in ip else ip
            address = f"http://{host}:{port}{prefix}{'' if hub else f'#token={token}'}"
            click.echo(f"Mark at {address}\nEvery mark is saved at once. Ctrl+C stops the server.")
            if ip not in _LOOPBACK:
                click.echo("This connection is not encrypted: prefer an SSH tunnel.", err=True)
            if not (hub or no_browser):
                _open_browser(address, Path(private))

        sessions = {info.name: MarkingSession(course, gradebook, info) for info in chosen}
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_serve(application(gradebook, sessions, token, prefix), ip, port, announce))
