"""Find what would break for students although each file of a source is well formed."""

import ast
import builtins
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.util import find_spec

from autograder.authoring.assignment import Assignment, load
from autograder.model.file_entries import files_below
from autograder.model.source import AssignmentSource, read_source
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.notebook.statements import DYNAMIC, split

_GIVEN_BY_JUPYTER = {*dir(builtins), "display", "get_ipython", "__mva_magic__"}


def lab_imports(code: str) -> Iterator[str]:
    """The functions that some code imports from `mvalib.mylabs`."""
    for node in ast.walk(ast.parse(code)) if "mylabs" in code else ():
        match node:
            case ast.ImportFrom("mvalib.mylabs", names):
                yield from (alias.name for alias in names if alias.name != "report")
            case ast.Attribute(ast.Name("mylabs"), name) if name != "report":
                yield name


def _texts_given(code: str, functions: Collection[str]) -> Iterator[str]:
    """The texts that some code passes to these functions, or lists under an option so named."""
    for node in ast.walk(ast.parse(code)) if any(name in code for name in functions) else ():
        match node:
            case ast.Call(ast.Name(name), values) | ast.keyword(
                str(name), ast.List(values) | ast.Tuple(values)
            ) if name in functions:
                constants = (each.value for each in values if isinstance(each, ast.Constant))
                yield from (value for value in constants if isinstance(value, str))


def needed_keys(code: str) -> Iterator[str]:
    """The exercises that some code names in `needs(...)` or `needs=[...]`."""
    return _texts_given(code, {"needs"})


def _gone_in_calls(assignment: Assignment) -> Iterator[str]:
    """Exercises and assignments that a cell names in a call of mvalib, and that do not exist."""
    exercises = [e.info for each in (*assignment.required, assignment) for e in each.exercises]
    keys = {key for exercise in exercises for key in (exercise.key, exercise.number)}
    functions = {name for exercise in exercises for name in exercise.functions}
    names = {each.name for each in assignment.source.with_required()}
    statements = assignment.program.statements
    own = {name for _, found in statements if found.kind != "import" for name in found.binds}
    for number, statement in statements:
        code, cell = statement.source, assignment.code_cells[number]
        checked = set(_texts_given(code, {"check", "hint", "failed_case"} - own)) - functions
        for key in sorted(checked.union(needed_keys(code)) - keys):
            yield (
                f"{cell.place(code)} needs {key!r}, which is no exercise's key. Mend it, or "
                "remove it."
            )
        for name in _texts_given(code, {"progress", "hand_in"} - own):
            if name.lower() not in names:
                yield f"{cell.place(code)} names {name!r}, but this is {assignment.name}. Mend it."


def _missing_in_cells(assignment: Assignment) -> Iterator[str]:
    earlier = [exercise for each in assignment.required for exercise in each.exercises]
    functions = {name for exercise in earlier for name in exercise.check.functions}
    statements = assignment.program.statements
    is_dynamic = any(found.always or found.later_reads & DYNAMIC for _, found in statements)
    defined = assignment.names.union(_GIVEN_BY_JUPYTER, *(s.later_writes for _, s in statements))
    for number, statement in statements:
        place = assignment.code_cells[number].place(statement.source)
        for name in sorted(set(lab_imports(statement.source)) - functions):
            yield (
                f"{place} imports {name}, which no exercise of a required assignment defines. "
                "Restore that exercise, or name its assignment under `requires` in course.toml."
            )
        used = set() if is_dynamic else statement.reads | statement.later_reads
        for name in sorted(used - defined):
            yield f"{place} uses {name}, which no cell defines. Define it, or remove its use."
    if assignment.exercises and not is_dynamic and "check" not in defined:
        yield (
            f"{assignment.cells[0].path}: the test cells call check, which no cell imports. Add "
            '`from mvalib import check`, in a cell that is not "source-only".'
        )


def _left_behind(assignment: Assignment) -> Iterator[str]:
    """Files that a cell names, which lie in the source but would not reach students."""
    source = assignment.source
    shipped = {path.name for path in files_below(source.library)}
    private = {path.name: path for path in files_below(source.folder) if path.name not in shipped}
    for number, statement in assignment.program.statements:
        is_named = any(name.removesuffix(".py") in statement.source for name in private)
        for node in ast.walk(ast.parse(statement.source)) if is_named else ():
            match node:
                case ast.Constant(str(text)):
                    name = text.rpartition("/")[2]
                case ast.Import([ast.alias(module)]) | ast.ImportFrom(str(module)):
                    is_lost = f"{module}.py" in private and not find_spec(module)
                    name = f"{module}.py" if is_lost else ""
                case _:
                    continue
            if name in private and not (source.data and isinstance(node, ast.Constant)):
                yield (
                    f"{assignment.code_cells[number].place(statement.source)} uses {private[name]}"
                    f", which students do not get. Move it into a package in {source.library}."
                )


def _defined(code: str) -> set[str]:
    return {name for found in split(code)[1] if found.kind != "import" for name in found.binds}


def _missing_in_checks(assignment: Assignment) -> Iterator[str]:
    for exercise in assignment.exercises:
        for name in sorted(set(exercise.check.functions) - assignment.names):
            path = exercise.checks_file
            yield f"{path} has cases for {name}, which no cell defines. Rename it."
        # One that replaces nothing would leave the reference to pass in its place.
        for number, answer in enumerate(exercise.check.alternatives, 1):
            if not _defined(answer) & _defined(exercise.answer):
                yield (
                    f"{exercise.checks_file}: correct answer {number} to {exercise.key} defines "
                    "nothing that the answer cell does. Rename its function."
                )
    source = read_source(assignment.source.root)
    for path in sorted({exercise.checks_file for exercise in assignment.exercises}):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Attribute(
                    ast.Call(ast.Name("reference"), [ast.Constant(str(other))]), name
                ):
                    if (
                        other not in source.names
                        or name not in load(source.assignment(other)).names
                    ):
                        yield (
                            f"{path}, line {node.lineno} uses {name} of {other}, which is gone. "
                            "Restore it, or remove its use."
                        )


def require_complete(assignment: Assignment) -> None:
    """Refuse an assignment that uses an exercise, a name or a file that is not there."""
    for missing in (_left_behind, _missing_in_cells, _gone_in_calls, _missing_in_checks):
        for message in missing(assignment):
            raise UserError(message)


def _names(assignment: AssignmentInfo) -> Iterable[tuple[str, str]]:
    for exercise in assignment.exercises:
        yield from (("key", exercise.key), ("number", exercise.number))
        yield from (("function", name) for name in exercise.functions)
    yield from (("picture", name) for name in assignment.pictures)


def require_unique(sources: Sequence[AssignmentSource], built: Sequence[AssignmentInfo]) -> None:
    """Refuse a name that is used twice, since students give names without their assignment."""
    owners: dict[tuple[str, str], AssignmentSource] = {}
    for source, assignment in zip(sources, built, strict=True):
        for kind, name in _names(assignment):
            if other := owners.get((kind, name)):
                folders = " and ".join(dict.fromkeys(map(str, (other.folder, source.folder))))
                raise UserError(f"The {kind} {name!r} is used twice, in {folders}: rename one.")
            owners[kind, name] = source
