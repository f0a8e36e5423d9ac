"""Markdown as inert HTML that needs no network: no script, no link, and mathematics as MathML."""

import base64
import html
import re
from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from mvalib.workbook.notebook.reading import text_of

LONGEST_TEXT = 50_000
_LONGEST_FORMULA = 2_000
_MACRO = re.compile(r"\\(def|let|Declare|\w*command|\w*environment)")  # can expand without end
_MATH_TAGS = {
    "math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow",
    "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr",
    "munder", "munderover",
}  # fmt: skip
_MATH_ATTRIBUTES = {
    "accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness",
    "mathvariant", "stretchy", "width",
}  # fmt: skip
_MATH = nh3.Cleaner(tags=_MATH_TAGS, attributes={"*": _MATH_ATTRIBUTES})


def raster(bundle: Any) -> tuple[str, str] | None:
    """The type and the base64 of the PNG or JPEG in a notebook's bundle of data. SVG can script."""
    for kind in ("image/png", "image/jpeg") if isinstance(bundle, dict) else ():
        if encoded := text_of(bundle.get(kind)):
            try:
                return kind, base64.b64encode(base64.b64decode(encoded)).decode()
            except ValueError:
                pass
    return None


def _formula(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    try:
        if len(latex) <= _LONGEST_FORMULA and not _MACRO.search(latex):
            display = "block" if options["display_mode"] else "inline"
            return _MATH.clean(convert(latex, display=display))
    except Exception:  # the converter raises many kinds, and students' LaTeX is often broken
        pass
    return f"<code>{html.escape(latex)}</code>"


def _image(renderer: Any, tokens: Any, at: int, options: Any, attached: dict[str, Any]) -> str:
    address = unquote(tokens[at].attrs["src"])
    # Each attachment is shown once, so that a short text cannot make a huge page.
    bundle = attached.pop(address.removeprefix("attachment:"), None)
    if inline := re.fullmatch(r"data:([\w/]+);base64,(.*)", address):
        bundle = {inline[1]: inline[2]}
    if picture := raster(bundle):
        return f'<img style="max-width:100%" alt="" src="data:{picture[0]};base64,{picture[1]}">'
    return html.escape(f"[picture not in the notebook: {address[:100]}]")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "autolink", "reference"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
    parser.use(amsmath_plugin, renderer=lambda latex: _formula(latex, {"display_mode": True}))
    parser.add_render_rule("image", _image)
    return parser


def inert_html(text: str, attachments: Iterable[Any] = ()) -> str:
    """A student's Markdown as HTML that runs and fetches nothing."""
    attached = {k: v for found in attachments if isinstance(found, dict) for k, v in found.items()}
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT]}\n\n(The rest is in the submitted file.)"
    return _parser().render(text, attached)


@cache
def course_html(text: str) -> str:
    """The course's own Markdown as inert HTML, cached since every page repeats it."""
    return inert_html(text)
