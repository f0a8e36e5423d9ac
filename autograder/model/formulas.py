"""LaTeX formulas as inert MathML, which a browser shows with no script and no network."""

import html
import re
import unicodedata
from contextlib import suppress
from xml.etree.ElementTree import Element, tostring

import nh3

_LONGEST = 2_000
_MACRO = re.compile(r"\\(def|let|Declare|\w*command|\w*environment)")  # can expand without end
_TAGS = {
    "math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow",
    "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr",
    "munder", "munderover",
}  # fmt: skip
_ATTRIBUTES = {
    "accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness", "lspace",
    "mathvariant", "maxsize", "minsize", "movablelimits", "notation", "rspace", "stretchy", "width",
}  # fmt: skip
_CLEANER = nh3.Cleaner(tags=_TAGS, attributes={"*": _ATTRIBUTES})
# What MathJax knows and the converter does not, in terms that it does.
_REWRITTEN = {
    r"\\(begin|end)\{(?:aligned|split|eqnarray\*?|flalign\*?)\}": r"\\\1{align*}",
    r"\\begin\{align(?:ed)?at\*?\}\{\d+\}": r"\\begin{align*}",
    r"\\end\{align(?:ed)?at\*?\}": r"\\end{align*}",
    r"\\(begin|end)\{(?:gather(?:ed)?|multline)\*?\}": r"\\\1{matrix}",
    r"\\(?:begin|end)\{equation\*?\}|\\label\{[^{}]*\}|\\no(?:number|tag)\b": " ",
    r"\\arg\s*(?:\\[,;!]\s*)?\\(min|max)(?![a-zA-Z])": r"\\arg\1",
    r"\\[lr]Vert(?![a-zA-Z])": r"\\|",  # which would otherwise stretch to the whole line's height
    r"\\[lr]vert(?![a-zA-Z])": "|",
    r"\\arg(?![a-zA-Z])": r"\\operatorname{arg}",
}
_FUNCTION = re.compile(r"[a-zA-Z]{2,}")


def _styled(letter: str, variant: str) -> str:
    """Unicode's own bold, script or double-struck letter, since Chromium ignores `mathvariant`."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    style = variant.upper().replace("BOLD-", "BOLD ")
    for prefix in ("MATHEMATICAL ", ""):  # a few, such as ℝ, were in Unicode before the rest
        with suppress(KeyError):
            return unicodedata.lookup(f"{prefix}{style} {name}")
    return letter


def _mend(formula: Element) -> bool:
    """Make the converter's tree ready to write out. False if it holds LaTeX that was not known."""
    for node in formula.iter():
        # The converter leaves character references, and bare `<`, in the text.
        node.text = node.text and html.unescape(node.text)
        if node.tag == "mi" and (node.text == "&" or re.match(r"\\\w", node.text or "")):
            return False
        if node.tag == "mi" and _FUNCTION.fullmatch(node.text or "") and not node.attrib:
            node.tag, node.attrib = "mo", {"lspace": "0.17em", "rspace": "0.17em"}
        if node.text and len(node.text) == 1 and (variant := node.get("mathvariant")):
            node.text = _styled(node.text, variant)
    return True


def mathml(latex: str, display: bool) -> str:
    """A formula as MathML. One that cannot be shown truly is shown as it was typed."""
    from latex2mathml.converter import convert_to_element

    try:
        if len(latex) <= _LONGEST and not _MACRO.search(latex):
            plain = latex
            for pattern, replacement in _REWRITTEN.items():
                plain = re.sub(pattern, replacement, plain)
            if "\\\\" in plain and "\\begin" not in plain and "\\substack" not in plain:
                plain = rf"\begin{{matrix}}{plain}\end{{matrix}}"
            formula = convert_to_element(plain, display="block" if display else "inline")
            if _mend(formula):
                return _CLEANER.clean(tostring(formula, encoding="unicode"))
    except Exception:  # the converter raises many kinds, and students' LaTeX is often broken
        pass
    return f"<code>{html.escape(latex)}</code>"
