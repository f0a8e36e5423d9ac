"""Put the picture files that a lesson shows into its text, since a notebook travels alone."""

import base64
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mvalib.errors import UserError

LARGEST_PICTURE = 500_000
_TYPES = ("image/png", "image/jpeg", "image/gif")
# Code comes first, so that a link which is only quoted is passed over.
_LINK = re.compile(
    r"""(?P<ticks>`+).*?(?P=ticks)
    | (?P<opening>!\[[^\]]*\]\(|<img\s[^>]*?src=["']) (?P<file>[^)"'\n]+?) (?=\s*[)"'])""",
    re.VERBOSE | re.DOTALL,
)


def with_pictures(markdown: str, folder: Path, error: Callable[[str, str], UserError]) -> str:
    """The text, with a `data:` address in place of each picture file, which is named from `folder`.

    `error(problem, quoted)` makes the error for a picture that cannot be used.
    """

    def embedded(link: re.Match[str]) -> str:
        name = (link["file"] or "").strip("<>")  # Markdown's way to allow spaces
        if not name or urlsplit(name).scheme:
            return link[0]
        path, (kind, _) = folder / unquote(name), mimetypes.guess_type(name)
        if not path.is_file():
            raise error(f"there is no picture {path}. Add it, or mend its name.", name)
        if kind not in _TYPES or path.stat().st_size > LARGEST_PICTURE:
            limit = f"{LARGEST_PICTURE // 1000} kB"
            raise error(f"save {name} as a PNG, JPEG or GIF of at most {limit}.", name)
        return f"{link['opening']}data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"

    return _LINK.sub(embedded, markdown)
