"""Run `mva mark`, and ask it what the marking page would."""

import json
import subprocess
import sys
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def marking_server(root, *options, port=0):
    """Yield the address that `mva mark` prints. It is killed at the end, as by a power cut."""
    command = [sys.executable, "-m", "autograder", "mark", "--no-browser", f"--port={port}"]
    with subprocess.Popen([*command, *options], cwd=root, stdout=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().decode().split()[-1]
        finally:
            server.kill()


class Marker:
    """One marker's page. It remembers the `view` that it last got."""

    def __init__(self, address, name, assignment="lab1"):
        self.address, self.token = address.split("#token=")
        self.name, self.assignment, self.view = name, assignment, None

    def send(self, action, content):
        headers = {"Authorization": f"token {self.token}", "X-Marker": self.name}
        request = urllib.request.Request(f"{self.address}api/{action}", content, headers)
        try:
            with _DIRECT.open(request) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    def ask(self, action, status=200, **fields):
        own = {"assignment": self.assignment, "page": self.name, "request": uuid.uuid4().hex}
        code, reply = self.send(action, json.dumps(own | fields).encode())
        assert code == status, reply
        return json.loads(reply) if status == 200 else json.loads(reply)["error"]

    def open(self, part, student="", move=None, submission=""):
        submission = self.ask("find", text=student)["submission"] if student else submission
        move = move or ("here" if student else "next")
        self.view = self.ask("view", part=part, submission=submission, move=move)
        return self.view["card"]

    def change(self, action, **fields):
        return self.ask(action, part=self.view["part"]["key"], seen=self.view["items"], **fields)

    def mark(self, *numbers, **fields):
        met = [self.view["items"][number - 1]["id"] for number in numbers] or None
        return self.change("mark", **{"met": met, "stamps": self.view["card"]["stamps"]} | fields)

    def set_rubric(self, *points, **fields):
        """Give the items these points. None removes an item, and further points add one."""
        items = [*self.view["items"], *[{"id": "", "text": "New."}] * len(points)]
        rows = [x | {"points": p} for x, p in zip(items, points, strict=False) if p is not None]
        return self.change("rubric", items=rows, **fields)
