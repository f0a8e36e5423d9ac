import nbformat
import pytest
from nbclient import NotebookClient

from tests.default_source import CATALOGUE, ROOT, info


@pytest.mark.parametrize("assignment", CATALOGUE.names)
def test_run_all_raises_nothing_outside_the_test_cells(assignment, tmp_path):
    notebook = nbformat.read(ROOT / f"labs/{assignment}.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [(cell.id, output) for cell in notebook.cells for output in cell.get("outputs", ())]
    failed = [cell for cell, output in outputs if output.output_type == "error"]
    assert failed == [f"{entry.key}-check" for entry in info(assignment).exercises]
    assert not [cell for cell, output in outputs if output.get("name") == "stderr"]
