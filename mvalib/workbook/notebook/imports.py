"""Find what some statements import."""

import ast
from collections.abc import Iterable, Iterator


def imports_in(sources: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each module that the statements import, with the names that they take from it."""
    for code in (code for code in sources if "import" in code):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                yield from ((alias.name, []) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module, [alias.name for alias in node.names]
