import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from mvalib.datasets.digits import load_digits
from mvalib.datasets.faces import load_faces
from mvalib.datasets.photographs import PHOTOGRAPHS, load_photograph, read_photograph
from mvalib.datasets.stereo import load_stereo_pair
from mvalib.datasets.textures import TEXTURES, load_textures
from mvalib.errors import Unavailable, UserError
from mvalib.vision import images
from mvalib.vision.resampling import resize


def is_image(array):
    return array.dtype == float and 0 <= array.min() < array.max() <= 1


def test_the_faces_are_the_images_labelled_plus_one():
    images, labels = load_faces()
    assert images.shape == (200, 25, 25) and is_image(images)

    def eye_shadow(group):
        """How much darker the row of the eyes is than the forehead and the cheeks."""
        profile = group[:, :, 5:20].mean(axis=(0, 2))
        return min(profile[2], profile[11]) - profile[7]

    assert eye_shadow(images[labels == 1]) > 0.05 > eye_shadow(images[labels == -1])


def test_the_digits_are_balanced_and_each_call_gets_its_own():
    try:
        images, labels = load_digits()
    except Unavailable as error:
        pytest.skip(str(error))
    assert images.shape == (5000, 28, 28) and is_image(images)
    assert np.array_equal(labels, np.repeat(range(10), 500))
    one = images[labels == 1].mean(axis=0)
    assert one[:, 14].sum() > 2 * one[14].sum()  # upright
    images[:], labels[:] = 0, 0
    assert all(part.any() for part in load_digits())


def test_the_disparity_moves_a_point_to_the_left():
    left, right, disparity = load_stereo_pair()
    assert is_image(left) and is_image(right) and not np.isinf(disparity).any()
    rows, cols = np.nonzero(disparity <= np.arange(741))
    partners = np.rint(cols - disparity[rows, cols]).astype(int)
    assert np.abs(left[rows, cols] - right[rows, partners]).mean() < 0.035
    assert np.isnan(disparity).mean() == pytest.approx(0.07, abs=0.005)


@settings(max_examples=10)
@given(st.integers(1, 80), st.integers(20, 600), st.integers(0, 10**6))
def test_a_tile_is_what_lies_at_its_corner(size, step, pick):
    top = pick % 100
    tiles, labels, corners = load_textures(size, step, top)
    assert len(tiles) == 3 * ((512 - size) // step + 1) * ((512 - top - size) // step + 1)
    k = pick % len(tiles)
    photograph, (row, col) = load_photograph(TEXTURES[labels[k]]), corners[k]
    assert np.array_equal(tiles[k], photograph[row : row + size, col : col + size])


@pytest.mark.parametrize("name", PHOTOGRAPHS)
def test_each_photograph_loads_in_grey_and_in_colour(name):
    grey, colour = load_photograph(name), load_photograph(name, colour=True)
    assert is_image(grey) and is_image(colour) and colour.shape == (*grey.shape, 3)


def test_a_phones_photograph_comes_upright_and_small(tmp_path):
    pixels = np.zeros((60, 120, 3), np.uint8)
    pixels[:, :60, 0] = 255
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned a quarter clockwise
    Image.fromarray(pixels).save(tmp_path / "phone.jpg", exif=exif)
    image = read_photograph(tmp_path / "phone.jpg", longest=40, colour=True)
    assert image.shape == (40, 20, 3) and image[:15, :, 0].min() > 0.9 > image[25:].max()
    assert read_photograph(tmp_path / "phone.jpg").shape == (120, 60)


def test_a_jpeg_that_is_decoded_small_gives_the_same_photograph(tmp_path):
    Image.fromarray((load_photograph("cat", colour=True) * 255).astype("u1")).save(
        tmp_path / "a.jpg"
    )
    with Image.open(tmp_path / "a.jpg") as picture:
        picture.save(tmp_path / "a.png")
    small, whole = (read_photograph(tmp_path / name, longest=50) for name in ("a.jpg", "a.png"))
    assert small.shape == whole.shape == (33, 50) and np.abs(small - whole).mean() < 0.01


@pytest.mark.parametrize("ending", ["png", "jpg", "tif", "webp"])
@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_a_photograph_read_in_strips_is_the_whole_one(tmp_path, monkeypatch, ending, orientation):
    path, exif = tmp_path / f"a.{ending}", Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    pixels = np.random.default_rng(0).integers(0, 256, (30, 50, 3), "u1")
    Image.fromarray(pixels).save(path, exif=exif)
    monkeypatch.setattr(images, "_PIXELS_AT_ONCE", 400)
    whole = images.read_image(path)
    assert whole.shape[:2] == ((50, 30) if orientation == 6 else (30, 50))
    np.testing.assert_allclose(read_photograph(path, colour=True), whole, atol=1e-6)
    small = read_photograph(path, longest=20, colour=True)
    np.testing.assert_allclose(small, resize(whole, small.shape[:2]), atol=1e-5)


def test_a_grey_tiff_is_turned_upright(tmp_path):
    pixels, exif = np.arange(6, dtype="u1").reshape(2, 3), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(pixels).save(tmp_path / "a.tif", exif=exif)
    np.testing.assert_allclose(
        255 * read_photograph(tmp_path / "a.tif"), np.rot90(pixels, -1), 1e-5
    )


def test_bad_requests_are_named(tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    Image.new("F", (4, 4), 200).save(tmp_path / "floats.tif")
    (tmp_path / "huge.pgm").write_bytes(b"P5 20000 10000 255 ")
    for call, message in (
        (lambda: load_photograph("eagle"), "choose from"),
        (lambda: read_photograph(tmp_path / "absent.jpg"), "no file"),
        (lambda: read_photograph(tmp_path / "notes.jpg"), "HEIC. Export it as JPEG"),
        (lambda: read_photograph(tmp_path / "floats.tif"), "floats.tif holds floats from 200"),
        (lambda: read_photograph(tmp_path / "huge.pgm"), "178,956,970 pixels: export a smaller"),
        (lambda: read_photograph(tmp_path / "notes.jpg", longest=0), "longest"),
        (lambda: load_textures(600), "size"),
        (lambda: load_textures(28, 0), "step"),
    ):
        with pytest.raises(UserError, match=message):
            call()
