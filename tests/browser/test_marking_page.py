"""Two markers at one question, by keyboard, through a lost connection and a restart."""

import csv
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from autograder.course.creation import create
from tests.autograder.desk import CORE, MOST, QUESTIONS
from tests.autograder.marking.serving import marking_server
from tests.autograder.pages import ACTIVE
from tests.small_source import SOURCE
from tests.work import Work

QUESTION, OTHER = QUESTIONS
# Each student's answer, and the rubric items that it meets.
ANSWERS = {
    "s1": ("Both: the weights vanish, and it predicts the mean.", "12"),
    "s2": ("The weights go to zero.", "1"),
    "s3": ("The weights go to zero.", "1"),
    "s4": ("It predicts the mean.", "2"),
    "s5": ("They grow.", "0"),
    "s6": ("Smaller weights.\n\n" + "\n\n".join(ACTIVE), "1"),
    "s7": ("Zero weights, so a constant prediction.", "12"),
    "s8": ("YOUR ANSWER HERE", ""),
    "s9": ("YOUR ANSWER HERE", ""),
}


class Person:
    """A marker in a browser of their own."""

    def __init__(self, browser, address, name):
        self.context, self.faults = browser.new_context(), []
        self.context.set_default_timeout(120_000)
        self.context.on("request", lambda r: "//127.0.0.1:" in r.url or self.faults.append(r.url))
        self.open(address)
        self.page.fill("#name", name)
        self.page.keyboard.press("Enter")
        self.page.get_by_role("link", name="Question 1").press("Enter")
        self.page.wait_for_selector(".answer")

    def open(self, address):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.goto(address)

    def press(self, *keys):
        for key in keys:
            self.page.wait_for_selector("body[aria-busy=false]")
            self.page.keyboard.press(key)

    def read(self):
        """The first student who wrote the answer on the screen, or None at the end."""
        self.page.wait_for_selector("body[aria-busy=false]")
        if not (shown := self.page.locator(".answer").all_inner_texts()):
            return None
        text = "YOUR ANSWER HERE" if "is blank" in shown[0] else shown[0].strip()
        return next(who for who, (answer, _) in ANSWERS.items() if text.startswith(answer[:16]))

    def mark(self):
        self.press(*ANSWERS[student := self.read()][1], "Enter")
        return student

    def turn_to(self, student):
        for _ in ANSWERS:
            if self.read() == student:
                return
            self.press("ArrowRight")
        raise AssertionError(self.page.inner_text("body"))

    def is_told(self, text):
        self.page.locator("#alert", has_text=text).wait_for()


def test_two_markers_work_one_question(browser, mva, tmp_path):
    root = create(tmp_path / "course", SOURCE).root
    for student, (text, _) in ANSWERS.items():
        work = Work()
        work[QUESTION], work[OTHER] = text, "The mean."
        work.save(root / "submitted" / student / "lab1")
    mva("grade", "lab1", cwd=root)

    with ExitStack() as server:
        address = server.enter_context(marking_server(root, "lab1"))
        stranger = browser.new_page()
        stranger.goto(address.partition("#")[0])
        stranger.locator("#alert", has_text="needs its token").wait_for()
        stranger.close()
        one, two = Person(browser, address, "one"), Person(browser, address, "two")
        marked = [one.mark(), two.mark()]

        assert one.read() != two.read()
        two.context.set_offline(True)
        marked.append(two.mark())
        two.is_told("not saved yet")
        two.context.set_offline(False)
        two.read()

        server.close()
        marked += [one.mark(), two.mark()]
        one.is_told("not saved yet")
        two.is_told("not saved yet")
        two.page.close()  # and gives up
        one.context.set_offline(True)  # or this one might be given the answer that two has marked
        server.enter_context(marking_server(root, "lab1", port=urlsplit(address).port))
        two.open(address)
        two.page.wait_for_selector("#status.good")
        one.context.set_offline(False)
        one.read()
        two.page.get_by_role("link", name="Question 1").press("Enter")
        two.page.wait_for_selector(".marking")

        one.press("r", *"1,5", "Tab", "Tab", "Tab", *"0,5")
        one.page.keyboard.press("Enter")
        one.page.wait_for_selector(".item >> text=+1.5")
        mva("grade", "lab1", "--force", cwd=root)
        while working := [person for person in (one, two) if person.read()]:
            marked += [person.mark() for person in working]
            assert len(marked) == len(set(marked))
        assert sorted(marked) == ["s1", "s2", "s4", "s5", "s6", "s7", "s8"]

        one.turn_to("s5")
        two.turn_to("s5")
        one.press("p", *"0,25", "Escape", "c", *"Look at the penalty.", "Control+Enter")
        one.read()
        two.press("1", "Enter")
        two.is_told("one has changed this mark")
        two.press("Enter", "k")
        two.turn_to("s4")
        two.press("p", "7", "Enter")
        two.is_told("out of range")
        two.press("Escape", "Escape", "c", *"pen", "ArrowDown", "Enter", "Enter")
        two.turn_to("s1")
        two.press("0", "Enter", "u")
        assert two.read() == "s1"

        one.press("?")
        one.page.get_by_text("Skip this answer").wait_for()
        one.press("Escape")
        one.page.get_by_role("link", name="lab1").press("Enter")
        one.page.get_by_role("link", name="Question 2").press("Enter")
        one.page.wait_for_selector("text=all 9 identical answers")
        one.press(*"0,5", "Enter")  # this question has no rubric items
        one.page.wait_for_selector("text=Every answer here is marked")
        assert one.faults == two.faults == []
        one.context.close()
        two.context.close()

    mva("export", "--to", "marks.csv", cwd=root)
    mva("grade", "lab1", cwd=root)
    with open(root / "marks.csv", encoding="utf-8") as file:
        rows = {r["student_id"]: r for r in csv.DictReader(file) if r["assignment"] == "lab1"}
    for student, (_, met) in ANSWERS.items():
        points = 1.5 * ("1" in met) + 0.5 * ("2" in met) + 0.25 * (student == "s5")
        row, share = rows[student], (sum(CORE.values()) + points + 0.5) / MOST
        assert float(row["manual_score"]) == points + 0.5
        assert float(row["mark"]) == pytest.approx(float(row["mark_max"]) * share, abs=0.0051)
        assert row["final"].lower() in ("true", "yes")
        page = BeautifulSoup(
            (root / f"feedback/{student}/lab1/lab1.html").read_bytes(), "html.parser"
        )
        text = " ".join(page.get_text(" ").split())
        assert f"Question 1 {points:g} / 2" in text and "tends to the mean" not in text
        for number, what in (("1", "weights"), ("2", "prediction")):
            assert f"{'✓' if number in met else '✗'} Says what becomes of the {what}." in text
        assert ("Look at the penalty." in text) == (student in ("s4", "s5"))
