"""Shape an assignment for one course: skip exercises, questions or sections, or make them optional.

A skipped exercise loses its answer cell, and the lesson loses the cells that would call it. One
that remaining work calls can be skipped only under `[given]`, which hands its answer out.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from autograder.authoring.assignment import Assignment
from autograder.authoring.consistency import lab_imports, needed_keys
from autograder.authoring.sections import SectionCell, without_markers
from autograder.model.toml_file import Table
from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.notebook.statements import Statement


def _named(assignment: AssignmentInfo, table: Table) -> tuple[set[str], set[str]]:
    """The keys of the exercises and questions that a table lists, and the sections that it does."""
    items = assignment.graded
    by_name = {e.number.lower(): e.key for e in assignment.exercises}
    by_name |= {item.key.lower(): item.key for item in items}
    keys, sections = set(), set()
    for name in table.texts(assignment.name):
        wanted = name.strip().lower().removesuffix(".py")
        found = [s for s in assignment.sections if wanted in (s.lower(), s[4:].lower())]
        if wanted in by_name:
            keys.add(by_name[wanted])
        elif found:
            sections.update(found)
        else:
            raise table.error(
                f"{assignment.name} has nothing named {name!r}: give the key or number of an "
                f"exercise, the key of a question, or one of {', '.join(assignment.sections)}."
            )
    return keys | {item.key for item in items if item.section in sections}, sections


def given_keys(assignment: AssignmentInfo, settings: Table) -> set[str]:
    """The keys of the exercises that `[given]` lists, whose answers the course hands out."""
    table = settings.table("given")
    keys, sections = _named(assignment, table)
    for question in assignment.questions:
        if question.key in keys and question.section not in sections:
            raise table.error(f"{question.key} is a written question: list it under [skip].")
    return keys & {exercise.key for exercise in assignment.exercises}


def shaped_info(assignment: AssignmentInfo, settings: Table) -> AssignmentInfo:
    """The description of the assignment under `[skip]`, `[given]` and `[optional]`."""
    skipped, sections = _named(assignment, settings.table("skip"))
    skipped |= given_keys(assignment, settings)
    optional, _ = _named(assignment, settings.table("optional"))
    exercises = [replace(e, further=e.further or e.key in optional) for e in assignment.exercises]
    questions = [replace(q, further=q.key in optional) for q in assignment.questions]
    shaped = replace(
        assignment,
        sections=tuple(section for section in assignment.sections if section not in sections),
        exercises=tuple(exercise for exercise in exercises if exercise.key not in skipped),
        questions=tuple(question for question in questions if question.key not in skipped),
        skipped=tuple(exercise for exercise in exercises if exercise.key in skipped),
    )
    if (skipped or optional) and all(x.further for x in shaped.graded):
        raise settings.error(
            f"[skip], [given] and [optional] leave nothing required in {assignment.name}: keep "
            "an exercise, or take the assignment out of [weights]."
        )
    return shaped


def functions_taken(assignment: Assignment) -> set[str]:
    """The functions that an assignment imports from those that it requires."""
    return {name for _, s in assignment.program.statements for name in lab_imports(s.source)}


def needed_answers(assignment: Assignment, info: AssignmentInfo, called: set[str]) -> set[str]:
    """The skipped exercises that the remaining ones, or the functions in `called`, rest on."""
    wanted = {name for exercise in info.exercises for name in exercise.functions} | called
    cells = {assignment.code_cells[step.cell].id for step in assignment.program.steps(wanted)}
    return cells & {exercise.key for exercise in info.skipped}


def _names_in_order(node: ast.AST) -> Iterator[ast.Name]:
    """The names in some code, in the order in which Python comes to them."""
    if isinstance(node, ast.Name):
        yield node
    first = [node.value] if isinstance(node, ast.Assign) else []
    for child in dict.fromkeys([*first, *ast.iter_child_nodes(node)]):
        yield from _names_in_order(child)


def _set_before_use(statement: Statement) -> frozenset[str]:
    """The global names whose earlier values do not matter to a statement."""
    names = reversed(list(_names_in_order(ast.parse(statement.source))))
    first_use = {name.id: name.ctx for name in names}
    assigned = {name for name, use in first_use.items() if isinstance(use, ast.Store)}
    return statement.binds - statement.reads | assigned & statement.writes


def _unusable(assignment: Assignment, gone: set[str]) -> set[int]:
    """The positions of the statements that define the `gone` exercises, or rest on them."""
    statements = assignment.program.statements
    imported = {name for _, found in statements if found.kind == "import" for name in found.binds}
    undefined: set[str] = set()
    unusable = set()
    for position, (number, statement) in enumerate(statements):
        answers = assignment.code_cells[number].id in gone and statement.kind != "import"
        undefined -= _set_before_use(statement) if undefined else set()
        uses = (statement.reads | statement.later_reads) & undefined
        if answers or uses or gone.intersection(needed_keys(statement.source)):
            unusable.add(position)
            undefined |= statement.writes - imported
    return unusable


def _cut_cells(assignment: Assignment, info: AssignmentInfo, given: set[str]) -> dict[str, str]:
    """For each code cell that is left out, those of its statements that the others still need."""
    program, cells = assignment.program, assignment.code_cells
    unusable = _unusable(assignment, {exercise.key for exercise in info.skipped} - given)
    cut = {cells[program.statements[position][0]].id for position in unusable}
    cut |= {cell.id for cell in cells if cell.section not in info.sections}
    cut -= given | {exercise.key for exercise in info.exercises}
    needed: set[int] = set()
    for position, (number, statement) in enumerate(program.statements):
        if cut and cells[number].id not in cut:
            needed.update(program.positions(statement.reads | statement.later_reads, position))
    kept: dict[str, list[str]] = {cell_id: [] for cell_id in cut}
    for position, (number, statement) in enumerate(program.statements):
        if cells[number].id in cut and position in needed - unusable:
            kept[cells[number].id].append(statement.source)
    return {cell_id: "\n\n".join(statements) for cell_id, statements in kept.items()}


def shaped_cells(
    assignment: Assignment, info: AssignmentInfo, given: set[str]
) -> Iterator[SectionCell]:
    """The cells that the course keeps. `given` are the skipped exercises whose answers stay."""
    cut, skipped = _cut_cells(assignment, info, given), {e.key: e for e in info.skipped}
    questions = {question.key for question in info.questions}
    # A question is asked in the Markdown cell above its answer.
    unasked = {
        cell.id
        for prompt, answer in pairwise(assignment.cells)
        if answer.question and answer.id not in questions
        for cell in (prompt, answer)
        if cell.kind == "markdown" and cell.id not in questions
    }
    for cell in assignment.cells:
        is_shown = cell.section in info.sections
        if cell.id in skipped and (is_shown or cell.id in given):
            rest = "Its answer is given: run the next cell."
            rest = rest if cell.id in given else "The cells that need it are left out."
            note = f"**Exercise {skipped[cell.id].number}** is skipped in this course. {rest}"
            yield SectionCell(f"{cell.id}-skipped", "markdown", note, cell.path)
        if cell.id in given:
            yield SectionCell(f"{cell.id}-given", "code", without_markers(cell.source), cell.path)
        elif cell.id in cut:
            if cut[cell.id]:
                yield SectionCell(f"{cell.id}-kept", "code", cut[cell.id], cell.path)
        elif is_shown and cell.id not in unasked:
            yield cell
