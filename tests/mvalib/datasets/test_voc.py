"""Pascal VOC files, and boxes that follow their image through crops and flips."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mvalib.datasets import voc
from mvalib.datasets.annotated import Annotated
from mvalib.errors import UserError

NONE = np.empty((0, 4))


def item(name="cat", xmin=3, ymin=2, xmax=10, ymax=6, more=""):
    box = f"<xmin>{xmin}</xmin><ymin>{ymin}</ymin><xmax>{xmax}</xmax><ymax>{ymax}</ymax>"
    return f"<object><name>{name}</name>{more}<bndbox>{box}</bndbox></object>"


def read(folder, *items, picture=None, opening="<annotation>", encoding="utf-8"):
    (picture or Image.new("RGB", (30, 20))).save(folder / "a.png")
    (folder / "a.xml").write_text(f"{opening}{''.join(items)}</annotation>", encoding=encoding)
    return voc.read(list(voc.pairs(folder).values()), "cat")


def test_corners_become_half_open_with_rows_first(tmp_path):
    assert read(tmp_path, item()).boxes[0].tolist() == [[1, 2, 6, 10]]


@pytest.mark.parametrize(
    ("items", "options"),
    [
        ([item(name=" Cat\n")], {}),
        ([item(xmin="3.0", ymax=" 6 ")], {}),
        ([item(), item(name="dog"), item(xmax=3, ymax=2)], {}),
        ([item(more=item(xmin=5).replace("object", "part"))], {}),
        (["<size><width>0</width><height>0</height></size>", item()], {}),
        (["<size><width>30</width><height>20</height></size>", item()], {}),
        ([item(more="<difficult>False</difficult>")], {}),
        ([item()], {"opening": '<annotation xmlns="urn:voc">'}),
        ([item()], {"encoding": "utf-16"}),
        ([item()], {"encoding": "utf-8-sig"}),
    ],
)
def test_other_ways_of_writing_one_box(tmp_path, items, options):
    assert read(tmp_path, *items, **options).boxes[0].tolist() == [[1, 2, 6, 10]]


def test_boxes_are_clipped_and_difficult_ones_kept_apart(tmp_path):
    found = read(tmp_path, item(xmin=0, xmax=99), item(more="<difficult>1</difficult>"))
    assert found.boxes[0].tolist() == [[1, 0, 6, 30]]
    assert found.difficult[0].tolist() == [[1, 2, 6, 10]]


@pytest.mark.parametrize("mode", ["L", "P", "RGBA", "I;16"])
def test_every_image_becomes_8_bit_rgb(tmp_path, mode):
    grey = Image.new("L", (30, 20), 51)
    picture = Image.new(mode, (30, 20), 51 * 257) if mode == "I;16" else grey.convert(mode)
    (image,) = read(tmp_path, picture=picture).images
    np.testing.assert_array_equal(image, np.full((20, 30, 3), 51, np.uint8), strict=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (item(xmin="3,5"), "object 1: <xmin> is '3,5'"),
        (item(ymax="nan"), "<ymax> is 'nan'"),
        (item(xmax=""), "<xmax> is missing"),
        (item(xmin=20), "Swap them"),
        (item(name=""), "<name> is missing"),
        (item(more="<difficult>maybe</difficult>"), "Give 0 or 1"),
        (item(xmin=0.1, ymin=0.1, xmax=0.5, ymax=0.9), "fractions"),
        (item(ymin=22, ymax=28), "outside its image"),
        ("<size><width>20</width><height>30</height></size>", "resized or rotated"),
        ("<object>", "as XML"),
    ],
)
def test_a_bad_annotation_is_named(tmp_path, text, message):
    with pytest.raises(UserError, match=rf"a\.xml.*{message}"):
        read(tmp_path, text)


def test_a_bad_folder_is_named(tmp_path):
    with pytest.raises(UserError, match="no folder"):
        voc.pairs(tmp_path / "absent")
    with pytest.raises(UserError, match="no .xml file"):
        voc.pairs(tmp_path)
    (tmp_path / "a.xml").touch()
    with pytest.raises(UserError, match="no image of the same name"):
        voc.pairs(tmp_path)
    (tmp_path / "a.png").touch()
    (tmp_path / "a.JPG").touch()
    with pytest.raises(UserError, match="same name: remove one"):
        voc.pairs(tmp_path)


def test_masks_and_hidden_files_are_not_images(tmp_path):
    names = ["Annotations/a.xml", "Annotations/._a.xml", "JPEGImages/a.jpg", "Masks/a.png"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert voc.pairs(tmp_path) == {"a": voc.Pair(tmp_path / names[2], tmp_path / names[0])}


def test_lists_of_images(tmp_path):
    (lists := tmp_path / "ImageSets" / "Main").mkdir(parents=True)
    (lists / "val.txt").write_bytes(b"\xef\xbb\xbfb c \r\n\r\na\r\na\r\n")
    assert voc.listed(lists / "val.txt", ["a", "b c"]) == ["b c", "a"]
    assert voc.part_lists(tmp_path) == [lists / "val.txt"]
    with pytest.raises(UserError, match="lists 'b c'"):
        voc.listed(lists / "val.txt", ["a"])
    (lists / "val.txt").write_bytes("A.JPG\ndata\\b.1.png\n./images/é\nb.2".encode())
    stems = ["a", "b.1", "e\N{COMBINING ACUTE ACCENT}", "b.2"]
    assert voc.listed(lists / "val.txt", stems) == stems


def test_too_many_pixels(tmp_path, monkeypatch):
    monkeypatch.setattr(voc, "MOST_PIXELS", 599)
    monkeypatch.delattr(voc, "float_strips")  # nothing may be decoded first
    with pytest.raises(UserError, match="more than 599 pixels"):
        read(tmp_path)


def test_what_is_written_is_read_back(tmp_path):
    boxes, difficult = np.array([[0, 0, 20, 30], [1.25, 2, 7, 9.5]]), np.array([[3.0, 4, 9, 8]])
    Image.new("RGB", (30, 20)).save(tmp_path / "a.png")
    voc.write_labels(tmp_path / "a.xml", (20, 30), "é & <", boxes, difficult)
    found = voc.read(list(voc.pairs(tmp_path).values()), "é & <")
    np.testing.assert_array_equal(found.boxes[0], boxes)
    np.testing.assert_array_equal(found.difficult[0], difficult)


def spans(size):
    return st.lists(st.integers(0, size), min_size=2, max_size=2, unique=True).map(sorted)


@given(spans(12), spans(17), spans(12), spans(17), st.sets(st.sampled_from([0, 1])))
def test_a_box_follows_its_pixels(rows, cols, kept_rows, kept_cols, axes):
    image = np.zeros((12, 17, 3), np.uint8)
    image[slice(*rows), slice(*cols)] = 1
    box = np.array([[rows[0], cols[0], rows[1], cols[1]]], float)
    part = Annotated([image], [box], [box])
    for axis in axes:
        part = part.flipped(axis)
    part = part.cropped([(kept_rows[0], kept_cols[0], kept_rows[1], kept_cols[1])])
    inside = np.argwhere(part.images[0][..., 0])
    stays = 2 * len(inside) > image[..., 0].sum()
    expected = [[*inside.min(axis=0), *inside.max(axis=0) + 1]] if stays else NONE
    np.testing.assert_array_equal(part.boxes[0], expected)
    np.testing.assert_array_equal(part.difficult[0], expected)
