"""Markdown as JupyterLab shows it, in HTML that runs nothing and needs no network."""

import base64
import html
import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt

from autograder.model.formulas import mathml
from mvalib.workbook.notebook.reading import text_of

LONGEST_TEXT = 50_000
_MOST_PICTURE_BYTES = 20_000_000
_SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}
_NOT_BASE64 = re.sub(rb"[A-Za-z0-9+/=]", b"", bytes(range(256)))
_TAGS = {
    "a", "b", "blockquote", "br", "caption", "center", "code", "dd", "del", "details", "div", "dl",
    "dt", "em", "figcaption", "figure", "font", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "i",
    "ins", "kbd", "li", "mark", "ol", "p", "pre", "s", "small", "span", "strike", "strong", "sub",
    "summary", "sup", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "tt", "u", "ul",
}  # fmt: skip
_CELL = {"align", "colspan", "rowspan", "style"}
_ATTRIBUTES = {"ol": {"start"}, "td": _CELL, "th": _CELL}
# As in JupyterLab, formulas are taken out first, so that a `|`, `*` or `_` in one means nothing to
# Markdown. A formula ends with its paragraph. Code and escaped characters are passed over.
_WITHIN = r"(?:(?!\n[ \t]*\n)(?:\\.|[^\\])){1,2000}?"
_FORMULA = re.compile(
    r"^[ \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n.*?(?:^[ \t]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`++)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
    rf"|\$\$(?P<display>{_WITHIN})\$\$|\\\\\[(?P<bracketed>{_WITHIN})\\\\\]"
    rf"|\$(?P<inline>{_WITHIN})\$|\\\\\((?P<parenthesised>{_WITHIN})\\\\\)"
    rf"|(?P<environment>\\begin\{{(?P<name>[a-z]+\*?)\}}{_WITHIN}\\end\{{(?P=name)\}})"
    r"|\\.",
    re.M | re.S,
)
_OPEN, _CLOSE = "\ue000", "\ue001"  # private characters, around the number of what was taken out
_MARKUP = re.compile(rf"<(/?)(?:code|pre)>|<[^>]*>|{_OPEN}(\d+){_CLOSE}")
_ADDRESS = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)'\"]")


def raster(bundle: Any) -> tuple[str, str] | None:
    """The type and the base64 of the PNG or JPEG in a notebook's bundle of data. SVG can script."""
    for kind in ("image/png", "image/jpeg") if isinstance(bundle, dict) else ():
        # As a decoder does, drop what is not base64. What is left is safe within an attribute.
        encoded = (text_of(bundle.get(kind)) or "").encode().translate(None, _NOT_BASE64)
        if encoded and len(encoded) % 4 == 0 and encoded.find(b"=", 0, -2) < 0:
            return kind, encoded.decode()
    return None


class _Parts:
    """The formulas and pictures of one text, which are put back after the rest is sanitised."""

    def __init__(self, attached: dict[str, Any], files: Mapping[str, bytes], folder: str) -> None:
        self._attached, self._files, self._folder = attached, files, folder
        self._parts: list[tuple[str, str]] = []
        self._room = _MOST_PICTURE_BYTES  # so that a short text cannot make a huge page

    def _hold(self, markup: str, typed: str) -> str:
        self._parts.append((markup, typed))
        return f"{_OPEN}{len(self._parts) - 1}{_CLOSE}"

    def formula(self, found: re.Match[str]) -> str:
        """What stands in for a match of `_FORMULA`."""
        shown = found["display"] or found["bracketed"] or found["environment"]
        latex = shown or found["inline"] or found["parenthesised"]
        if not latex:
            return found[0]
        latex = re.sub(r"(?m)(?<=\n)(> ?)+", "", latex)  # the margin of a quotation
        return self._hold(mathml(latex, bool(shown)), found[0])

    def _find(self, address: str) -> tuple[str, str] | None:
        if inline := re.fullmatch(r"data:([\w/]+);base64,(.*)", address, re.S):
            return raster({inline[1]: inline[2]})
        if address.startswith("attachment:"):
            return raster(self._attached.get(address.removeprefix("attachment:")))
        path = posixpath.normpath(posixpath.join(self._folder, address.replace("\\", "/")))
        if path not in self._files and "://" not in address:
            # A platform drops the folders of what is uploaded, and Windows ignores case.
            name = posixpath.basename(path).lower()
            alike = [each for each in self._files if posixpath.basename(each).lower() == name]
            path = alike[0] if len(alike) == 1 else path
        content = self._files.get(path, b"")
        kind = next((kind for mark, kind in _SIGNATURES.items() if content.startswith(mark)), None)
        return (kind, base64.b64encode(content).decode()) if kind else None

    def picture(self, address: str, width: str = "") -> str:
        """What stands in for the picture at this address."""
        picture = self._find(address := unquote(address)) if self._room > 0 else None
        if picture is None:
            return html.escape(f"[a picture that cannot be shown here: {address[:100]}]")
        self._room -= len(picture[1])
        size = f' width="{found[1]}"' if (found := re.fullmatch(r"(\d{1,4}%?)(px)?", width)) else ""
        source = f"data:{picture[0]};base64,{picture[1]}"
        return self._hold(f'<img style="max-width:100%" alt=""{size} src="{source}">', "")

    def put_back(self, clean: str) -> str:
        """Sanitised HTML with the parts in it. In code, a formula stays as it was typed."""
        depth, waiting = 0, dict(enumerate(self._parts))

        def restore(found: re.Match[str]) -> str:
            nonlocal depth
            if found[2] is None:
                depth += {None: 0, "": 1, "/": -1}[found[1]]
                return found[0]
            markup, typed = waiting.pop(int(found[2][:9]), ("", ""))
            return html.escape(typed) if depth and typed else markup

        return _MARKUP.sub(restore, clean)


def _image(renderer: Any, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
    return env["parts"].picture(tokens[at].attrs["src"])


def _attribute(tag: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", tag, re.I)
    return html.unescape("".join(found.groups(""))) if found else ""


def _html(renderer: Any, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
    """A tag that is not allowed is shown as text, so that nothing a student wrote is hidden."""

    def allowed(found: re.Match[str]) -> str:
        tag, name = found[0], (found[1] or "").lower()
        if name == "img":
            return env["parts"].picture(_attribute(tag, "src"), _attribute(tag, "width"))
        return tag if name in _TAGS else html.escape(tag)

    return re.sub(r"</?(\w++)[^<>]*+>|<", allowed, tokens[at].content)


def _text(renderer: Any, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
    text = html.escape(tokens[at].content, quote=False)
    if env["links"] and not tokens[at].level:
        return _ADDRESS.sub(lambda found: f'<a href="{found[0]}">{found[0]}</a>', text)
    return text


def _link_close(renderer: Any, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
    """A link that leads nowhere still says where it pointed."""
    opening = next(tokens[n] for n in range(at, -1, -1) if tokens[n].type == "link_open")
    is_plain = env["links"] or opening.markup == "autolink"
    return "</a>" if is_plain else f"</a> ({html.escape(opening.attrs['href'][:200])})"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    rules = {"image": _image, "html_inline": _html, "html_block": _html, "text": _text}
    for name, rule in (rules | {"link_close": _link_close}).items():
        parser.add_render_rule(name, rule)
    return parser


@cache
def _cleaner(links: bool) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=_TAGS if links else _TAGS - {"a"},
        attributes=_ATTRIBUTES | {"*": set()} | ({"a": {"href"}} if links else {}),
        filter_style_properties={"text-align"},
        url_schemes={"http", "https", "mailto"},
    )


def _rendered(text: str, parts: _Parts, links: bool) -> str:
    # A pasted picture may be far longer than any text.
    text = re.sub(f"[{_OPEN}{_CLOSE}]", "", text)
    pasted = r"!\[[^\[\]]{0,200}\]\((data:[\w/]+;base64,[\w+/=]++)\)"
    text = re.sub(pasted, lambda found: parts.picture(found[1]), text)
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT]}\n\n(The rest is in the submitted file.)"
    markup = _parser().render(_FORMULA.sub(parts.formula, text), {"parts": parts, "links": links})
    return parts.put_back(_cleaner(links).clean(markup))


def inert_html(
    text: str,
    attachments: Iterable[Any] = (),
    files: Mapping[str, bytes] | None = None,
    notebook: str = "",
) -> str:
    """A student's Markdown as HTML that runs nothing, fetches nothing and has no link.

    Its pictures come from the cells' `attachments`, or from the `files` handed in with `notebook`.
    """
    attached = {k: v for found in attachments if isinstance(found, dict) for k, v in found.items()}
    return _rendered(text, _Parts(attached, files or {}, posixpath.dirname(notebook)), links=False)


def comment_html(text: str) -> str:
    """An instructor's Markdown as HTML that is inert but for its links."""
    return _rendered(text, _Parts({}, {}, ""), links=True)


@cache
def course_html(text: str) -> str:
    """The course's own Markdown as inert HTML, cached since every page repeats it."""
    return inert_html(text)
