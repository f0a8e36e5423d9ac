"""The handout's pyproject.toml, derived from the installed package and from what mvalib imports."""

import json
import re
from collections.abc import Iterable
from importlib import metadata

from mvalib.workbook.work.installing import distribution_name

_IMPORT = re.compile(r"^\s*(?:from|import) (\w+)", re.M)
_RUN_AS_PROGRAMS = {"jupyterlab"}
_TEMPLATE = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "mvalib"
version = {version}
description = {title}
license = {license}
requires-python = {python}
dependencies = {dependencies}

[project.scripts]
mva = "mvalib.workbook.cli:main"

[tool.hatch.build]
# A student's own .gitignore must not keep data out of the installation.
ignore-vcs = true

[tool.hatch.build.targets.wheel]
only-include = ["mvalib", "library"]
sources = ["library"]
"""


def student_requirements(sources: Iterable[str]) -> list[str]:
    """Those of our requirements that the students' code imports."""
    modules = {module for source in sources for module in _IMPORT.findall(source)}
    providers = metadata.packages_distributions()
    used = {distribution_name(name) for module in modules for name in providers.get(module, ())}
    return [
        requirement
        for requirement in metadata.requires("mvalib") or ()
        if distribution_name(requirement) in used | _RUN_AS_PROGRAMS
        and "extra ==" not in requirement
    ]


def pyproject(title: str, version: str, sources: Iterable[str], packages: Iterable[str]) -> str:
    """The text of the file. It requires what the code in `sources` imports, and the `packages`.

    `version` tells this handout from others that the same mvalib made.
    """
    ours = metadata.metadata("mvalib")
    values = {
        "title": " ".join(title.split()),
        "version": f"{ours['Version']}+{version}",
        "license": ours["License-Expression"],
        "python": ours["Requires-Python"],
        "dependencies": list(dict.fromkeys([*student_requirements(sources), *packages])),
    }
    return _TEMPLATE.format(
        **{key: json.dumps(value, indent=4, ensure_ascii=False) for key, value in values.items()}
    )
