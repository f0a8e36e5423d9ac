"""The web server of the marking page. It serves marks and nothing else: no kernel, no terminal."""

import asyncio
import json
import logging
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbgrader import api
from sqlalchemy.exc import OperationalError
from tornado import web

from autograder.marking.access import TokenAccess, hub_access
from autograder.marking.answer_view import file, notebook, view
from autograder.marking.changes import Conflict, Form
from autograder.marking.overview import find, overview, tally
from autograder.marking.session import Json, MarkingSession, Visitor
from autograder.model.rubric import RubricItem
from mvalib.errors import UserError

_STATIC = Path(__file__).with_name("static")
# Behind the cleaning of students' text: only our own script runs, and nothing is fetched.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)
_MALFORMED = "This request is not one that the page makes: reload the page."
_NO_ACCESS = {
    False: "This page needs its token: open the whole address that `mva mark` printed.",
    True: "You are not signed in to JupyterHub as a marker: reload the page.",
}


class _Fields:
    """The fields of a JSON object, each checked for its type."""

    def __init__(self, values: Any) -> None:
        self._values = self._checked(values, dict)

    @staticmethod
    def _checked(value: Any, kind: Any) -> Any:
        if not isinstance(value, kind):
            raise UserError(_MALFORMED)
        # Half an emoji, which a browser can send, is not text that SQLite can store.
        return value.encode(errors="replace").decode() if kind is str else value

    def get(self, name: str, kind: Any, default: Any = None) -> Any:
        return self._checked(self._values.get(name, default), kind)

    def text(self, name: str) -> str:
        return self.get(name, str, "")

    def texts(self, name: str) -> list[str]:
        return [self._checked(value, str) for value in self.get(name, list, [])]

    def rows(self, name: str) -> list["_Fields"]:
        return [_Fields(value) for value in self.get(name, list, [])]


def _change(session: MarkingSession, visitor: Visitor, action: str, body: _Fields) -> Json:
    if not 8 <= len(request := body.text("request")) <= 64:
        raise UserError(_MALFORMED)
    seen = [
        RubricItem(row.text("id"), row.get("points", int | float), row.text("text"))
        for row in body.rows("seen")
    ]
    with session.changing(visitor, body.text("part"), request) as change:
        if change and action == "mark":
            met = None if body.get("met", list | None) is None else body.texts("met")
            points = {item.id: item.points for item in seen}
            form = Form(met, body.text("points"), body.text("comment"), points)
            change.mark(body.get("stamps", dict), form)
        elif change and action == "rubric":
            rows = body.rows("items")
            change.edit_rubric(
                seen, [(r.text("id"), r.text("points"), r.text("text")) for r in rows]
            )
        elif change:
            if not 0 < (number := body.get("change", int)) < 2**63:
                raise UserError(_MALFORMED)
            return {"submission": change.undo(number)}
    return {}


class _Guarded(web.RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")


class _Page(_Guarded):
    """The page itself, which holds nothing of the course."""

    def get(self) -> None:
        if self.settings["hub"] and not self.current_user:
            self.redirect(self.get_login_url())
            return
        xsrf = self.xsrf_token if self.settings["hub"] else ""
        self.render(str(_STATIC / "index.html"), xsrf=xsrf)


class _Api(_Guarded):
    def refuse(self, status: int, message: str) -> None:
        self.set_status(status)
        self.finish({"error": message})

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        failed = "The server failed: see the terminal where `mva mark` runs."
        known = {403: _NO_ACCESS[self.settings["hub"]], 500: failed}
        self.finish({"error": known.get(status_code, _MALFORMED)})

    def prepare(self) -> None:
        if not self.current_user:
            self.refuse(403, _NO_ACCESS[self.settings["hub"]])

    async def post(self, action: str) -> None:
        try:
            try:
                body = _Fields(json.loads(self.request.body))
            except (ValueError, RecursionError):
                raise UserError(_MALFORMED) from None
            self.finish(await self._reply(action, body))
        except UserError as error:
            self.refuse(409 if isinstance(error, Conflict) else 400, str(error))
        except OperationalError as error:  # locked or full: the page tries again
            self.refuse(503, f"The gradebook cannot be used just now ({error.orig}).")
        finally:
            self.settings["gradebook"].db.rollback()

    async def _reply(self, action: str, body: _Fields) -> Json | bytes:
        sessions: Mapping[str, MarkingSession] = self.settings["sessions"]
        marker = self.current_user["name"]
        if action == "start":
            return {"assignments": list(sessions), "marker": marker}
        if not (session := sessions.get(body.text("assignment"))):
            raise UserError(f"This server marks {', '.join(sessions)}: go back to the overview.")
        visitor = Visitor(marker, body.text("page"), body.get("names", bool, False))
        part, submission = body.text("part"), body.text("submission")
        match action:
            case "overview":
                return overview(session, visitor)
            case "tally":
                return await asyncio.to_thread(tally, session)
            case "find":
                return find(session, body.text("text"))
            case "view":
                return view(session, visitor, part, submission, body.text("move"))
            case "notebook":
                return notebook(session, part, submission)
            case "file":
                self.set_header("Content-Type", "application/octet-stream")
                return await asyncio.to_thread(
                    file(session, submission, body.text("name")).read_bytes
                )
            case "hold":
                session.claims.hold(visitor.page, marker, part, body.texts("members"))
                return {}
            case "mark" | "rubric" | "undo":
                return _change(session, visitor, action, body)
        raise UserError(_MALFORMED)


class _Static(_Guarded, web.StaticFileHandler):
    pass


def application(
    gradebook: api.Gradebook, sessions: Mapping[str, MarkingSession], token: str, prefix: str = "/"
) -> web.Application:
    """The application under this `prefix`. Without a `token`, JupyterHub decides who gets in."""
    logging.getLogger("tornado.access").setLevel(logging.CRITICAL)  # the page shows each refusal
    access, callback = (TokenAccess, None) if token else hub_access()
    routes: list[Any] = [
        (prefix, type("Page", (access, _Page), {})),
        (rf"{prefix}api/(\w+)", type("Api", (access, _Api), {})),
        (rf"{prefix}static/(\w+\.(?:js|css))", _Static, {"path": _STATIC}),
        *([(f"{prefix}oauth_callback", callback)] if callback else []),
    ]
    return web.Application(
        routes,
        gradebook=gradebook,
        sessions=sessions,
        token=token,
        hub=not token,
        xsrf_cookies=not token,
        cookie_secret=secrets.token_bytes(32),
    )
