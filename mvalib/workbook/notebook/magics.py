"""Turn IPython's own syntax into plain Python that has the same effect on the namespace."""

import re
import shlex
import textwrap

from mvalib.errors import UserError

# These run their cell as Python, in the notebook's namespace.
_TRANSPARENT = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_TIMED_LINE = re.compile(r"^([ \t]*+(?:[\w, ]+=[ \t]*)?)%time[ \t]+", re.MULTILINE)
_PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
_WRITES_FILE = re.compile(r"\A\s*%%(?:writefile|file)[ \t]+(.+)\n")
_RUNS_FILE = re.compile(r"^([ \t]*)%run[ \t]+(?:-i[ \t]+)?(\S+)[ \t]*$", re.MULTILINE)
_MAGIC = re.compile(r"^[ \t]*+[%!?,;/]|=[ \t]*+[%!]|\?$", re.MULTILINE)
# IPython reads the whole cell again after each magic, which it makes some 40 characters longer.
_MOST_REREAD, _GROWTH = 3_000_000, 40


def to_python(cell: str) -> str:
    """A cell as plain Python. Magics that define things become calls, and the others do nothing."""
    from IPython.core.inputtransformer2 import TransformerManager

    if written := _WRITES_FILE.match(cell):
        *options, name = shlex.split(written[1])
        mode = "a" if {"-a", "--append"} & set(options) else "w"
        text = cell[written.end() :].removesuffix("\n") + "\n"  # as IPython ends every cell
        return f"__mva_magic__.write({name!r}, {mode!r}, {text!r})"
    cell = textwrap.dedent(_TRANSPARENT.sub("", cell))
    cell = _TIMED_LINE.sub(r"\1", cell)
    cell = _PYLAB.sub("from pylab import *", cell)
    cell = _RUNS_FILE.sub(lambda run: f"{run[1]}__mva_magic__.run({run[2]!r})", cell)
    magics = len(_MAGIC.findall(cell))
    if magics * (len(cell) + _GROWTH * magics) > _MOST_REREAD:
        raise UserError("A cell has too many lines like `%ls` or `!ls` for its length: split it.")
    blank_lines = re.match(r"([ \t]*\n)*", cell)
    return (blank_lines[0] if blank_lines else "") + TransformerManager().transform_cell(cell)
