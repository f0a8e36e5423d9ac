"""The challenge: its parts, what the handout holds, its scoring, and the reference's AP."""

import hashlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays, scalar_dtypes
from PIL import Image

from autograder.authoring.exercise import share_earned
from mvalib.datasets import fetching, trees, voc
from mvalib.datasets.challenge import MOST_BOXES, load_challenge
from mvalib.errors import Unavailable, UserError
from mvalib.synthetic.orchards import orchard, orchards
from solutions.project.challenge_data import TEST_TILES, disguised, load_split, write_student_parts
from solutions.project.s30_challenge_checks import STEPS, challenge, held_out_ap
from tests.default_source import ROOT, written

BCCD = Path(__file__).resolve().parents[3] / "shared" / "data" / "bccd"
NONE = np.empty((0, 4))
TRUTH = np.array([[0.0, 0, 10, 10], [20, 20, 30, 30]])


@pytest.fixture(params=["trees", "white cells"])
def real(request):
    """The settings of each real data set."""
    if request.param == "white cells":
        if not BCCD.is_dir():
            pytest.skip(f"the BCCD blood smears are not in {BCCD}")
        return {"folder": str(BCCD), "name": "WBC"}
    try:
        fetching.folder("trees")
    except Unavailable as error:
        pytest.skip(str(error))
    return {}


@pytest.fixture
def own(tmp_path):
    """The settings of a flat folder of ten images."""
    (folder := tmp_path / "voc").mkdir()
    rng = np.random.default_rng(0)
    for i in range(10):
        image, boxes = orchard((1, 2), 2, rng)
        Image.fromarray(image).save(folder / f"{i}.png")
        voc.write_labels(folder / f"{i}.xml", image.shape, "bush", boxes[:1], boxes[1:])
    return {"folder": str(folder), "name": "bush"}


def with_lists(settings, **lists):
    (place := Path(settings["folder"], "ImageSets", "Main")).mkdir(parents=True)
    for part, stems in lists.items():
        (place / f"{part}.txt").write_text("\n".join(stems))
    return settings


def fingerprints(part):
    return [hashlib.sha256(image.tobytes()).digest() for image in part.images]


def ap(got, difficult=NONE):
    return held_out_ap(got, [], [], [None], truth=[TRUTH], difficult=[difficult], iou=0.5)


def test_each_tile_is_in_one_part():
    count = sum(down * across for down, across in trees.GRIDS.values())
    assert sorted(trees.TRAINING + trees.VALIDATION + TEST_TILES) == list(range(count))


@pytest.mark.parametrize(
    ("lists", "sizes"),
    [
        ({}, [6, 2, 2]),
        ({"train": "012", "val": "3", "test": "45"}, [3, 1, 2]),
        ({"trainval": "01234567", "test": "89"}, [6, 2, 2]),
        ({"train": "01234", "val": "567", "trainval": "01234567"}, [4, 3, 1]),
        ({"test": "01"}, [6, 2, 2]),
    ],
)
def test_a_folder_is_split_by_its_own_lists_where_it_has_them(own, lists, sizes):
    files = load_split(with_lists(own, **lists)).files
    stems = [{pair.image.stem for pair in part} for part in files.values()]
    assert list(map(len, stems)) == sizes
    assert len(set.union(*stems)) == sum(sizes)
    for part, found in (("val", stems[1]), ("test", stems[2])):
        assert found == set(lists.get(part, found))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "tree"}, r"classes are \['bush'\]"),
        ({"name": None}, "needs both"),
        ({"folder": "voc"}, "absolute path"),
        ({"iou": 50}, "iou is 50"),
        ({"iou": "0.5"}, "iou is '0.5'"),
        ({"class": "bush"}, "no setting 'class'"),
    ],
)
def test_bad_settings_are_named(own, change, message):
    with pytest.raises(UserError, match=message):
        load_split(own | change)


def test_an_image_in_two_parts_is_refused(own):
    with pytest.raises(UserError, match="3 is in both train.txt and test.txt"):
        load_split(with_lists(own, train="0123", test="34"))


def stems_of(settings):
    files = load_split(settings).files
    return ["".join(sorted(pair.image.stem for pair in part)) for part in files.values()]


@pytest.mark.parametrize(
    "names", [("Train", "Validation", "Test"), ("training_set", "VALID", "testset")]
)
def test_lists_are_read_as_labelling_tools_name_them(own, names):
    lists = dict(zip(names, ("0123456", "7", "89"), strict=True))
    lists[f"bush_{names[2]}"] = ["8  1", "9 -1"]
    assert stems_of(with_lists(own, **lists)) == ["0123456", "7", "89"]


def test_lists_of_unknown_parts_are_refused_rather_than_split_anew(own):
    with pytest.raises(UserError, match="Which part is .*fit.txt"):
        load_split(with_lists(own, fit="01234567", holdout="89"))


def test_one_list_of_everything_is_split_for_the_instructor(own):
    before = stems_of(own)
    assert stems_of(with_lists(own, default="0123456789")) == before


def test_each_part_may_be_a_subfolder_and_the_test_stays_out_of_the_handout(own, tmp_path):
    folder = Path(own["folder"])
    for part, stems in {"train": "0123456", "valid": "7", "test": "89"}.items():
        (folder / part).mkdir()
        for number, stem in enumerate(stems):  # so that the parts share their files' names
            for path in list(folder.glob(f"{stem}.*")):
                path.rename(folder / part / f"{number}{path.suffix}")
    assert stems_of(own) == ["0123456", "0", "01"]
    given_out = load_challenge(write_student_parts(own, tmp_path / "bundled"))
    known = given_out.training + given_out.validation
    assert len(known.images) == 8
    assert not set(fingerprints(known)) & set(fingerprints(load_split(own).test))


def test_a_part_with_no_object_is_refused(own):
    with pytest.raises(UserError, match="training part"):
        load_split(with_lists(own, train="0", val="1"))


def assert_hands_out_all_but_the_test(settings, bundled):
    split, folder = load_split(settings), write_student_parts(settings, bundled, [0.5, 0.7])
    given_out = load_challenge()
    assert given_out.steps == (0.5, 0.7)
    assert (given_out.name, given_out.iou) == (split.name, split.iou)
    for theirs, ours in (
        (given_out.training, split.training),
        (given_out.validation, split.validation),
    ):
        assert fingerprints(theirs) == fingerprints(ours)
        np.testing.assert_equal((theirs.boxes, theirs.difficult), (ours.boxes, ours.difficult))
    known = given_out.training + given_out.validation
    assert not set(fingerprints(known)) & set(fingerprints(split.test))
    assert sum(path.is_file() for path in bundled.rglob("*")) == 2 * len(known.images) + 1
    assert list(bundled.iterdir()) == [folder]


def test_the_handout_holds_all_but_the_test(real, own, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "BUNDLED", tmp_path / "bundled")
    assert_hands_out_all_but_the_test(own | {"iou": 0.7}, fetching.BUNDLED)
    assert_hands_out_all_but_the_test(real, fetching.BUNDLED)


def test_a_damaged_handout_is_named(tmp_path):
    with pytest.raises(UserError, match="unzip the handout again"):
        load_challenge(tmp_path)


def test_remembered_boxes_earn_nothing(real):
    split = load_split(real)
    remembered = split.test.boxes, [np.ones(len(boxes)) for boxes in split.test.boxes]
    for secret in range(30):
        known, test = disguised(split, np.random.default_rng(secret))
        truth = {"truth": test.boxes, "difficult": test.difficult, "iou": split.iou}
        measured = held_out_ap(remembered, known.images, known.boxes, test.images, **truth)
        assert share_earned(STEPS, measured) == 0


def test_a_contest_depends_on_its_secret_alone_and_hides_the_truth(own):
    first, again, other = (challenge.contest.draw(np.random.default_rng(s), own) for s in (1, 1, 2))
    np.testing.assert_equal((first.inputs, first.truth), (again.inputs, again.truth))
    assert first.inputs["test_images"][0].tobytes() != other.inputs["test_images"][0].tobytes()
    assert [len(items) for items in first.call.inputs.values()] == [8, 8, 2]


def test_the_reference_earns_every_point_and_the_baseline_none(real):
    case = challenge.contest.draw(np.random.default_rng(2027), real)
    got = written("project").run(["find_objects"])["find_objects"](*case.inputs.values())
    measured = challenge.contest.measure(got, *case.inputs.values(), **case.truth)
    assert measured >= (0.90 if real else 0.50)
    steps = challenge.contest.steps(real)
    assert share_earned(steps, measured) == 1
    baseline = written("project").run(["one_size_detector"])["one_size_detector"]
    got = baseline(*case.inputs.values())
    assert challenge.contest.measure(got, *case.inputs.values(), **case.truth) < min(steps)


def test_the_reference_finds_objects_that_are_far_from_square():
    images, boxes = orchards([4] * 5, np.random.default_rng(0))
    images, boxes = [image[:, ::4] for image in images], [each / (1, 4, 1, 4) for each in boxes]
    find_objects = written("project").run(["find_objects"])["find_objects"]
    got = find_objects(images[:4], boxes[:4], images[4:])
    assert held_out_ap(got, [], [], images[4:], truth=boxes[4:], difficult=[NONE], iou=0.5) > 0.9


def test_the_notebook_and_the_manual_state_the_steps_and_the_time():
    lesson = "\n".join(cell.source for cell in written("project").cells)
    manual = (ROOT / "docs" / "challenge.md").read_text(encoding="utf-8")
    for text in (lesson, manual):
        assert " | ".join(f"{least:.2f}" for least in STEPS) in text
        assert " | ".join(f"{challenge.points * share:g}" for share in STEPS.values()) in text
        assert f"{challenge.contest.seconds} seconds" in text


def test_a_box_on_a_difficult_object_is_neither_right_nor_wrong():
    extra = np.array([[50.0, 50, 60, 60]])
    got = [np.vstack([extra, TRUTH])], [[3, 2, 1]]
    assert (ap(got), ap(got, extra)) == (pytest.approx(2 / 3), 1)


def test_only_the_best_boxes_count():
    boxes = np.vstack([np.tile([90.0, 90, 99, 99], (300_000, 1)), TRUTH])
    scores = np.r_[np.zeros(300_000), 1, -1]
    assert ap(([boxes], [scores])) == 0.5
    assert ap(([boxes[-MOST_BOXES:]], [scores[-MOST_BOXES:]])) > 0.5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "got",
    [
        None,
        ([[]], [[]]),
        ([TRUTH], [[1.0]]),
        ([TRUTH], [[1, np.nan]]),
        ([TRUTH, TRUTH], [[1, 1], [1, 1]]),
        ([[[0, 0, 10, 10], [1]]], [[1, 1]]),
        ([[[0, 0, 10, 10**400]]], [[1]]),
        ([[[-1e308, -1e308, 1e308, 1e308]]], [[1]]),
        ([TRUTH[:, [2, 3, 0, 1]]], [[1, 1]]),
    ],
)
def test_an_unusable_result_scores_0(got):
    assert ap(got) == 0


PLAIN = st.recursive(
    st.none()
    | st.floats()
    | st.integers()
    | st.text(max_size=2)
    | arrays(scalar_dtypes(), array_shapes(min_dims=0, min_side=0, max_side=4)),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.integers(0, 1), inner),
    max_leaves=8,
)


@given(PLAIN, PLAIN)
def test_any_plain_result_gets_a_score(boxes, scores):
    for got in (boxes, (boxes, scores), ([boxes], [scores]), ([TRUTH], [scores])):
        assert 0 <= ap(got) <= 1
