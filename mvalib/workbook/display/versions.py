"""Tell whether the code behind a notebook's function has changed since it was last used."""

import inspect
from collections.abc import Hashable, Iterable, Mapping
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from mvalib.workbook.checks.student_code import reached


class Versioned:
    """A function whose code lies outside the notebook, and which knows its own version."""

    def version(self) -> Hashable:
        """A value that changes when its code does."""
        raise NotImplementedError


def _code_of(value: Any, namespace: Mapping[str, Any]) -> CodeType | None:
    function = inspect.unwrap(value) if callable(value) else None
    is_own = isinstance(function, FunctionType) and function.__globals__ is namespace
    return function.__code__ if is_own and function else None


def version_of(names: Iterable[str], namespace: Mapping[str, Any]) -> dict[str, Hashable]:
    """Each global that these functions may reach, with a value that changes when it is rebound."""
    found: dict[str, Hashable] = {}
    for name in namespace.keys() & reached(namespace, names):
        value = namespace[name]
        if isinstance(value, Versioned):
            found[name] = value.version()
        elif code := _code_of(value, namespace):
            found[name] = code, repr(inspect.unwrap(value).__defaults__)
        else:
            found[name] = value if type(value) in (int, float, str) else id(value)
    return found


_cached_under: WeakKeyDictionary[Any, dict[str, Hashable]] = WeakKeyDictionary()


def forget_stale_results(namespace: Mapping[str, Any], answers: Iterable[str]) -> None:
    """Empty each `functools.cache` of the notebook that holds what an earlier answer gave."""
    caches = [name for name, value in namespace.items() if hasattr(type(value), "cache_clear")]
    for name in caches:
        now = version_of({*reached(namespace, [name])}.intersection(answers), namespace)
        if now and _cached_under.get(namespace[name]) != now:
            namespace[name].cache_clear()
            _cached_under[namespace[name]] = now
