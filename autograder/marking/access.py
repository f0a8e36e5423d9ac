"""Who may mark: whoever has the course's token, or the accounts that a JupyterHub lets in."""

import hmac
import os
import secrets
from typing import Any
from urllib.parse import unquote

from tornado.web import RequestHandler

from autograder.model.course import Course
from mvalib.errors import UserError

TOKEN_FILE = ".mva-marking-token"
_SHORTEST_TOKEN, _LONGEST_NAME = 32, 60


def course_token(course: Course, renew: bool = False) -> str:
    """The token of the course's marking page. It is kept, so that open pages outlive a restart."""
    path = course.root / TOKEN_FILE
    token = "" if renew or not path.exists() else path.read_text("ascii", "ignore").strip()
    if len(token) < _SHORTEST_TOKEN or not token.isalnum():
        token = secrets.token_hex(24)
        path.unlink(missing_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(token)
    return token


class TokenAccess(RequestHandler):
    """Lets in requests that carry the token. Markers give their own names.

    The token travels in a header and not in a cookie, which browsers also send to the other ports
    of a machine, and which another site's form would carry.
    """

    def get_current_user(self) -> dict[str, str] | None:
        """The marker, if the token is right."""
        given = self.request.headers.get("Authorization", "").encode()
        if not hmac.compare_digest(given, f"token {self.settings['token']}".encode()):
            return None
        name = " ".join(unquote(self.request.headers.get("X-Marker", "")).split())
        return {"name": name[:_LONGEST_NAME] or "someone"}


def hub_access() -> tuple[Any, Any]:
    """JupyterHub's mixin that signs people in, and the handler that it sends them back to."""
    if not all(os.environ.get(f"JUPYTERHUB_{name}") for name in ("SERVICE_NAME", "SERVICE_URL")):
        raise UserError("--hub is for a service that JupyterHub starts: see docs/marking.md.")
    try:
        from jupyterhub.services.auth import HubOAuthCallbackHandler, HubOAuthenticated
    except ImportError:
        raise UserError("--hub needs JupyterHub beside mvalib: pip install jupyterhub.") from None
    return HubOAuthenticated, HubOAuthCallbackHandler
