import nbformat
import pytest
from nbclient import NotebookClient

from mvalib import catalogue


@pytest.mark.parametrize("assignment", catalogue.ASSIGNMENTS)
def test_run_all_raises_nothing_outside_the_test_cells(assignment, tmp_path):
    notebook = nbformat.read(catalogue.LABS / f"{assignment}.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [(cell.id, output) for cell in notebook.cells for output in cell.get("outputs", ())]
    failed = [cell for cell, output in outputs if output.output_type == "error"]
    assert failed == [f"{entry.key}-check" for entry in catalogue.entries(assignment)]
    assert not [cell for cell, output in outputs if output.get("name") == "stderr"]
