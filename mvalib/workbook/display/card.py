"""A failed check as a card in JupyterLab: the words, the marked code, and the arrays side by side.

Colours are JupyterLab's own variables, or half transparent, so the card follows the theme.
"""

import base64
import io
import re
import sys
from contextlib import suppress
from html import escape

import numpy as np

from mvalib.workbook.checks import rules, wording
from mvalib.workbook.checks.cases import Case, Close
from mvalib.workbook.checks.explanation import Explanation
from mvalib.workbook.checks.student_code import Mark

_ROWS, _COLUMNS, _AROUND = 8, 6, 6
_MONO = "font-family:var(--jp-code-font-family,monospace);font-size:var(--jp-code-font-size,13px)"
_QUIET = "color:var(--jp-ui-font-color2,gray)"
_SHADE = "background:rgba(128,128,128,.12)"
_MARKED = "background:rgba(255,170,0,.35)"
_RED = "var(--jp-error-color1,#d32f2f)"


def shows_cards() -> bool:
    """Whether a person ran this cell in a browser. Only such front ends send the cell's id."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    metadata = getattr(shell, "parent_header", {}).get("metadata", {})
    return "cellId" in metadata or "colab" in metadata


def _paragraph(text: str, style: str = "") -> str:
    code = rf'<code style="{_MONO};{_SHADE};padding:0 .25em;white-space:pre-wrap">\1</code>'
    # Spans keep MathJax from reading a student's two dollar signs as a formula.
    words = re.sub(r"`([^`]+)`", code, escape(text, quote=False)).replace("$", "<span>$</span>")
    return f'<div style="margin:.5em 0;{style}">{words}</div>' if text else ""


def _block(content: str) -> str:
    style = f"{_MONO};{_SHADE};margin:.5em 0;padding:.5em .75em;overflow-x:auto;white-space:pre"
    return f'<pre style="{style};line-height:1.45;word-break:normal">{content}</pre>'


def _marked_line(line: str, marks: list[Mark]) -> str:
    pieces, at = [], 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        start, end = max(mark.start, at), max(mark.end, at)
        style = f"{_MARKED};color:inherit;border-bottom:2px solid {_RED}"
        pieces += [
            escape(line[at:start]),
            f'<mark style="{style}">{escape(line[start:end])}</mark>',
        ]
        at = end
    return "".join(pieces) + escape(line[at:])


def _code(found: Explanation) -> str:
    blocks = []
    for definition in dict.fromkeys(mark.definition for mark in found.marks):
        marks = [mark for mark in found.marks if mark.definition is definition]
        numbers, rows = list(definition.body_lines()), []
        for number in numbers:
            if number == numbers[0] or any(abs(number - mark.line) <= _AROUND for mark in marks):
                here = [mark for mark in marks if mark.line == number]
                rows.append(_marked_line(definition.lines[number - 1], here))
            elif rows[-1] != "    …":
                rows.append("    …")
        blocks.append(_block("\n".join(rows)))
    return "".join(blocks)


def _table(array: np.ndarray, wrong: np.ndarray) -> str:
    rows = (
        "".join(
            f'<span style="padding:.1em .45em;{_MARKED * bool(bad)}">{wording.number(value)}</span>'
            for value, bad in zip(row, flags, strict=True)
        )
        for row, flags in zip(array.tolist(), wrong, strict=True)
    )
    grid = f"display:inline-grid;grid-template-columns:repeat({array.shape[1]},auto)"
    return f'<div style="{_MONO};{grid};text-align:right;white-space:nowrap">{"".join(rows)}</div>'


def _picture(array: np.ndarray, low: float, high: float, signed: bool = False) -> str:
    """Grey from `low` to `high`, or, if `signed`, from blue through white to orange."""
    from PIL import Image  # most checks never need it

    share = np.clip((np.nan_to_num(array) - low) / ((high - low) or 1), 0, 1)
    stops = [(0, 114, 178), (255, 255, 255), (213, 94, 0)] if signed else [(0,) * 3, (255,) * 3]
    places = np.linspace(0, 1, len(stops))
    colours = np.stack([np.interp(share, places, band) for band in zip(*stops, strict=True)], -1)
    colours[~np.isfinite(array)] = (204, 0, 204)
    Image.fromarray(colours.astype(np.uint8)).save(stream := io.BytesIO(), "png")
    scale = 180 / max(array.shape)
    height, width = (round(max(length * scale, 16)) for length in array.shape)
    size, data = f"width:{width}px;height:{height}px", base64.b64encode(stream.getvalue()).decode()
    scale_words = f"{wording.number(float(low), 3)} to {wording.number(float(high), 3)}"
    return (
        f'<img alt="values from {scale_words}" style="{size};image-rendering:pixelated;margin:0;'
        f'border:1px solid gray" src="data:image/png;base64,{data}">'
        f'<div style="{_QUIET}">{scale_words}</div>'
    )


def _panels(name: str, got: np.ndarray, expected: np.ndarray, wrong: np.ndarray) -> str:
    """Theirs, the expected and the difference, on the plane that holds the first wrong entry."""
    first = np.argwhere(wrong)[0]
    index: list[int | slice] = [*first[:-2].tolist(), *[slice(None)] * min(got.ndim, 2)]
    is_picture = (
        got.ndim > 1
        and not np.iscomplexobj(got)
        and min(got.shape[-2:]) > 4
        and max(got.shape[-2:]) > _COLUMNS
    )
    if not is_picture:
        for axis, most in ((-1, _COLUMNS), (-2, _ROWS))[: got.ndim]:
            if got.shape[axis] > most:
                start = int(min(first[axis], got.shape[axis] - most))
                index[axis] = slice(start, start + most)
    if any(part != slice(None) for part in index):
        texts = (
            f"{p.start or ''}:{p.stop or ''}" if isinstance(p, slice) else str(p) for p in index
        )
        name += f"[{', '.join(texts)}]"
    got, expected, wrong = (np.atleast_2d(array[tuple(index)]) for array in (got, expected, wrong))
    difference = np.where(wrong, got * 1.0 - expected * 1.0, 0)
    if is_picture:
        finite = np.concatenate([a[np.isfinite(a)] * 1.0 for a in (got, expected)])
        reach = float(np.abs(difference[np.isfinite(difference)]).max(initial=0))
        shown = [_picture(a * 1.0, finite.min(), finite.max()) for a in (got, expected)]
        shown.append(_picture(difference, -reach, reach, signed=True))
    else:
        shown = [
            _table(got, wrong),
            _table(expected, wrong & False),
            _table(difference, wrong & False),
        ]
    titles = (f"Your {name}", "Expected", "Yours − expected")
    panels = (
        f'<div style="max-width:100%;overflow-x:auto">{_paragraph(title, _QUIET)}{body}</div>'
        for title, body in zip(titles, shown, strict=True)
    )
    style = "display:flex;flex-wrap:wrap;gap:0 2em;margin-bottom:.5em"
    return f'<div style="{style}">{"".join(panels)}</div>'


def _arrays(found: Explanation, case: Case) -> str:
    if found.outcome is None or found.outcome.error or not isinstance(case.rule, Close):
        return ""
    with suppress(*rules.UNFIT), np.errstate(all="ignore"):
        for name, got, expected in rules.paired(found.outcome.value, case):
            wrong = ~rules.agree(got, expected, case.rule)
            if wrong.any() and got.size > 1:
                return _panels(name, got, expected, wrong)
    return ""


def card(label: str, found: Explanation, case: Case) -> str:
    """The HTML of a failed check. All that comes from the student is escaped."""
    verdict = found.verdict
    parts = [
        _paragraph(f"✗ {label}: {verdict.summary}", f"font-weight:600;color:{_RED}"),
        _paragraph(verdict.finding),
        _arrays(found, case),
        _paragraph(verdict.diagnosis, "font-weight:600"),
        _paragraph(verdict.pointer),
        _code(found),
    ]
    if verdict.printed.strip():
        parts += [
            _paragraph("Your code printed:", _QUIET),
            _block(escape(verdict.printed.rstrip())),
        ]
    style = (
        f"border-left:4px solid {_RED};padding:.1em 1em;max-width:60em;line-height:1.5;"
        "overflow-wrap:anywhere;color:var(--jp-content-font-color1,inherit);"
        # Without this, a long line of code would widen the card past the window.
        "display:grid;grid-template-columns:minmax(0,1fr)"
    )
    return f'<div class="mva-card" style="{style}">{"".join(parts)}</div>'


def show_card(label: str, found: Explanation, case: Case, text: str) -> None:
    """Show the card, with `text` for whatever cannot show HTML."""
    bundle = {"text/html": card(label, found, case), "text/plain": text}
    sys.modules["IPython"].display.display(bundle, raw=True)
