"""A failed check's card in JupyterLab."""

import os
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.default_source import written

NOTEBOOK = "jupyterapp.shell.currentWidget"
LOOP = """def distances_by_loop(X, Z):
    D = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        for j in range(len(Z)):
            D[i, j] = np.sqrt(np.sum(X[i] - Z[j]) ** 2)
    return D"""


def run_cell(page, number):
    page.evaluate(
        f"""number => {{
            {NOTEBOOK}.content.activeCellIndex = number;
            jupyterapp.commands.execute('notebook:run-cell');
        }}""",
        number,
    )


def test_the_card_fits_the_window_and_follows_the_theme(page, jupyter, tmp_path):
    shots = Path(os.environ.get("MVA_SCREENSHOTS", tmp_path))
    distances = written("lab2").exercise("pairwise_distances").answer
    gabor = written("lab3").exercise("gabor_kernel").answer.replace("gabor_kernel(", "whole(")
    sources = [
        f"import numpy as np\nfrom mvalib import check\n{distances}\n{LOOP}",
        'check("pairwise_distances")',
        f"{gabor}\ndef gabor_kernel(*args):\n    g = whole(*args)\n    g[-1] = 0\n    return g",
        'check("gabor_kernel")',
    ]
    cells = [nbformat.v4.new_code_cell(s, metadata={"tags": ["raises-exception"]}) for s in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "card.ipynb")
    with jupyter("jupyter", "lab", cwd=tmp_path) as address:
        page.set_viewport_size({"width": 1200, "height": 3200})
        page.goto(f"{address}/lab/tree/card.ipynb?token=test")
        page.wait_for_selector(".jp-Notebook .jp-Cell")
        page.wait_for_function(f"{NOTEBOOK}.sessionContext.session?.kernel?.status === 'idle'")
        for number in range(4):
            run_cell(page, number)
        expect(page.locator(".mva-card")).to_have_count(2)
        card = page.locator(".mva-card").first
        expect(card.locator("mark")).to_have_text("np.sum(X[i] - Z[j]) ** 2")
        colours = set()
        for theme, width in (("Light", 1200), ("Dark", 640)):
            page.set_viewport_size({"width": width, "height": 3200})
            page.evaluate(
                "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
                ".then(() => null)",
                f"JupyterLab {theme}",
            )
            page.wait_for_function(f"document.body.dataset.jpThemeName === 'JupyterLab {theme}'")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            assert card.evaluate("c => c.parentNode.scrollWidth <= c.parentNode.clientWidth + 1")
            colours.add(card.evaluate("card => getComputedStyle(card).color"))
            for number in (1, 3):
                page.locator(".jp-Cell").nth(number).screenshot(path=shots / f"{theme}{number}.png")
        assert len(colours) == 2
