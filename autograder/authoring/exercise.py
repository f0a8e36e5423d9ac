"""How an author declares the check of an exercise."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from autograder.authoring.shipping import body, ship
from mvalib.workbook.checks.cases import Case, Close, Holds
from mvalib.workbook.checks.timeout import DEFAULT_SECONDS

Cases = Iterator[Case]
Draw = TypeVar("Draw", bound=Callable[..., Iterable[Case]])
CellBody = Callable[[], None]
Steps = Mapping[float, float]
_MOST_CASES = 10_000


def _as_tuple(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def case(when: str, /, **inputs: Any) -> Case:
    """One case: a call, and the words that complete "Fails when ...".

    The inputs are in the order of the function's arguments.
    """
    shipped = {name: ship(value) if callable(value) else value for name, value in inputs.items()}
    return Case(when, shipped)


def _listed(drawn: object, function: str) -> list[Case]:
    """The cases that an author's generator yields for a function."""
    cases = list(islice(drawn, _MOST_CASES + 1)) if isinstance(drawn, Iterable) else None
    if cases is None or not all(isinstance(each, Case) for each in cases):
        raise TypeError(f"write each case of {function} as `yield case(...)`")
    if len(cases) > _MOST_CASES:
        raise ValueError(f"{function} has more than {_MOST_CASES:,} cases")
    return cases


@dataclass
class Mistake:
    """A wrong answer: the reference with `edits` made, or followed by the `cell`."""

    diagnosis: str
    edits: Mapping[str, str]
    spot: Callable[..., bool] | None
    cell: CellBody | None = None

    def __call__(self, cell: CellBody) -> CellBody:
        """Take the decorated function's body as the wrong answer."""
        self.cell = cell
        return cell


@dataclass(frozen=True)
class Contest:
    """A hidden trial that earns points in steps, once the exercise's ordinary checks pass."""

    function: str
    draw: Callable[[np.random.Generator, Mapping[str, Any]], Case]
    measure: Callable[..., float]
    name: str
    steps: Callable[[Mapping[str, Any]], Steps]
    seconds: float


def share_earned(steps: Steps, measured: float) -> float:
    """The share of a contest's points that this score earns."""
    return max((share for least, share in steps.items() if measured >= least), default=0)


@dataclass
class Exercise:
    """The check of the answer cell marked `exercise="<key>"`.

    `barred` holds dotted names of Python functions, classes or whole modules. `seconds` is the
    time that an answer has in grading, for the public cases and again for the hidden ones.
    """

    key: str
    number: str
    title: str
    points: float
    further: bool = False
    barred: Sequence[str] = ()
    seconds: float = DEFAULT_SECONDS
    mistakes: list[Mistake] = field(default_factory=list, init=False)
    hint_steps: list[str] = field(default_factory=list, init=False)
    contest: Contest | None = field(default=None, init=False)
    _groups: list[tuple[Callable[..., Iterable[Case]], dict[str, Any]]] = field(
        default_factory=list, init=False
    )
    _alternatives: list[CellBody] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        for name, value in (("points", self.points), ("seconds", self.seconds)):
            if not (isinstance(value, int | float) and 0 <= value < math.inf):
                raise ValueError(f"{name} must be a number from 0 up, not {value!r}")
        if isinstance(self.number, float):  # 1.10 would become 1.1
            raise TypeError(f'put the number of {self.key} in quotes, as in "1.10"')
        self.barred = _as_tuple(self.barred)

    def cases(
        self,
        function: str,
        returns: str | Sequence[str] = (),
        rule: Close | Holds | None = None,
        may_change_input: bool = False,
    ) -> Callable[[Draw], Draw]:
        """Decorate a generator of cases for one function. `returns` names what that gives back.

        With `may_change_input`, an answer that writes into its arguments is still correct.
        """
        if not isinstance(function, str):
            raise TypeError('name the function in quotes, as in cases("ridge")')
        if not isinstance(rule, Close | Holds | None):
            raise TypeError("a rule is Close(...) or Holds(...)")

        def register(draw: Draw) -> Draw:
            settings = {
                "function": function,
                "returns": _as_tuple(returns),
                "rule": rule or Close(),
                "may_change_input": may_change_input,
            }
            self._groups.append((draw, settings))
            return draw

        return register

    def mistake(
        self,
        diagnosis: str,
        edits: Mapping[str, str] | None = None,
        spot: Callable[..., bool] | None = None,
    ) -> Mistake:
        """Declare a wrong answer: as `{old: new}` edits of the reference, or as a decorator."""
        if not isinstance(edits, Mapping | None):
            raise TypeError('give the edits of a mistake as a dict, such as {"old": "new"}')
        self.mistakes.append(Mistake(diagnosis, edits or {}, spot))
        return self.mistakes[-1]

    def hints(self, *steps: str) -> None:
        """Declare what `hint(key)` says, from the idea to an outline. Use words, and no code."""
        if not all(isinstance(step, str) for step in steps):
            raise TypeError("give each hint as a string of its own")
        self.hint_steps += steps

    def also_correct(self, cell: CellBody) -> CellBody:
        """Decorate a function whose body is a correct answer, written another way."""
        self._alternatives.append(cell)
        return cell

    def ranked(
        self,
        function: str,
        measure: Callable[..., float],
        name: str,
        steps: Callable[[Mapping[str, Any]], Steps],
        seconds: float,
    ) -> Callable[[Callable[..., Case]], Callable[..., Case]]:
        """Decorate `draw(rng, settings)`, which gives the one case of a contest.

        `measure(got, *inputs, **truth)` scores the result, and `steps(settings)` maps each least
        measure to its share of the points. `settings` is the `[challenge]` table of `mva.toml`.
        """

        def register(draw: Callable[..., Case]) -> Callable[..., Case]:
            self.contest = Contest(function, draw, measure, name, steps, seconds)
            return draw

        return register

    @property
    def functions(self) -> list[str]:
        """The names of the functions that have cases."""
        return list(dict.fromkeys(settings["function"] for _, settings in self._groups))

    @property
    def alternatives(self) -> list[str]:
        """The code of each answer given to `also_correct`."""
        return [body(cell) for cell in self._alternatives]

    def draw(self, rng: np.random.Generator) -> list[Case]:
        """The cases for this generator, still without their expected values."""
        drawn = []
        for draw, settings in self._groups:
            rule = settings["rule"]
            if isinstance(rule, Holds):
                rule = replace(rule, test=ship(rule.test))
            elif rule.after is not None:
                rule = replace(rule, after=ship(rule.after))
            cases = _listed(draw(rng), settings["function"])
            drawn += [replace(found, **settings | {"rule": rule}) for found in cases]
        return drawn
