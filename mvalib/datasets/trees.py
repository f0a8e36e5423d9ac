"""Tree crowns in two aerial photographs of Yellowstone (NEON; annotated by Weinstein et al.).

Each photograph is cut into tiles, and a part of the data is a set of whole tiles. Neighbouring
windows share most of their pixels, so a split by window or by tree would leak.
"""

from collections.abc import Sequence

from mvalib.datasets import fetching, voc
from mvalib.datasets.annotated import Annotated

NAME = "Tree"
IOU = 0.4
# The rows and columns of tiles in each photograph. Tiles are numbered in reading order.
GRIDS = {
    "2019_YELL_2_528000_4978000_image_crop2": (4, 3),
    "2019_YELL_2_541000_4977000_image_crop": (2, 2),
}
TRAINING = (0, 2, 4, 6, 8, 10, 12, 15)
VALIDATION = (3, 7, 11, 14)


def tiles(numbers: Sequence[int]) -> Annotated:
    """The tiles with these numbers. Raises `Unavailable` if the photographs cannot be fetched."""
    files = voc.pairs(fetching.folder("trees"))
    whole = voc.read([files[stem] for stem in GRIDS], NAME)
    owners, regions = [], []
    for owner, (down, across) in enumerate(GRIDS.values()):
        height, width = whole.images[owner].shape[:2]
        rows = [height * i // down for i in range(down + 1)]
        cols = [width * j // across for j in range(across + 1)]
        owners += [owner] * (down * across)
        regions += [
            (rows[i], cols[j], rows[i + 1], cols[j + 1]) for i in range(down) for j in range(across)
        ]
    chosen = whole.pick(owners).cropped(regions).pick(numbers)
    # A view would keep the whole photograph within reach.
    return Annotated([image.copy() for image in chosen.images], chosen.boxes, chosen.difficult)
