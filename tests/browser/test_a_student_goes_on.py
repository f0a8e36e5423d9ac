"""What is on the screen after a slip, a long wait or a reopening, in a window 1,024 pixels wide."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.test_in_a_browser import NOTEBOOK, command, select

START = "import numpy as np\nfrom mvalib import *\nz = np.linspace(-3, 3, 7)"
ANSWER = """def soft_threshold(z, t):
    while t == 1.875:
        print("again")
    return z - np.clip(z, -t, t)"""
SLIDER = """explore(lambda ax, t: ax.plot(soft_threshold(z, t)), seconds=3,
    t=slider("threshold", 0.0, 1.875, 0.5, 0.125))"""
# The number of lines on the screen, less the number in the text.
EXTRA_LINES = """node => {
    const lines = node.textContent.trimEnd().split("\\n").length;
    const height = parseFloat(getComputedStyle(node).lineHeight);
    return Math.max(0, Math.floor(node.getBoundingClientRect().height / height + 0.3) - lines);
}"""


@pytest.fixture(scope="module")
def server(browser, jupyter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slips")
    with jupyter("jupyter-lab", cwd=folder) as address:
        yield address, folder


@pytest.fixture
def run_all(page, server, request):
    """Open a notebook of these cells, whose ids are their names, and run it."""
    address, folder = server
    name = request.node.originalname

    def run(**sources):
        cells = [nbformat.v4.new_code_cell(text, id=key) for key, text in sources.items()]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, folder / f"{name}.ipynb")
        page.set_viewport_size({"width": 1024, "height": 900})
        page.goto(f"{address}/lab/workspaces/{name}/tree/{name}.ipynb?token=test")
        page.wait_for_selector(".jp-Notebook .jp-Cell")
        page.evaluate(f"{NOTEBOOK}.sessionContext.ready")
        command(page, "notebook:run-all-cells")
        return folder / f"{name}.ipynb"

    yield run
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


def test_a_stuck_slider_says_so_and_a_reopened_one_shows_its_last_picture(page, run_all):
    path = run_all(start=START, answer=ANSWER, view=SLIDER)
    cell = select(page, "view")
    expect(cell.locator("img:visible")).to_have_count(1)
    cell.locator(".noUi-handle").press("End")
    expect(cell.locator(".widget-html")).to_contain_text("Working for")
    expect(cell.locator(".widget-html")).to_contain_text("which is not shown")
    cell.locator(".noUi-handle").press("Home")
    expect(cell.locator(".mva-still")).to_contain_text("threshold = 0.")
    expect(cell.locator(".widget-html")).to_have_text("")
    command(page, "docmanager:save")
    assert path.stat().st_size < 200_000
    last = cell.locator(".mva-still img").get_attribute("src")

    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    page.reload()
    page.wait_for_selector(".jp-Notebook .jp-Cell")
    page.evaluate(f"{NOTEBOOK}.sessionContext.ready")
    cell = select(page, "view")
    expect(cell.get_by_text("model not found")).to_be_attached()
    expect(cell.get_by_text("model not found")).to_be_hidden()
    expect(cell.locator("img:visible")).to_have_attribute("src", last)
    expect(cell.get_by_text("Run this cell to get its sliders back")).to_be_visible()

    # A notebook that was changed elsewhere is not trusted, and may have no style of its own.
    path.write_text(path.read_text().replace("import numpy as np", "import numpy  as np"))
    page.reload()
    page.wait_for_selector(".jp-Notebook .jp-Cell")
    expect(select(page, "view").locator("img:visible")).to_have_count(1)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_run_all_goes_on_after_an_endless_loop_and_a_flood_of_figures(page, run_all):
    flood = """import matplotlib.pyplot as plt
def polynomial_features(x, degree):
    for _ in range(30 if degree == 31 else 0):
        plt.figure(figsize=(0.3, 0.3)).add_axes((0, 0, 1, 1)).set_axis_off()
        plt.show()
with needs():
    polynomial_features(z, 31)"""
    endless = "with needs(seconds=5):\n    soft_threshold(z, 1.875)"
    path = run_all(start=START, answer=ANSWER, endless=endless, flood=flood, end="print(6 * 7)")
    expect(select(page, "end").locator(".jp-OutputArea")).to_contain_text("42")
    output = select(page, "endless").locator(".jp-OutputArea")
    expect(output).to_contain_text("in your soft_threshold")
    expect(output).not_to_contain_text("Working for")
    command(page, "docmanager:save")
    cells = {cell.id: cell for cell in nbformat.read(path, 4).cells}
    assert sum("image/png" in found.get("data", ()) for found in cells["flood"].outputs) == 8
    assert any("data" in found for found in cells["endless"].outputs)  # the line of progress


def test_messages_and_read_outs_fit_the_window(page, run_all, work):
    work.wrong("ridge")
    sliders = """explore(lambda ax, a, b, c: ax.plot([a, b, c]), a=log_slider("λ", 1e-6, 100, 100),
    b=log_slider("C", 1e-6, 100, 1e-6),
    c=slider("distance from the origin", -0.5, 1.2, 0.2, 0.01))"""
    run_all(
        start=START,
        view=sliders,
        stand_in="from mvalib.mylabs import lasso\nwith needs():\n    lasso(np.eye(3), z[:3], 1.0)",
        answer=f"{work['least_squares']}\n{work['ridge']}",
        failing="check('ridge')",
    )
    for key, words in (("stand_in", "a stand-in"), ("failing", "failed_case")):
        message = select(page, key).locator(".jp-OutputArea pre:visible", has_text=words).last
        assert len(message.text_content()) > 80 and message.evaluate(EXTRA_LINES) == 0
    cell = select(page, "view")
    expect(cell.locator(".widget-readout")).to_have_text(["100", "1e-6", "0.20"])
    assert cell.locator(".noUi-base").last.bounding_box()["width"] >= 170


def test_a_mistyped_file_name_gives_no_traceback(page, run_all):
    run_all(typo="from mvalib.datasets.photographs import *\nread_photograph('lfet.jpg')")
    output = select(page, "typo").locator(".jp-OutputArea")
    expect(output).to_contain_text("lfet.jpg")
    assert len(output.inner_text().strip().splitlines()) <= 3


def test_a_written_answer_can_be_typed_as_the_lesson_says(page, server, new_work):
    address, folder = server
    work = new_work(solved=False)
    assert any("once on `YOUR ANSWER HERE` and press Enter" in c["source"] for c in work.cells)
    question = work.questions[0]
    work.cells[:] = work.cells[work.at(question) - 2 : work.at(question) + 1]
    work.save(folder / "written")
    page.goto(f"{address}/lab/workspaces/written/tree/written/lab1.ipynb?token=test")
    page.locator(".jp-RenderedMarkdown").get_by_text("YOUR ANSWER HERE").click()
    page.keyboard.press("Enter")
    expect(page.locator(".jp-Notebook.jp-mod-editMode")).to_be_visible()
    page.keyboard.type("rather more variance")
    typed = page.evaluate(f"{NOTEBOOK}.content.activeCell.model.toJSON()")
    assert typed["cell_type"] == "markdown" and "rather more variance" in typed["source"]
