"""The records that a check is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from mvalib.workbook.checks.serialization import record

EXAMPLE = "it is given the example in its docstring"


@cache
def _compiled(source: str, name: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {"np": np, "__name__": "mvalib.frozen"}
    exec(compile(f"from __future__ import annotations\n{source}", "<check>", "exec"), namespace)
    return namespace[name]


@record
@dataclass(frozen=True)
class ShippedFunction:
    """A function of a check, carried as source, so that it runs without its course source."""

    source: str
    name: str

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Call the function, which is compiled on first use."""
        return _compiled(self.source, self.name)(*args, **kwargs)


@record
@dataclass(frozen=True)
class Close:
    """The rule for a unique answer: within `atol + rtol * |expected|`, entry by entry.

    `after(value)` first puts both sides in a canonical form, where order or signs are free.
    """

    rtol: float = 1e-5
    atol: float = 1e-7
    after: Callable[[Any], Any] | None = None


@record
@dataclass(frozen=True)
class Holds:
    """The rule for an answer that is not unique.

    `test(got, expected, *inputs, **truth)` returns what is wrong, or None. `got` is finite and has
    the structure of `expected`; with `any_length`, its lists and first axes may be of any length.
    """

    test: Callable[..., str | None]
    any_length: bool = False


@record
@dataclass(frozen=True)
class Call:
    """One call of a student's function. The inputs are passed by position."""

    function: str
    inputs: dict[str, Any]
    may_change_input: bool = False


@record
@dataclass(frozen=True)
class Case:
    """One call, and how to judge it. Cases with the same `when` make one property."""

    when: str
    inputs: dict[str, Any]
    truth: dict[str, Any] = field(default_factory=dict)
    function: str = ""
    returns: tuple[str, ...] = ()
    rule: Close | Holds = Close()
    expected: Any = None
    may_change_input: bool = False

    def knowing(self, **truth: Any) -> "Case":
        """Add facts that the rule is given and the student's function is not."""
        return replace(self, truth=truth)

    @property
    def call(self) -> Call:
        """What a student's process is told of it."""
        return Call(self.function, self.inputs, self.may_change_input)


@record
@dataclass(frozen=True)
class Outcome:
    """What came of a call: a value, or else the type of its `error` and the `detail`.

    `changed` names the inputs that it wrote into, and `unseeded` a generator that it ignored while
    it drew its randomness elsewhere.
    """

    value: Any = None
    error: str = ""
    detail: str = ""
    changed: str = ""
    unseeded: str = ""
    barred: str = ""
    printed: str = ""


@record
@dataclass(frozen=True)
class MistakeSignature:
    """How to recognise a known mistake: by its outcomes on the cases that it fails.

    Where those depend on free choices, `spot(got, expected, *inputs, **truth)` recognises it.
    """

    diagnosis: str
    outcomes: dict[int, Outcome]
    spot: Callable[..., bool] | None = None


@record
@dataclass(frozen=True)
class PairSignature:
    """How to recognise two known mistakes made together: by a fingerprint of one case's result."""

    mistakes: tuple[int, int]
    case: int
    fingerprint: np.ndarray


@record
@dataclass(frozen=True)
class Suite:
    """An exercise's cases, drawn from one seed, with what the reference gives for them.

    Only `cases` decide whether an answer passes. The rest serves hints: `examples` are those of the
    docstrings, which signatures number after the cases, and `spares` confirm a suspected fault.
    `contest` names the score that earns the points, if passing only admits an answer to one.
    """

    cases: list[Case]
    barred: list[str]
    signatures: list[MistakeSignature] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    examples: list[Case] = field(default_factory=list)
    spares: list[Case] = field(default_factory=list)
    pairs: list[PairSignature] = field(default_factory=list)
    contest: str = ""

    def with_examples(self) -> "Suite":
        """The suite in which the examples follow the cases, as if they were cases too."""
        return replace(self, cases=self.cases + self.examples)

    @property
    def calls(self) -> list[Call]:
        """What a student's process is told of the cases."""
        return [case.call for case in self.cases]
