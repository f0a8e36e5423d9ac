"""A student works in JupyterLab, and an instructor in the formgrader, as people do."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from autograder.course.creation import create
from autograder.gradebook.connection import open_gradebook
from tests.default_source import CATALOGUE, SOURCE, written


def answer(lab, key, source):
    """Type an answer, run it and its test cell, and return what the check shows."""
    lab.select(key).locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(source)
    lab.page.keyboard.press("Shift+Enter")
    return lab.run(f"{key}-check")


@pytest.mark.parametrize("assignment", CATALOGUE.names)
def test_a_student_errs_is_told_why_mends_it_and_saves(lab, mva, new_work, assignment):
    lab.open(path := lab.folder / f"{assignment}.ipynb")
    task, work = written(assignment).exercises[0], new_work(assignment)
    lab.select(task.key)
    lab.command("notebook:run-all-above")

    diagnosis = work.wrong(task.key)
    shown = answer(lab, task.key, work[task.key])
    expect(shown).to_contain_text(diagnosis.replace("`", ""))  # the card sets those as code
    expect(shown).not_to_contain_text("Traceback")
    expect(answer(lab, task.key, task.answer)).to_contain_text(f"✓ {task.info.label}")

    lab.command("docmanager:save")
    said = mva("check", path, check=False).stdout
    assert said.startswith("✓") and said.count("✓") == 1


@pytest.mark.parametrize("assignment", ["lab1", "lab2", "lab3"])
def test_moving_a_slider_changes_the_picture(lab, new_work, assignment):
    work = new_work(assignment)
    first = next(cell["id"] for cell in work.cells if re.search(r"\bslider\(", cell["source"]))
    del work.cells[work.at(first) + 1 :]
    lab.open(work.save(lab.folder / "solved"))
    lab.command("notebook:run-all-cells")
    cell = lab.select(first)
    picture = cell.locator("img.widget-image")

    def pixels():
        return picture.evaluate("async image => (await (await fetch(image.src)).blob()).size")

    before, box = pixels(), picture.bounding_box()
    address_before = picture.get_attribute("src")
    cell.locator(".noUi-handle").first.press("End")
    expect(picture).not_to_have_attribute("src", address_before)
    assert pixels() != before and picture.bounding_box()["height"] == box["height"]


def test_an_instructor_grades_by_the_button_and_by_hand(page, jupyter, work, mva, tmp_path):
    course = create(tmp_path / "course", SOURCE)
    diagnosis = work.wrong("ridge")
    work[work.questions[0]] = "It fits the noise: $\\|w\\|$ grows. <script>window.ran = 1</script>"
    work.save(course.folder("submitted", "ada", "lab1"))
    twin = shutil.copytree(course.root, tmp_path / "twin")

    with jupyter("jupyter-lab", cwd=course.root) as address:
        page.goto(f"{address}/lab?token=test")
        page.goto(f"{address}/formgrader/manage_submissions/lab1")
        page.locator("td.autograde a").click()
        expect(page.locator("#success-modal")).to_contain_text("1 graded now")
        with open_gradebook(course) as gradebook:
            notebook = gradebook.find_submission_notebook("lab1", "lab1", "ada")
            submission, score = notebook.id, notebook.score
        assert f"median {score:g}," in mva("grade", "lab1", cwd=twin).stdout

        page.goto(f"{address}/formgrader/submissions/{submission}/")
        expect(page.get_by_text("It fits the noise:")).to_be_visible()
        expect(page.locator("input#ridge-check")).to_have_attribute("placeholder", "0")
        points = page.locator(f"#{work.questions[0]}")
        points.press_sequentially("15")
        points.blur()
        expect(points).to_have_value("")  # refused, where the formgrader would save the maximum
        for box, text in ((work.questions[0], "1,5"), (f"{work.questions[0]}-comment", "Say why.")):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(f"#{box}").press_sequentially(text)
                page.locator(f"#{box}").blur()
        assert page.evaluate("window.ran") is None

        page.goto(f"{address}/formgrader/manage_submissions/lab1")
        page.locator("td.generate-feedback a").click()
        expect(page.locator("#success-modal")).to_be_visible()

    page.context.set_offline(True)
    page.goto(course.feedback_page("ada", "lab1").as_uri())
    for text in (diagnosis.replace("`", ""), "1.5 / 2", "Say why."):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.locator(".quoted math")).to_be_visible()
    assert page.evaluate("window.ran") is None
