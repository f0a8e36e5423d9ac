"""Tell the course's own cells from a student's, and one version of a notebook from another."""

import hashlib
import re
from collections.abc import Iterable, Iterator

_CALL = re.compile(r'mvalib\.set_up\("(\w+)", version="(\w+)"\)')
# A pattern, since an answer that is half written may not parse.
DOCSTRING = re.compile(r'^def (?P<name>\w+)\((?:(?!^def ).)*?:\n +(?P<text>""".*?""")', re.M | re.S)


def set_up_call(assignment: str, version: str) -> str:
    """The line of the set-up cell that says which version of the assignment a notebook is."""
    return f'mvalib.set_up("{assignment}", version="{version}")'


def version_of(sources: Iterable[str]) -> str:
    """The version that these cells state. It is empty for a notebook that has no set-up cell."""
    return next((found[2] for found in map(_CALL.search, sources) if found), "")


def text_digest(source: str) -> str:
    """A digest of a cell's text, less the version and the white space at the ends of lines."""
    lines = (line.rstrip() for line in _CALL.sub("", source).strip().splitlines())
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]


def digests_of(sources: Iterable[str]) -> Iterator[str]:
    """The digests of these cells, and of the docstring of each function in them."""
    for source in sources:
        yield text_digest(source)
        yield from (text_digest(found["text"]) for found in DOCSTRING.finditer(source))
