"""Start an author's own source, from the one in `starter/`."""

from pathlib import Path

from autograder.model.file_entries import files_below
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole

_STARTER = Path(__file__).parent / "starter"
_IGNORED = "/build/\n/work/\n__pycache__/\n.ipynb_checkpoints/\n"


def create_source(root: Path) -> None:
    """Fill a folder, which may be a repository already. No file that is there is changed."""
    files = {path.relative_to(_STARTER): path for path in files_below(_STARTER)}
    kept = {Path("README.md")}
    for name in sorted({Path(name.parts[0]) for name in files} - kept):
        if (root / name).exists():
            raise UserError(f"{root / name} exists and would be overwritten: name a new folder.")
    contents = {name: path.read_bytes() for name, path in files.items()}
    for name, content in (contents | {Path(".gitignore"): _IGNORED.encode()}).items():
        if not (root / name).exists():
            write_whole(root / name, content)
