"""Fill the HTML templates. Every value is escaped unless a template says otherwise."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("autograder.pages"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters["points"] = lambda points: f"{round(points, 2):g}"
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)
