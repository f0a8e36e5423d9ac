"""The course in solutions/, graded through the sandbox by `mva grade`."""

import pytest

from autograder.course.example_class import add_example_class
from mvalib.datasets import fetching
from mvalib.errors import Unavailable
from tests import default_source
from tests.work import Work

SECOND_VERSION = """
from mvalib.datasets.digits import load_digits
data = challenge_data()
SIDE = load_digits()[0].shape[1]
print(len(data.training.images))
def find_objects(train_images, train_boxes, test_images):
    boxes, scores = one_size_detector(train_images, train_boxes, test_images)
    return [each[:SIDE] for each in boxes], [each[:SIDE] for each in scores]
"""


@pytest.mark.parametrize("lab", ["lab2", "lab3"])
def test_the_reference_earns_all_and_no_ordinary_mistake_needs_review(real_desk, state, lab):
    Work(lab, source=default_source).save(real_desk.course.folder("submitted", "ada", lab))
    add_example_class(real_desk.course, 6, only=[lab], damaged=False)
    real_desk.run("grade", lab)
    found = {name: s.stored.record.findings for name, s in state(real_desk.course, lab).items()}
    assert {each.share for each in found.pop("ada")} == {1}
    others = [each for findings in found.values() for each in findings]
    assert any(each.verdict.when for each in others) and not any(each.doubt for each in others)


def test_the_challenge_scores_the_last_detector_whatever_was_tried_before(real_desk, state):
    try:
        for name in ("trees", "digits"):
            fetching.folder(name)
    except Unavailable as error:
        pytest.skip(str(error))
    works = {name: Work("project", solved=False, source=default_source) for name in ("ada", "bob")}
    reference = Work("project", source=default_source)["challenge"]
    works["ada"]["challenge"] = SECOND_VERSION
    works["bob"]["challenge"] = SECOND_VERSION
    for cell in (reference.replace("find_objects", "v2"), 'validate("v2", v2)\nfind_objects = v2'):
        works["bob"].insert(len(works["bob"].cells), cell)
    for name, work in works.items():
        work.save(real_desk.course.folder("submitted", name, "project"))
    real_desk.run("grade", "project")
    states = state(real_desk.course, "project")
    ada, bob = (
        next(each for each in states[name].stored.record.findings if each.key == "challenge")
        for name in works
    )
    assert (ada.doubt, bob.doubt) == ("", "")
    assert 0.1 < ada.measure < 0.4 and bob.measure > 0.55
