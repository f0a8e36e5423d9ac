"""Fill the HTML templates. Every value is escaped unless a template says otherwise."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.model.markdown import comment_html


def _code_spans(text: str) -> Markup:
    """A plain message as HTML, with what it quotes between backticks set as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("autograder.reports"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters["points"] = lambda points: f"{round(points, 2):g}"
    environment.filters["markdown"] = lambda text: Markup(comment_html(text))
    environment.filters["code_spans"] = _code_spans
    return environment


def render(template: str, **values: Any) -> str:
    """The page that the template of this name makes of the values."""
    return _environment().get_template(template).render(**values)
