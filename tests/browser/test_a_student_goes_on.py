"""What is on the screen after a slip, a long wait or a reopening, in a window 1,024 pixels wide."""

import os
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import NOTEBOOK
from tests.default_source import written

START = "import numpy as np\nfrom mvalib import *\nz = np.linspace(-3, 3, 7)"
ANSWER = """def soft_threshold(z, t):
    while t == 1.875:
        print("again")
    return z - np.clip(z, -t, t)"""
SLIDER = """explore(lambda ax, t: ax.plot(soft_threshold(z, t)), seconds=3,
    t=slider("threshold", 0.0, 1.875, 0.5, 0.125))"""
LOOP = """def distances_by_loop(X, Z):
    D = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        for j in range(len(Z)):
            D[i, j] = np.sqrt(np.sum(X[i] - Z[j]) ** 2)
    return D"""
# The number of lines on the screen, less the number in the text.
EXTRA_LINES = """node => {
    const lines = node.textContent.trimEnd().split("\\n").length;
    const height = parseFloat(getComputedStyle(node).lineHeight);
    return Math.max(0, Math.floor(node.getBoundingClientRect().height / height + 0.3) - lines);
}"""


@pytest.fixture
def page(lab):
    return lab.page


@pytest.fixture
def run_all(lab, request):
    """Open a notebook of these cells, and run it."""

    def run(**sources):
        path = lab.open_cells(request.node.originalname, **sources)
        lab.command("notebook:run-all-cells")
        return path

    return run


def test_a_stuck_slider_says_so_and_a_reopened_one_shows_its_last_picture(lab, page, run_all):
    path = run_all(start=START, answer=ANSWER, view=SLIDER)
    cell = lab.select("view")
    expect(cell.locator("img:visible")).to_have_count(1)
    cell.locator(".noUi-handle").press("End")
    expect(cell.locator(".widget-html")).to_contain_text("Working for")
    expect(cell.locator(".widget-html")).to_contain_text("which is not shown")
    cell.locator(".noUi-handle").press("Home")
    expect(cell.locator(".mva-still")).to_contain_text("threshold = 0.")
    expect(cell.locator(".widget-html")).to_have_text("")
    lab.command("docmanager:save")
    assert path.stat().st_size < 200_000
    last = cell.locator(".mva-still img").get_attribute("src")

    lab.close()
    lab.open(path)
    cell = lab.select("view")
    expect(cell.get_by_text("model not found")).to_be_attached()
    expect(cell.get_by_text("model not found")).to_be_hidden()
    expect(cell.locator("img:visible")).to_have_attribute("src", last)
    expect(cell.get_by_text("Run this cell to get its sliders back")).to_be_visible()

    # A notebook that was changed elsewhere is not trusted, and may have no style of its own.
    path.write_text(path.read_text().replace("import numpy as np", "import numpy  as np"))
    lab.close()
    lab.open(path)
    expect(lab.select("view").locator("img:visible")).to_have_count(1)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_run_all_goes_on_after_an_endless_loop_and_a_flood_of_figures(lab, run_all):
    flood = """import matplotlib.pyplot as plt
def polynomial_features(x, degree):
    for _ in range(30 if degree == 31 else 0):
        plt.figure(figsize=(0.3, 0.3)).add_axes((0, 0, 1, 1)).set_axis_off()
        plt.show()
with needs():
    polynomial_features(z, 31)"""
    endless = "with needs(seconds=4):\n    soft_threshold(z, 1.875)"
    path = run_all(start=START, answer=ANSWER, endless=endless, flood=flood, end="print(6 * 7)")
    expect(lab.select("end").locator(".jp-OutputArea")).to_contain_text("42")
    output = lab.select("endless").locator(".jp-OutputArea")
    expect(output).to_contain_text("in your soft_threshold")
    expect(output).not_to_contain_text("Working for")
    lab.command("docmanager:save")
    cells = {cell.id: cell for cell in nbformat.read(path, 4).cells}
    assert sum("image/png" in found.get("data", ()) for found in cells["flood"].outputs) == 8
    assert any("data" in found for found in cells["endless"].outputs)  # the line of progress


def test_messages_and_read_outs_fit_the_window(lab, run_all, work):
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
        message = lab.select(key).locator(".jp-OutputArea pre:visible", has_text=words).last
        assert len(message.text_content()) > 80 and message.evaluate(EXTRA_LINES) == 0
    cell = lab.select("view")
    expect(cell.locator(".widget-readout")).to_have_text(["100", "1e-6", "0.20"])
    assert cell.locator(".noUi-base").last.bounding_box()["width"] >= 170


def test_a_mistyped_file_name_gives_no_traceback(lab, run_all):
    run_all(typo="from mvalib.datasets.photographs import *\nread_photograph('lfet.jpg')")
    output = lab.select("typo").locator(".jp-OutputArea")
    expect(output).to_contain_text("lfet.jpg")
    assert len(output.inner_text().strip().splitlines()) <= 3


def test_a_written_answer_can_be_typed_as_the_lesson_says(lab, page, new_work):
    work = new_work(solved=False)
    assert any("once on `YOUR ANSWER HERE` and press Enter" in c["source"] for c in work.cells)
    question = work.questions[0]
    work.cells[:] = work.cells[work.at(question) - 2 : work.at(question) + 1]
    lab.open(work.save(lab.folder / "written"))
    page.locator(".jp-RenderedMarkdown").get_by_text("YOUR ANSWER HERE").click()
    page.keyboard.press("Enter")
    expect(page.locator(".jp-Notebook.jp-mod-editMode")).to_be_visible()
    page.keyboard.type("rather more variance")
    typed = page.evaluate(f"{NOTEBOOK}.content.activeCell.model.toJSON()")
    assert typed["cell_type"] == "markdown" and "rather more variance" in typed["source"]


def test_a_breakpoint_of_either_kind_stops_once_under_a_check(lab, page):
    answer = "def soft_threshold(z, t):\n    STOP\n    return z + np.clip(z, -t, t)"
    lab.open_cells(
        "debugged",
        start=f"{START}\nset_up('lab1', version='')",
        prompt=answer.replace("STOP", "breakpoint()"),
        margin=answer.replace("STOP", "pass"),
        check="check('soft_threshold')",
    )
    lab.run("start"), lab.run("prompt"), lab.select("check")
    lab.begin("notebook:run-cell")
    page.locator(".jp-Stdin-input").press("c")
    page.keyboard.press("Enter")
    expect(page.locator(".mva-card")).to_be_visible()

    lab.run("margin")
    page.locator(".jp-DebuggerBugButton:visible").click()
    page.get_by_text("function variables").wait_for()  # until then, the debugger moves the focus
    cell = page.locator(".jp-NotebookPanel:visible .jp-Cell").nth(2)
    margin = cell.locator("div.cm-gutter.cm-breakpoint-gutter")
    margin.click(position={"x": 5, "y": margin.bounding_box()["height"] - 12})  # the last line
    page.wait_for_selector(".jp-DebuggerBreakpoint", state="attached")
    lab.select("check")
    lab.begin("notebook:run-cell")
    page.wait_for_function("jupyterapp.commands.isEnabled('debugger:next')")
    expect(page.locator(".mva-card")).to_have_count(0)
    lab.command("debugger:continue")
    expect(lab.select("check").locator(".mva-card mark")).to_be_visible()
    lab.command("application:toggle-right-area")


def test_the_card_fits_the_window_and_follows_the_theme(lab, tmp_path):
    shots = Path(os.environ.get("MVA_SCREENSHOTS", tmp_path))
    distances = written("lab2").exercise("pairwise_distances").answer
    gabor = written("lab3").exercise("gabor_kernel").answer.replace("gabor_kernel(", "whole(")
    sources = [
        f"import numpy as np\nfrom mvalib import check\n{distances}\n{LOOP}",
        'check("pairwise_distances")',
        f"{gabor}\ndef gabor_kernel(*args):\n    g = whole(*args)\n    g[-1] = 0\n    return g",
        'check("gabor_kernel")',
    ]
    page = lab.page
    page.set_viewport_size({"width": 1200, "height": 3200})
    cells = {f"cell{number}": source for number, source in enumerate(sources)}
    lab.open_cells("card", **cells)
    for cell_id in cells:
        lab.run(cell_id)
    expect(page.locator(".mva-card")).to_have_count(2)
    card = page.locator(".mva-card").first
    expect(card.locator("mark")).to_have_text("np.sum(X[i] - Z[j]) ** 2")
    colours = set()
    for theme, width in (("Dark", 640), ("Light", 1200)):
        page.set_viewport_size({"width": width, "height": 3200})
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        page.wait_for_function(f"document.body.dataset.jpThemeName === 'JupyterLab {theme}'")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        assert card.evaluate("c => c.parentNode.scrollWidth <= c.parentNode.clientWidth + 1")
        colours.add(card.evaluate("card => getComputedStyle(card).color"))
        for number in (1, 3):
            page.locator(".jp-Cell").nth(number).screenshot(path=shots / f"{theme}{number}.png")
    assert len(colours) == 2
