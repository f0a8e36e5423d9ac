"""Tell when a download is that of another assignment, before it replaces anyone's work."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from autograder.model.course import Course
from autograder.model.file_entries import files_below
from autograder.model.origins import MOODLE, Origin
from mvalib.errors import UserError
from mvalib.workbook.notebook.reading import Cell, Unreadable, parse
from mvalib.workbook.notebook.template import defined_in

_SAMPLE = 25
_REMEDY = "Nothing was collected. If it is the right download, add --force."


def _notebooks(folder: Path) -> list[list[Cell]]:
    notebooks = []
    for path in files_below(folder):
        if ".ipynb" in path.name.lower():
            with suppress(Unreadable):
                notebooks.append(parse(path.read_bytes(), path.name))
    return notebooks


def _signs(notebooks: Iterable[list[Cell]]) -> set[str]:
    """The ids of the graded cells, and the functions, which outlast the loss of those ids."""
    cells = [cell for notebook in notebooks for cell in notebook]
    functions = {name for cell in cells if cell.kind == "code" for name in defined_in(cell.source)}
    return functions | {cell.grade_id for cell in cells if cell.grade_id}


def _texts(notebooks: Iterable[list[Cell]]) -> set[str]:
    return {cell.source for notebook in notebooks for cell in notebook}


def require_its_notebooks(
    course: Course, assignment: str, drafts: Collection[Path], is_collected: bool
) -> None:
    """Refuse a download in which most senders' notebooks are those of another assignment.

    A project is handed in with the labs that it requires. So once a lab `is_collected`, a download
    in which that project is answered is the project's.
    """
    folders = {
        name: course.root / ("source" if name in course.ordinary_assignments else "release") / name
        for name in course.assignments
    }
    blanks = {name: _notebooks(folder) for name, folder in folders.items()}
    signs = {name: _signs(notebooks) for name, notebooks in blanks.items()}
    counts = Counter(sign for found in signs.values() for sign in found)
    signs = {name: {s for s in found if counts[s] == 1} for name, found in signs.items()}
    if not signs[assignment]:
        return
    later = [
        source.name
        for source in course.assignment_sources
        if is_collected and source.name != assignment
        if assignment in {required.name for required in source.with_required()}
    ]
    votes: Counter[str] = Counter()
    for draft in list(drafts)[:_SAMPLE]:
        held: dict[str, list[list[Cell]]] = {}
        for notebook in _notebooks(draft):
            found = _signs([notebook])
            shares = {name: len(found & own) / len(own) for name, own in signs.items() if own}
            if shares[best := max(shares, key=shares.__getitem__)] > 0:
                held.setdefault(best, []).append(notebook)
        answered = [name for name in later if _texts(held.get(name, ())) - _texts(blanks[name])]
        votes.update((answered or [assignment] * (assignment in held) or list(held)[::-1])[:1])
    ours = votes.pop(assignment, 0)
    if votes.total() > ours:
        other = votes.most_common(1)[0][0]
        raise UserError(f"This looks like the download of {other}, not {assignment}. {_REMEDY}")


def require_its_participants(
    assignment: str,
    senders: Collection[Origin],
    earlier: Mapping[str, Origin],
    listed: Mapping[str, str],
) -> None:
    """Refuse a download in which Moodle numbers the students anew, as in each assignment.

    `listed` holds the worksheet's students by number. Without it, one name may be a namesake's.
    """
    known = {s: o for s, o in earlier.items() if o.platform == MOODLE and not o.group}
    theirs = [origin for origin in senders if origin.platform == MOODLE]
    if {origin.key for origin in theirs} & {origin.key for origin in known.values()}:
        return
    names = {origin.name for origin in known.values()}
    renumbered = any(known[s].key not in listed for s in listed.values() if s in known)
    if theirs and renumbered or sum(origin.name in names for origin in theirs) > 1:
        raise UserError(
            f"Moodle numbers these students otherwise than in {assignment}'s earlier download, so "
            f"this one is of another assignment. {_REMEDY}"
        )
