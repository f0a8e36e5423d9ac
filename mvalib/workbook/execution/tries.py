"""Try each exercise by the shortcut, and before it loses points, as Run All would.

The shortcut runs only the statements that an exercise seems to depend on, so it can confirm a
pass and nothing else. A failure stands once it was met after all of the student's own code.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace

from mvalib.workbook.catalogue import ExerciseInfo
from mvalib.workbook.checks.cases import Outcome, Suite
from mvalib.workbook.checks.explanation import needs_hints, with_hints
from mvalib.workbook.checks.verdict import Verdict
from mvalib.workbook.execution.channel import Crashed, Stopped, TimedOut
from mvalib.workbook.execution.client import (
    HASTY,
    LITERAL,
    PATIENT,
    Mode,
    NotebookClient,
    NotLoaded,
    Session,
    stopped_verdict,
)
from mvalib.workbook.execution.worker import StandIn
from mvalib.workbook.notebook.obstacles import CRASH, SLOW, obstacle_in

Open = Callable[[Sequence[str], Sequence[StandIn]], AbstractContextManager[Session]]

# What code raises when it was written for another version of a library.
_OTHER_VERSION = ("AttributeError", "TypeError")
_HINT_SECONDS = 3
_PASSED_THERE = "Its saved check shows a pass, so the student's computer may differ from this one."


@dataclass(frozen=True)
class Try:
    """What came of one try at an exercise.

    `doubt` says why lost points may not be the student's doing, and `wants` in which modes another
    try may do better. `stood_in` names the functions that the reference replaced. The verdict is
    `quoting` if it is on the public cases, from a process that knew no secret. `errors` are the
    types of what the calls raised.
    """

    share: float
    verdict: Verdict
    doubt: str = ""
    wants: frozenset[Mode] = frozenset()
    stood_in: list[str] = field(default_factory=list)
    measure: float | None = None
    quoting: bool = False
    errors: tuple[str, ...] = ()

    def tells_as_much_as(self, other: "Try") -> bool:
        """Whether the two failed in the same way, and this one says no less about it."""
        mine, theirs = self.verdict, other.verdict
        same = (self.share, mine.summary, mine.when) == (other.share, theirs.summary, theirs.when)
        same &= self.errors == other.errors
        return same and theirs.diagnosis in ("", mine.diagnosis)


def doubted(
    tried: Try,
    session: Session,
    exercise: ExerciseInfo,
    outcomes: Sequence[Outcome] = (),
    stood_in: Collection[str] = (),
) -> Try:
    """The try, with whatever in its session or its `outcomes` casts doubt on its lost points."""
    if tried.share == 1:
        return tried
    notebook, obstacles = session.notebook, session.obstacles
    met = obstacles.behind(exercise.functions, stood_in)
    in_calls = (obstacle_in(outcome.error, outcome.detail) for outcome in outcomes if outcome.error)
    doubts = [obstacles.sentence(obstacle, position) for position, obstacle in met]
    doubts += [tried.doubt, *map(obstacles.sentence, filter(None, in_calls))]
    is_foreign = any(outcome.error in _OTHER_VERSION for outcome in outcomes)
    if (is_foreign or notebook.broken_cells(exercise.functions)) and tried.quoting:
        doubts.append(_PASSED_THERE * notebook.shows_a_pass(exercise))
    wants = {PATIENT for _, obstacle in met if obstacle == SLOW}
    if notebook.program.replace_earlier(session.forgiven, exercise.functions):
        wants.add(LITERAL)  # the error may have ended that cell for the student too
    doubt, errors = next(filter(None, doubts), ""), tuple(outcome.error for outcome in outcomes)
    return replace(tried, doubt=doubt, wants=frozenset(wants), errors=errors)


def stopped_try(
    stop: Stopped,
    session: Session | None,
    exercise: ExerciseInfo,
    passed_public: bool = False,
    stood_in: Collection[str] = (),
) -> Try:
    """The try whose worker gave no usable reply. There is no `session` if it was still loading."""
    verdict = stopped_verdict(stop)
    if session is None:
        doubt = f"The notebook could not be run to its end: its code {stop}."
        return Try(0, verdict, doubt, frozenset([PATIENT] * isinstance(stop, NotLoaded)))
    doubt = session.obstacles.sentence(CRASH) * isinstance(stop, Crashed)
    if isinstance(stop, TimedOut) and passed_public:
        doubt = session.obstacles.sentence(SLOW)
    elif isinstance(stop, TimedOut) and session.notebook.shows_a_pass(exercise):
        doubt = _PASSED_THERE
    quoting = not session.knows_secrets
    return doubted(Try(0, verdict, doubt, quoting=quoting), session, exercise, (), stood_in)


class _RunAll:
    """One process with all of the student's own code loaded, for the exercises that failed."""

    def __init__(
        self, client: NotebookClient, names: list[str], labs: Sequence[StandIn], mode: Mode
    ) -> None:
        positions = client.notebook.program.own_positions(names)
        self._load = lambda: client.load(positions, client.reachable(labs, positions), mode)
        self._stack = ExitStack()
        self._session: Session | None = None
        self._failure: Stopped | None = None

    @contextmanager
    def open(self, names: Sequence[str], stand_ins: Sequence[StandIn]) -> Iterator[Session]:
        if self._failure:
            raise self._failure
        try:
            self._session = self._session or self._stack.enter_context(self._load())
        except Stopped as stop:
            self._failure = stop
            raise
        try:
            self._session.stand_in(stand_ins)
            yield self._session
        except Stopped:
            self.close()
            raise

    def close(self) -> None:
        self._session = None
        self._stack.close()


def _kept(earlier: Try | None, later: Try, mode: Mode) -> Try:
    """The later try is closer to Run All, but points that were earned are kept."""
    if earlier is None or later.share > earlier.share:
        return later
    if mode.literal:
        return earlier
    is_same = earlier.verdict == later.verdict if later.quoting else earlier.tells_as_much_as(later)
    if earlier.share > later.share or is_same:
        return replace(earlier, doubt=later.doubt, wants=later.wants)
    return replace(later, quoting=False)  # the shortcut, where hints are sought, fails otherwise


def hinted(client: NotebookClient, exercise: ExerciseInfo, public: Suite, tried: Try) -> Verdict:
    """The verdict that counts, with what a new process finds out about it on the public cases."""
    if tried.quoting and not tried.doubt and needs_hints(tried.verdict):
        with suppress(Stopped), client.open(exercise.functions) as session:
            session.channel.allow(_HINT_SECONDS)
            session.channel.send(("explain", (public,)))
            return with_hints(tried.verdict, session.channel.receive(10**6))
    return tried.verdict


def best_tries(
    client: NotebookClient,
    exercises: Sequence[ExerciseInfo],
    attempt: Callable[[Open, ExerciseInfo, Mapping[str, Try]], Try],
    labs: Sequence[StandIn] = (),
    contests: Collection[str] = (),
) -> dict[str, Try]:
    """By key, the try that counts. `attempt` makes one, and is given those made so far.

    A contest is slow and seldom earns all its points, so it takes the shortcut last, if at all.
    """
    program = client.notebook.program
    tries: dict[str, Try] = {}

    def wants(exercise: ExerciseInfo, mode: Mode) -> bool:
        tried = tries.get(exercise.key)
        if mode is HASTY:
            return (tried is None or tried.share < 1) and program.leaves_out(exercise.functions)
        return tried is not None and mode in tried.wants

    for exercise in exercises:
        if not (exercise.key in contests and wants(exercise, HASTY)):
            tries[exercise.key] = attempt(client.open, exercise, tries)
    postponed = [exercise for exercise in exercises if exercise.key not in tries]
    for mode in (HASTY, PATIENT, LITERAL):
        again = [exercise for exercise in exercises if wants(exercise, mode)]
        if not again:
            continue
        if mode is PATIENT:
            client.forget_slow()
        names = [name for exercise in again for name in exercise.functions]
        with closing(_RunAll(client, names, labs, mode)) as run_all:
            for exercise in again:
                later = attempt(run_all.open, exercise, tries)
                tries[exercise.key] = _kept(tries.get(exercise.key), later, mode)
    for exercise in postponed:
        if (whole := tries[exercise.key]).measure is None:
            shortcut = attempt(client.open, exercise, tries)
            tries[exercise.key] = shortcut if shortcut.share == 1 else _kept(shortcut, whole, HASTY)
    return tries
