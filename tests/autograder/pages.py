"""Markup that must stay inert in a page, and the means to see that it does."""

import base64
import io
from html.parser import HTMLParser

from PIL import Image

ACTIVE = [
    "<script>evil()</script>",
    "<img src=x onerror=evil()>",
    "[link](javascript:evil())",
    "![remote](https://example.invalid/evil.png)",
    r"$\text{<script>evil()</script>}$",
    r"$\href{javascript:evil()}{x}$",
    "$$</math><iframe src=evil>$$",
    '```html" onmouseover="evil()\n</code></pre>\n\n<script>evil()</script>\n```',
    "</div>\n\n<svg onload=evil()>",
    '![x](data:image/png;base64,AAAA"onerror="evil())',
]


class Markup(HTMLParser):
    """The tags of a page, with their attributes, and what its scripts say."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.scripts = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.scripts += data * (self.cdata_elem == "script")


def assert_inert(page):
    markup = Markup(page)
    assert "evil" not in markup.scripts
    for tag, attributes in markup.tags:
        assert tag not in ("iframe", "svg")
        for name, value in attributes.items():
            assert "evil" not in name and (name == "class" or "evil" not in (value or "")), tag


def png():
    buffer = io.BytesIO()
    Image.new("RGB", (3, 2), "red").save(buffer, "png")
    return base64.b64encode(buffer.getvalue()).decode()


def with_active_markup(work):
    """The work, with markup in its answers, cells and outputs."""
    everything = "\n\n".join(ACTIVE)
    work[work.questions[0]] = everything
    work.insert(3, everything, "markdown")
    work.insert(3, everything, "raw")
    work["ridge"] = (
        f"def ridge(X, y, lam):\n    print({everything!r})\n    raise OSError({ACTIVE[0]!r})"
    )
    kinds = ("text/html", "application/javascript", "image/svg+xml", "text/markdown", "text/plain")
    work.cells[work.at("ridge")]["outputs"] = [
        *({"output_type": "display_data", "data": {kind: everything}} for kind in kinds),
        {"output_type": "display_data", "data": {"image/png": png()}},
        {"output_type": "display_data", "data": {"image/png": '"><script>evil()</script>'}},
    ]
    return work
