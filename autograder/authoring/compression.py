"""Compress a public check or a picture's target, and refuse one that would bloat the handout."""

import gzip

from mvalib.errors import UserError

LARGEST_FILE = 400_000


def compressed(encoded: bytes, what: str) -> bytes:
    """The bytes of a built file. `what` names it in the error for one that is too large."""
    start = encoded[: 10 * LARGEST_FILE]  # which settles most refusals at once
    data = gzip.compress(start, mtime=0)
    if len(start) < len(encoded) and len(data) <= LARGEST_FILE:
        data = gzip.compress(encoded, mtime=0)
    if len(data) > LARGEST_FILE:
        raise UserError(
            f"{what} would take over {LARGEST_FILE // 1000} kB, compressed. Use smaller arrays."
        )
    return data
