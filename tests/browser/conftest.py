import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from functools import partial

import pytest

from tests import default_source
from tests.browser.jupyterlab import JupyterLab
from tests.work import Work

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


@pytest.fixture(scope="session")
def new_work():
    """These tests are of the real course."""
    return partial(Work, source=default_source)


@pytest.fixture
def work(new_work):
    return new_work()


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("the browser tests need Chromium, and there is none on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        # The formgrader asks a public server for MathJax. Nothing here may leave the machine.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=[offline, "--no-proxy-server"]
        )


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1200, "height": 1000})
    context.set_default_timeout(120_000)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="session")
def jupyter(tmp_path_factory):
    """Run a command that starts JupyterLab. Yields the address, to be given `?token=test`."""

    @contextmanager
    def serve(*command, cwd):
        home = tmp_path_factory.mktemp("jupyter")
        news = home / "@jupyterlab/apputils-extension/notification.jupyterlab-settings"
        news.parent.mkdir(parents=True)
        news.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
        folders = ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_RUNTIME_DIR")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        options = [
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
            "--IdentityProvider.token=test",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
        ]
        environment = os.environ | dict.fromkeys(folders, str(home))
        with subprocess.Popen([*command, *options], cwd=cwd, env=environment) as server:
            try:
                while not list(home.glob("jpserver-*.json")):
                    assert server.poll() is None
                    time.sleep(0.1)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()

    return serve


@pytest.fixture(scope="module")
def started_lab(browser, jupyter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    with jupyter("mva", "start", cwd=folder) as address, browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(f"{address}/lab?token=test")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        yield JupyterLab(page, folder / "work")


@pytest.fixture
def lab(started_lab):
    """The JupyterLab that `mva start` opens, in a window 1,024 pixels wide."""
    started_lab.page.set_viewport_size({"width": 1024, "height": 900})
    yield started_lab
    started_lab.close()
