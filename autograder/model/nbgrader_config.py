"""What a course's `nbgrader_config.py` says. Its libraries are loaded only if it has to be run."""

from pathlib import Path
from typing import Any

from mvalib.errors import UserError

CONFIG = "nbgrader_config.py"


def read_config(folder: Path) -> Any:
    """The configuration in this folder, which is empty if there is no such file."""
    from traitlets.config import Config, PyFileConfigLoader

    if not (folder / CONFIG).is_file():
        return Config()
    try:
        return PyFileConfigLoader(CONFIG, str(folder)).load_config()
    except Exception as error:  # it is a program
        raise UserError(f"{CONFIG} stops with {error!r}: mend it.") from None


def sqlite_url(path: Path) -> str:
    """SQLAlchemy's address for a file. In its plain form, a `?` or a `%` would mean something."""
    from sqlalchemy import URL

    address = URL.create("sqlite", database=path.absolute().as_uri(), query={"uri": "true"})
    return address.render_as_string()


def configured_gradebook(root: Path) -> Path | None:
    """The file that `c.CourseDirectory.db_url` names, if that is set."""
    text = (root / CONFIG).read_bytes() if (root / CONFIG).is_file() else b""
    if b"db_url" not in text and b"load_subconfig" not in text:
        return None
    from urllib.parse import unquote, urlsplit

    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    if not (setting := read_config(root).CourseDirectory.get("db_url")):
        return None
    try:
        url = make_url(setting)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError(
            f"In {CONFIG}, db_url is not a SQLite file, and mva keeps grades in no other database: "
            'write "sqlite:////path/to/gradebook.db", or remove the line.'
        )
    name = url.database or ""
    return root / (unquote(urlsplit(name).path) if url.query.get("uri") else name)
