"""Read and write images and boxes in the Pascal VOC layout.

VOC counts pixels from 1, includes both ends, and puts x first. Its boxes are converted here, and
nowhere else, to the course's half-open (top, left, bottom, right).
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree

import numpy as np

from mvalib.datasets.annotated import Annotated, areas
from mvalib.errors import UserError
from mvalib.vision.images import float_strips, open_image

# All the images are held in memory, at 3 bytes a pixel, and copied to the detector's process.
MOST_PIXELS = 150_000_000
_CORNERS = ("ymin", "xmin", "ymax", "xmax")
_IMAGE_TYPES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp")
_FLAGS = {"": False, "0": False, "false": False, "unspecified": False, "1": True, "true": True}
_PARTS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
    "trainval": "trainval",
}


@dataclass(frozen=True)
class Labels:
    """The objects of one annotation file. `shape` is the (rows, cols) that it states, if any."""

    shape: tuple[int, int] | None
    names: list[str]
    boxes: np.ndarray
    difficult: np.ndarray


@dataclass(frozen=True)
class Pair:
    """An image file and its annotation file."""

    image: Path
    labels: Path


def _folded(name: str) -> str:
    """A name in one spelling. macOS may write an accent as a character of its own."""
    return unicodedata.normalize("NFC", name).casefold()


def _text(element: ElementTree.Element, *tags: str) -> str:
    return element.findtext("/".join(f"{{*}}{tag}" for tag in tags), "").strip()


def _number(element: ElementTree.Element, where: str, *tags: str) -> float:
    text = _text(element, *tags)
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", text):
        found = f"is {text!r}" if text else "is missing"
        raise UserError(f"{where}: <{tags[-1]}> {found}. Give a number of pixels, such as 120.")
    return float(text)


def read_labels(path: Path) -> Labels:
    """Every object of an annotation file, but for stray clicks: boxes of no width or height."""
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError, LookupError, ValueError) as error:
        raise UserError(
            f"Cannot read {path} as XML ({error}): mend it, or export it again."
        ) from None
    if root.tag.rpartition("}")[2] != "annotation":
        raise UserError(f"{path} is not Pascal VOC: it opens with <{root.tag}>, not <annotation>.")
    names, boxes, difficult = [], [], []
    for number, item in enumerate(root.findall("{*}object"), 1):
        where = f"{path}, object {number}"
        top, left, bottom, right = (_number(item, where, "bndbox", tag) for tag in _CORNERS)
        if bottom < top or right < left:
            raise UserError(f"{where}: xmax or ymax is less than xmin or ymin. Swap them.")
        if not (name := _text(item, "name")):
            raise UserError(f"{where}: <name> is missing. Give the object's class.")
        if (flag := _text(item, "difficult").lower()) not in _FLAGS:
            raise UserError(f"{where}: <difficult> is {flag!r}. Give 0 or 1.")
        if bottom > top and right > left:
            if max(bottom, right) <= 1:
                raise UserError(f"{where}: the box is in fractions of the image. Give pixels.")
            names.append(name)
            boxes.append((top - 1, left - 1, bottom, right))
            difficult.append(_FLAGS[flag])
    rows, cols = (
        round(_number(root, str(path), "size", tag)) if _text(root, "size", tag) else 0
        for tag in ("height", "width")
    )
    shape = (rows, cols) if rows and cols else None  # some labelling tools write zeros
    return Labels(shape, names, np.reshape(boxes, (-1, 4)), np.array(difficult, bool))


def _subfolders(folder: Path, names: Collection[str]) -> list[Path]:
    return [sub for sub in folder.iterdir() if sub.is_dir() and sub.name.lower() in names]


def _files(folder: Path, inside: Collection[str], types: Collection[str]) -> dict[str, Path]:
    """By stem, the files of these types in the subfolders named, or else in the folder itself."""
    places = _subfolders(folder, inside)
    found: dict[str, Path] = {}
    for path in sorted(path for place in places or [folder] for path in place.glob("[!.]*")):
        if path.suffix.lower() in types and found.setdefault(path.stem, path) != path:
            raise UserError(f"{found[path.stem]} and {path} have the same name: remove one.")
    return found


def pairs(folder: Path) -> dict[str, Pair]:
    """Each annotation file of a folder, with the image of the same name, by that name."""
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}.")
    labels = _files(folder, ["annotations"], [".xml"])
    images = _files(folder, ["jpegimages", "images"], _IMAGE_TYPES)
    if not labels:
        raise UserError(f"{folder} holds no .xml file, directly or in Annotations/.")
    if missing := sorted(labels.keys() - images.keys()):
        raise UserError(
            f"{labels[missing[0]]} has no image of the same name. Put it in JPEGImages/, "
            "or remove the annotation."
        )
    return {stem: Pair(images[stem], path) for stem, path in labels.items()}


def part_named(name: str) -> str | None:
    """The part that a list or a folder of this name holds: train, val, trainval or test."""
    words = re.findall(r"[a-z]+", name.lower())
    return _PARTS.get("".join(word for word in words if word != "set").removesuffix("set"))


def part_lists(folder: Path) -> list[Path]:
    """The lists of images in ImageSets/Main, without those that repeat one for a single class."""
    lists = [
        path
        for sets in _subfolders(folder, ["imagesets"])
        for place in _subfolders(sets, ["main"]) or [sets]
        for path in sorted(place.glob("[!.]*"))
        if path.suffix.lower() == ".txt"
    ]
    endings = tuple(f"_{path.stem.lower()}" for path in lists)
    return [p for p in lists if part_named(p.stem) or not p.stem.lower().endswith(endings)]


def listed(path: Path, stems: Collection[str]) -> list[str]:
    """The images that a list names, which must all be among `stems`."""
    try:
        lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text: save it as that.") from None
    alike = Counter(map(_folded, stems))
    by_name = {_folded(stem): stem for stem in stems if alike[_folded(stem)] == 1}
    found = []
    for line in filter(None, lines):
        file = PureWindowsPath(line)  # which takes both kinds of slash
        name = file.stem if file.suffix.lower() in (*_IMAGE_TYPES, ".xml") else file.name
        if not (stem := next((s for s in (line, name) if s in stems), by_name.get(_folded(name)))):
            raise UserError(
                f"{path} lists {line!r}, which has no annotation. Name one image on each line."
            )
        found.append(stem)
    return list(dict.fromkeys(found))


def _pixels(pair: Pair, labels: Labels) -> np.ndarray:
    with open_image(pair.image) as picture:
        floats = float_strips(picture, pair.image)
        strips = [np.rint(255 * strip).astype(np.uint8) for strip in floats]
    image = np.atleast_3d(np.concatenate(strips))
    if labels.shape and labels.shape != image.shape[:2]:
        raise UserError(
            f"{pair.labels} is for an image {labels.shape[1]} wide and {labels.shape[0]} high, but "
            f"{pair.image.name} is {image.shape[1]} by {image.shape[0]}. Was it resized or rotated?"
        )
    return image if image.shape[2] == 3 else image.repeat(3, axis=2)


def _require_room(files: Sequence[Pair]) -> None:
    """Refuse too many pixels from the headers alone, before any image is decoded."""
    pixels = 0
    for pair in files:
        with open_image(pair.image) as picture:
            pixels += picture.width * picture.height
        if pixels > MOST_PIXELS:
            raise UserError(
                f"The images in {pair.image.parent} hold more than {MOST_PIXELS:,} pixels. "
                "Use fewer, or shrink them with their boxes."
            )


def read(files: Sequence[Pair], name: str) -> Annotated:
    """The images, with their objects of the class `name`, in upper or lower case."""
    _require_room(files)
    found = Annotated([], [], [])
    for pair in files:
        labels = read_labels(pair.labels)
        image = _pixels(pair, labels)
        wanted = np.array([_folded(each) == _folded(name) for each in labels.names], bool)
        boxes = labels.boxes.clip(0, image.shape[:2] * 2)
        if not areas(boxes[wanted]).all():
            raise UserError(f"{pair.labels} has a box outside its image. Are x and y swapped?")
        found.images.append(image)
        found.boxes.append(boxes[wanted & ~labels.difficult])
        found.difficult.append(boxes[wanted & labels.difficult])
    return found


def write_labels(
    path: Path, shape: tuple[int, ...], name: str, boxes: np.ndarray, difficult: np.ndarray
) -> None:
    """Write an annotation file, from which `read` gets these same boxes."""

    def add(parent: ElementTree.Element, **values: object) -> None:
        for tag, value in values.items():
            ElementTree.SubElement(parent, tag).text = str(value)

    root = ElementTree.Element("annotation")
    add(ElementTree.SubElement(root, "size"), width=shape[1], height=shape[0], depth=3)
    for flag, group in enumerate((boxes, difficult)):
        for box in group + (1, 1, 0, 0):
            item = ElementTree.SubElement(root, "object")
            add(item, name=name, difficult=flag)
            corners = {tag: f"{value:.10g}" for tag, value in zip(_CORNERS, box, strict=True)}
            add(ElementTree.SubElement(item, "bndbox"), **corners)
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(path, encoding="utf-8")
