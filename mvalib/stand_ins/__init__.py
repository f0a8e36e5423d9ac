"""What the project runs in place of a lab function that is blank, wrong or too slow.

Each is built on a library or an engine that its exercise bars, so none is an answer to hand in.
"""

from mvalib.stand_ins.classifiers import knn_predict, linear_kernel, one_vs_one, rbf_kernel
from mvalib.stand_ins.detections import (
    average_precision,
    box_iou,
    mark_hits,
    non_max_suppression,
    precision_recall,
)
from mvalib.stand_ins.features import (
    gabor_kernel,
    hog_blocks,
    normalise_patches,
    orientation_histograms,
    ratio_test_matches,
    scan_level,
)
from mvalib.stand_ins.linear_models import (
    error_rate,
    k_folds,
    lasso,
    least_squares,
    logistic_newton,
    predict_labels,
    ridge,
    stratified_split,
)

# How many times slower than its stand-in an answer may be, where the usual factor would not leave
# room for good numpy code. These stand-ins run compiled loops.
SLOWER = {"lasso": 40.0, "orientation_histograms": 16.0, "scan_level": 16.0}

__all__ = [
    "average_precision",
    "box_iou",
    "error_rate",
    "gabor_kernel",
    "hog_blocks",
    "k_folds",
    "knn_predict",
    "lasso",
    "least_squares",
    "linear_kernel",
    "logistic_newton",
    "mark_hits",
    "non_max_suppression",
    "normalise_patches",
    "one_vs_one",
    "orientation_histograms",
    "precision_recall",
    "predict_labels",
    "ratio_test_matches",
    "rbf_kernel",
    "ridge",
    "scan_level",
    "stratified_split",
]
