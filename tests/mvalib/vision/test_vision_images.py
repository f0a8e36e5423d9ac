"""Any ordinary image is accepted, by every engine, and means the same in each of its forms."""

import tracemalloc

import numpy as np
import pytest
from PIL import Image
from skimage import color, data
from threadpoolctl import ThreadpoolController

from mvalib.errors import UserError
from mvalib.vision.blobs import dog_blobs, log_blobs
from mvalib.vision.daisy import daisy
from mvalib.vision.gabor import gabor_bank, gabor_energy
from mvalib.vision.hog import hog
from mvalib.vision.images import as_float, as_grey, read_image
from mvalib.vision.scale_space import blur
from mvalib.vision.scan import Scanner, scan
from mvalib.vision.sift import sift

BLAS = ThreadpoolController()
GREY = data.camera()[100:167, 200:291]
COLOUR = data.astronaut()[100:130, 200:245]
ENGINES = {
    "hog": hog,
    "hog interpolated": lambda image: hog(image, interpolate=True),
    "scan": lambda image: scan(image, Scanner((32, 24)), np.ones((3, 2, 36)))[1],
    "blur": lambda image: blur(image, 2),
    "log": lambda image: log_blobs(image, [1, 2, 4]),
    "dog": lambda image: dog_blobs(image, [1, 2, 4, 8]),
    "gabor": lambda image: gabor_bank(image, 1.0, [0, 1]),
    "gabor energy": lambda image: gabor_energy(image, 8, 1.0, [0, 1]),
    "daisy": daisy,
    "sift": lambda image: np.hstack(sift(image)),
}
every_engine = pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)


@every_engine
def test_every_form_of_one_picture_gives_the_same_result(engine):
    opaque = np.full_like(GREY, 255)
    expected = engine(GREY)
    assert expected.size
    for form in (
        GREY.astype(np.uint16) * 257,
        (GREY.astype(np.uint16) * 257).astype(">u2"),
        GREY / 255,
        np.asfortranarray(GREY / 255, np.float32),
        GREY[::-1].copy()[::-1],
        (GREY / 255).tolist(),
        GREY[..., None],
        np.dstack([GREY, opaque]),
        np.dstack([GREY] * 3),
        np.dstack([GREY] * 3 + [opaque]),
        Image.fromarray(GREY),
    ):
        np.testing.assert_array_equal(engine(form), expected)
    np.testing.assert_array_equal(engine(GREY > 99), engine(1.0 * (GREY > 99)))


@every_engine
def test_threads_change_no_more_than_rounding(engine, monkeypatch):
    for module in ("scan", "cosine_filters", "gabor", "daisy"):
        monkeypatch.setattr(f"mvalib.vision.{module}.LEAST_PIXELS", 0)
    monkeypatch.setattr("mvalib.vision.sift_pyramid.LEAST_SHARED", 0)
    with BLAS.limit(limits=1):
        expected = engine(GREY)
    with BLAS.limit(limits=3):
        np.testing.assert_allclose(engine(GREY), expected, atol=1e-6)


@every_engine
def test_the_image_is_never_written_to(engine):
    image = as_grey(GREY)
    image.flags.writeable = False
    np.testing.assert_array_equal(engine(image), engine(GREY))


@every_engine
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(1, 1), (1, 50), (50, 1), (2, 3), (7, 7), (16, 17), (33, 31)])
@pytest.mark.parametrize("flat", [False, True])
def test_a_tiny_or_flat_image_gives_finite_numbers_or_says_it_is_too_small(engine, shape, flat):
    image = np.full(shape, 0.3) if flat else np.random.default_rng(0).random(shape)
    try:
        assert np.isfinite(engine(image)).all()
    except UserError as error:
        assert f"{shape[0]}×{shape[1]} pixels, smaller than" in str(error)


@every_engine
@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (np.zeros(50), "shape"),
        (np.zeros((3, 50, 50)), "1 to 4 channels"),
        (np.zeros((0, 50)), "no pixels"),
        (np.where(np.eye(50), np.nan, 0), "NaN"),
        (np.where(np.eye(50), -np.inf, 0), "infinity"),
        (np.full((50, 50), 1e30), "beyond"),
        (np.zeros((50, 50), np.int64), "int64"),
        (np.zeros((50, 50), complex), "complex"),
        (np.full((50, 50, 4), 255.0), "alpha"),
        ([[0.0, 1.0], [0.0]], "rows"),
        ("photo.jpg", "read_image"),
        (None, "shape"),
    ],
)
def test_what_is_not_an_image_is_refused_by_its_cause(engine, image, cause):
    with pytest.raises(UserError, match=cause):
        engine(image)


@every_engine
def test_memory_grows_no_faster_than_the_pixel_count(engine):
    peaks = []
    for tiles in (3, 6):
        image = np.tile(GREY, (tiles, tiles))
        tracemalloc.start()
        engine(image)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 4.4 * peaks[0]


def test_grey_is_scikit_images():
    np.testing.assert_allclose(as_grey(COLOUR), color.rgb2gray(COLOUR), atol=1e-6)


def test_transparent_pixels_lie_over_white():
    pixels = np.array([[[255, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 51]]], np.uint8)
    np.testing.assert_allclose(as_float(pixels), [[[1, 0, 0], [1, 1, 1], [0.8] * 3]], atol=1e-6)


@pytest.mark.parametrize(
    ("orientation", "upright"),
    [
        (1, np.asarray),
        (2, np.fliplr),
        (3, lambda a: np.rot90(a, 2)),
        (6, lambda a: np.rot90(a, -1)),
    ],
)
@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
def test_exif_rotation_is_applied(tmp_path, orientation, upright, suffix):
    exif = Image.Exif()
    exif[0x0112] = orientation
    plain, turned = tmp_path / f"plain.{suffix}", tmp_path / f"turned.{suffix}"
    Image.fromarray(COLOUR).save(plain)
    Image.fromarray(COLOUR).save(turned, exif=exif)
    np.testing.assert_array_equal(read_image(turned), upright(read_image(plain)))


@pytest.mark.parametrize("suffix", ["png", "gif"])
def test_a_palette_gives_colours_and_its_transparent_entry_white(tmp_path, suffix):
    picture = Image.fromarray(np.array([[0, 1, 2]], np.uint8))
    picture.putpalette([0, 0, 255, 255, 0, 0, 0, 255, 0])
    picture.save(tmp_path / f"a.{suffix}", transparency=2)
    assert read_image(tmp_path / f"a.{suffix}").tolist() == [[[0, 0, 1], [1, 0, 0], [1, 1, 1]]]


@pytest.mark.parametrize("suffix", ["png", "tif", "pgm"])
def test_sixteen_bits_are_all_kept(tmp_path, suffix):
    pixels = np.array([[0, 1, 300, 65535]], np.uint16)
    Image.fromarray(pixels).save(tmp_path / f"a.{suffix}")
    np.testing.assert_allclose(read_image(tmp_path / f"a.{suffix}"), pixels / 65535, rtol=1e-6)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "RGB", "RGBA", "CMYK"])
def test_every_common_mode_is_read(tmp_path, mode):
    pattern = np.eye(5, 7, dtype=np.uint8)
    Image.fromarray(255 * pattern).convert(mode).save(tmp_path / "a.tif")
    np.testing.assert_array_equal(as_grey(read_image(tmp_path / "a.tif")), pattern)


def test_a_file_that_is_missing_cut_short_or_no_image_is_named(tmp_path):
    with pytest.raises(UserError, match="no file .*gone.png"):
        read_image(tmp_path / "gone.png")
    Image.fromarray(GREY).save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:500])
    (tmp_path / "text.png").write_text("no picture")
    for path in (tmp_path / "cut.png", tmp_path / "text.png", tmp_path):
        with pytest.raises(UserError, match=f"Cannot read .*{path.name}"):
            read_image(path)
