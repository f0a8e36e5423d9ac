"""Each part of the project runs alone after a restart, and none waits for a lab."""

import builtins
from collections import defaultdict

import nbformat
import pytest
from nbclient import NotebookClient

from mvalib.workbook.notebook.statements import split
from tests import default_source
from tests.work import Work


def parts():
    """The cells of the solved project, under the heading of each part."""
    found, heading = defaultdict(list), ""
    for cell in Work("project", source=default_source).cells:
        if cell["cell_type"] == "markdown" and cell["source"].startswith("# "):
            heading = cell["source"].splitlines()[0][2:]
        found[heading.partition(":")[0]].append(cell)
    return found


@pytest.mark.parametrize("part", ["Part A", "Part B", "Part C", "Part D", "The challenge"])
def test_a_part_defines_every_name_that_it_uses(part):
    code = [cell["source"] for cell in parts()[part] if cell["cell_type"] == "code"]
    statements = [statement for cell in code for statement in split(cell)[1]]
    used = {name for found in statements for name in found.reads | found.later_reads}
    defined = {name for found in statements for name in found.writes}
    assert len(code) > 5 and not used - defined - set(dir(builtins))


def test_a_part_run_alone_with_blank_labs_gives_its_results(tmp_path):
    for lab in ("lab1", "lab2", "lab3"):
        Work(lab, solved=False, source=default_source).save(tmp_path)
    notebook = nbformat.read(Work("project", source=default_source).save(tmp_path), 4)
    notebook.cells = list(map(nbformat.from_dict, parts()["Part A"]))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    said = " ".join("".join(output.get("text", "") for output in outputs).split())
    assert "⏳" not in said and "Test error in %" in said
    assert "lasso (1.12)" in said and "not answered yet in lab1.ipynb" in said
