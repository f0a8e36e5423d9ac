"""The log of a student's attempts at the challenge, kept in a file beside their notebook."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from mvalib.datasets.challenge import (
    CONTEST_SECONDS,
    Challenge,
    Detections,
    scored_detections,
)
from mvalib.errors import Unavailable
from mvalib.plots import detections, scoreboards
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.checks.timeout import Stopwatch
from mvalib.workbook.display.credits import wrapped
from mvalib.workbook.display.limits import own_copy
from mvalib.workbook.display.waiting import needs
from mvalib.workbook.files import write_whole

FILE = "challenge-attempts.json"
_DRAWS, _CURVES, _POINTS_ON_A_CURVE = 60, 6, 300


@dataclass(frozen=True)
class Attempt:
    """One run of a detector on the validation part. `ap` is None if it gave no result.

    `low` and `high` bound the AP's range. `curve` holds precisions and recalls. `found` holds the
    boxes and the scores, and is kept for the last result alone.
    """

    name: str
    ap: float | None = None
    low: float = 0.0
    high: float = 0.0
    seconds: float = 0.0
    curve: list[list[float]] = field(default_factory=list)
    found: list[list] = field(default_factory=list)


class Attempts:
    """Scores detectors on the validation part of `data()`, and remembers them across restarts.

    The other arguments are the functions of lab 3.
    """

    def __init__(
        self,
        data: Callable[[], Challenge],
        box_iou: Callable,
        precision_recall: Callable,
        average_precision: Callable,
    ) -> None:
        self._data, self._box_iou = data, box_iou
        self._curve, self._ap = precision_recall, average_precision
        self._path = Path(FILE).absolute()
        self._unsaved: list[Attempt] = []

    def all(self) -> list[Attempt]:
        """Every attempt, the latest last."""
        if self._unsaved or not self._path.is_file():
            return self._unsaved
        try:
            return [Attempt(**row) for row in json.loads(self._path.read_bytes())]
        except (ValueError, TypeError):
            kept = self._path.replace(self._path.with_suffix(f".damaged-{time.time():.0f}.json"))
            print(wrapped(f"{FILE} could not be read, and is now {kept.name}. A new log begins."))
            return []

    def _add(self, new: Attempt) -> None:
        """Log an attempt. It replaces one of its name that failed, or gave the same AP."""
        log = [old for old in self.all() if old.name != new.name or old.ap not in (None, new.ap)]
        log = [*(replace(old, found=[]) if new.found else old for old in log), new]
        try:
            write_whole(self._path, json.dumps(list(map(asdict, log))))
            self._unsaved = []
        except OSError as error:
            self._unsaved = log
            print(wrapped(f"The log will not outlast a restart: {FILE}: {error.strerror}."))

    def _points(self, ap: float) -> str:
        full = installed_catalogue().exercise("challenge").points
        return f"{full * self._data().share(ap):g} of {full:g}"

    def _scored(self, name: str, result: object, seconds: float) -> Attempt:
        part, iou = self._data().validation, self._data().iou
        boxes, scores = scored_detections(result, part, iou, self._box_iou)

        def ap(chosen: np.ndarray) -> float:
            lists = ([items[i] for i in chosen] for items in (boxes, scores, part.boxes))
            return float(self._ap(*lists, iou))

        draws = np.random.default_rng(0).integers(len(boxes), size=(_DRAWS, len(boxes)))
        low, high = np.percentile([ap(chosen) for chosen in draws], [5, 95]).tolist()
        curve = np.array(self._curve(boxes, scores, part.boxes, iou))
        shown = np.geomspace(1, max(1, curve.shape[1]), _POINTS_ON_A_CURVE).round().astype(int)
        points = curve[:, np.unique(shown)[: curve.shape[1]] - 1].round(4).tolist()
        found = [[each.tolist() for each in boxes], [each.tolist() for each in scores]]
        return Attempt(name, round(ap(np.arange(len(boxes))), 9), low, high, seconds, points, found)

    def validate(self, name: str, detector: Callable) -> None:
        """Train a detector on the training part, score it on the validation part, and log it."""
        attempt, name, is_blank = Attempt(str(name)), str(name), False
        with needs(seconds=2 * CONTEST_SECONDS) as guard:
            data = self._data()
            inputs = own_copy((data.training.images, data.training.boxes, data.validation.images))
            elapsed = Stopwatch()
            try:
                result = guard.call(detector, *inputs)
            except NotImplementedError:
                is_blank = True
                raise
            attempt = self._scored(name, result, elapsed())
            self._say(attempt)
        if not is_blank:
            self._add(attempt)

    def _say(self, attempt: Attempt) -> None:
        assert attempt.ap is not None
        text = (
            f"{attempt.name}: AP {attempt.ap:.3f} in {attempt.seconds:.1f} s. "
            f"In the contest, that AP would earn {self._points(attempt.ap)} points."
        )
        if higher := [least for least in self._data().scale if least > attempt.ap]:
            text += f" The next step is at {higher[0]:g}."
        if attempt.seconds > CONTEST_SECONDS / 3:
            text += f"\nMind the time: the contest has more images, and {CONTEST_SECONDS} seconds."
        print(wrapped(text))

    def show(self) -> None:
        """Print the log, and draw the precision-recall curves of its latest attempts."""
        rows, curves = {}, {}
        for number, attempt in enumerate(self.all(), 1):
            label = f"{number}. {attempt.name}"
            rows[label] = {"AP": "failed"}
            if attempt.ap is not None:
                rows[label] = {
                    "AP": f"{attempt.ap:.3f}",
                    "range": f"{attempt.low:.2f} to {attempt.high:.2f}",
                    "points": self._points(attempt.ap),
                    "seconds": f"{attempt.seconds:.1f}",
                }
                precision, recall = map(np.array, attempt.curve)
                curves[label.replace("$", r"\$")] = precision, recall
        if rows:
            print()
            scoreboards.table("On the validation part, with the points of each AP", rows)
        if curves:
            detections.precision_recall_curves(plt.gca(), dict(list(curves.items())[-_CURVES:]))
            plt.show()

    def last(self) -> tuple[str, Detections]:
        """The label of the latest attempt that gave a result, and its boxes and scores."""
        log, images = self.all(), len(self._data().validation.images)
        for number, attempt in enumerate(log, 1):
            if attempt.found and len(attempt.found[0]) == images:
                boxes = [np.reshape(each, (-1, 4)) for each in attempt.found[0]]
                later = " (a later one failed)" if number < len(log) else ""
                scores = [np.array(each) for each in attempt.found[1]]
                return f"attempt {number}, {attempt.name}{later}", (boxes, scores)
        raise Unavailable("Waiting for an attempt: run a cell that calls validate.")
