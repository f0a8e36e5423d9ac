"""Run the public checks of a saved notebook as grading will, and see what grading will lack."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

from mvalib.workbook.catalogue import ExerciseInfo
from mvalib.workbook.checks.verdict import Verdict, blocked
from mvalib.workbook.execution.channel import Channel, Stopped
from mvalib.workbook.execution.client import NotebookClient
from mvalib.workbook.execution.processes import child_process
from mvalib.workbook.execution.tries import Open, Try, best_tries, doubted, hinted, stopped_try
from mvalib.workbook.execution.worker import Worker
from mvalib.workbook.notebook.imports import imports_in
from mvalib.workbook.notebook.reading import Cell
from mvalib.workbook.notebook.repair import repair_notebook
from mvalib.workbook.notebook.template import Template
from mvalib.workbook.work.installing import distribution_name

_PROCESS = "starts another process, which grading refuses: use threads or a plain loop"
_REFUSED = {
    **dict.fromkeys(("os.fork", "os.system", "os.posix_spawn", "subprocess.Popen"), _PROCESS),
    "socket.connect": "uses the network, which grading refuses",
}


class _WatchingWorker(Worker):
    """A worker that notes what the student's code does that a sandbox would not let it."""

    def __init__(self, channel: Channel) -> None:
        super().__init__(channel)
        self._folder, self._noted, self._made = Path.cwd(), set[str](), set[Path]()
        sys.addaudithook(self._hear)

    def _is_theirs(self) -> bool:
        """Whether their code asked for this, and not an import or mvalib on its way."""
        frame: Any = sys._getframe(2)
        while frame and frame.f_globals is not self.namespace:
            module = str(frame.f_globals.get("__name__"))
            if module.startswith(("importlib", "mvalib.datasets", "mvalib.mylabs", "matplotlib")):
                return False
            frame = frame.f_back
        return frame is not None

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _REFUSED and self._is_theirs():
            self._noted.add(_REFUSED[event])
        elif event == "open" and isinstance(arguments[0], str | Path) and self._is_theirs():
            path = Path(arguments[0]).resolve()
            is_installed = any(map(path.is_relative_to, (sys.prefix, sys.base_prefix, "/proc")))
            if set(arguments[1] or "w") & set("wxa"):
                self._made.add(path)
            elif is_installed or path in self._made or not path.is_file():
                pass
            elif path.is_relative_to(self._folder):
                name = path.relative_to(self._folder).as_posix()
                self._noted.add(f"reads {name}: hand that in with the notebook")
            else:
                self._noted.add(
                    f"reads {path}, which grading will lack: move it beside the notebook"
                )

    def lacking(self) -> list[str]:
        """What was noted so far."""
        return sorted(self._noted)


def _course_distributions() -> set[str]:
    """mvalib and all that it requires: what a grader is sure to have."""
    found, pending = set[str](), ["mvalib"]
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            with suppress(metadata.PackageNotFoundError):
                required = metadata.requires(name) or ()
                pending += [distribution_name(each) for each in required if "extra ==" not in each]
    return found


def _imported(sources: Iterable[str]) -> set[str]:
    return {module.partition(".")[0] for module, _ in imports_in(sources)}


def _lacking_imports(modules: set[str], folder: Path) -> dict[str, str]:
    """For each of these modules that grading may lack, the words for it."""
    lacking = {}
    if not modules:
        return {}
    providers, certain = metadata.packages_distributions(), _course_distributions()
    for module in modules:
        if (folder / f"{module}.py").exists() or (folder / module).is_dir():
            lacking[module] = f"imports your own {module}: hand that in with the notebook"
        elif certain.isdisjoint(map(distribution_name, providers.get(module, ()))):
            lacking[module] = (
                f"imports {module}, which is not one of the course's packages: do without it, "
                "or ask your instructor to install it for grading"
            )
    return lacking


@dataclass(frozen=True)
class PublicRun:
    """The verdict on each exercise, the repairs in `notes`, and what grading will lack."""

    verdicts: list[tuple[ExerciseInfo, Verdict]]
    notes: list[str]
    warnings: list[str]


def _verdict(
    client: NotebookClient, template: Template, exercise: ExerciseInfo, tries: Mapping[str, Try]
) -> Verdict:
    """An answer that fails while it calls an earlier one that fails is not blamed for that."""
    tried = tries[exercise.key]
    called = set() if tried.verdict.passed else client.notebook.program.reach(exercise.functions)
    if client.notebook.program.is_answered(exercise.functions):
        for earlier in template.exercises[: template.exercises.index(exercise)]:
            theirs, names = tries[earlier.key].verdict, called.intersection(earlier.functions)
            if names and not theirs.passed:
                return blocked(min(names), earlier.label, theirs.blank)
    return hinted(client, exercise, template.assignment.public_suite(exercise.key), tried)


def run_public_checks(cells: list[Cell], template: Template, folder: Path) -> PublicRun:
    """Check a notebook from a clean state, with its code running in `folder`."""
    notebook = repair_notebook(cells, template)
    client = NotebookClient(partial(child_process, folder, _WatchingWorker), notebook)
    lacking: dict[str, list[str]] = {}

    def attempt(open_: Open, exercise: ExerciseInfo, earlier: Mapping[str, Try]) -> Try:
        suite, session = template.assignment.public_suite(exercise.key), None
        try:
            with open_(exercise.functions, ()) as session:
                outcomes = session.run(suite, exercise.seconds)
                verdict = session.public_verdict(suite, outcomes)
                session.channel.allow(exercise.seconds)
                session.channel.send(("lacking", ()))
                noted = session.channel.receive(10**6)
                if verdict.passed or exercise.key not in lacking:
                    lacking[exercise.key] = noted
                return doubted(
                    Try(int(verdict.passed), verdict, quoting=True), session, exercise, outcomes
                )
        except Stopped as stop:
            return stopped_try(stop, session, exercise)

    tries = best_tries(client, template.exercises, attempt)
    given = {"mvalib", "__main__", *sys.stdlib_module_names, *_imported(template.statements)}
    imports = {
        exercise.key: _imported(notebook.program.sources_behind(exercise.functions)) - given
        for exercise in template.exercises
    }
    words = _lacking_imports(set().union(*imports.values()), folder)
    affected: dict[str, list[str]] = {}
    for exercise in template.exercises:
        modules = sorted(imports[exercise.key] & words.keys())
        for what in [*map(words.__getitem__, modules), *lacking.get(exercise.key, ())]:
            affected.setdefault(what, []).append(exercise.number)
    return PublicRun(
        [(each, _verdict(client, template, each, tries)) for each in template.exercises],
        notebook.repairs + client.repairs,
        [f"The code behind {', '.join(numbers)} {what}." for what, numbers in affected.items()],
    )
