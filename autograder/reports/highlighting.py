"""Python code as inert, coloured HTML."""

from functools import lru_cache

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_LONGEST_CODE = 20_000


@lru_cache(maxsize=256)  # every student has the same lesson cells
def code_html(code: str) -> str:
    """A block of code, in which each token has Pygments's class for its kind."""
    if len(code) > _LONGEST_CODE:
        code = f"{code[:_LONGEST_CODE]}\n# The rest is in the submitted file."
    return highlight(code, PythonLexer(), HtmlFormatter())
