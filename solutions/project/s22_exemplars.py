# %% tags=["source-only"]
import matplotlib.pyplot as plt
import numpy as np

from mvalib import compare, needs
from mvalib.mylabs import box_iou, mark_hits
from mvalib.plots import detections, mining
from mvalib.svm import linear_svm
from mvalib.synthetic.composites import Composites, face_composites

from .s20_windows import (
    FACE_C,
    all_windows,
    detect_faces,
    fit_windows,
    test_composites,
    train_composites,
    training_windows,
)
from .s21_mining import detect_on, false_alarms_at_recall, train_with_mining

# %% [markdown]
# ## One SVM for each face (40 minutes)
#
# One template has to serve every face: turned or straight, bearded, smiling, in glasses. The
# opposite extreme keeps a template for **each** training face, its **exemplar**, and scores a
# window by the best of them, as nearest neighbours would. A detection then also says *which* face
# it resembles, and anything known about that face, such as its pose, can be handed on.
#
# The simplest template is the exemplar's own features, $w = x_e$. But much of $x_e$ is what any
# patch of texture has. An **exemplar SVM** (Malisiewicz, Gupta and Efros, 2011) learns what sets
# $x_e$ apart, from this one positive and many negatives $n_j$:
#
# $$\lVert w \rVert^2 + C_+ \max(0, 1 - w^\top x_e - b)^2
# + C_- \sum_j \max(0, 1 + w^\top n_j + b)^2 .$$
#
# It takes two constants. With one, the cheapest answer would be to give up on the lone positive and
# call everything background, so $C_+$ is far larger than $C_-$.
#
# What does it learn? Write $\xi_e$ and $\xi_j$ for the values of the two kinds of $\max$. A zero
# derivative in $w$ gives $w = C_+ \xi_e x_e - C_- \sum_j \xi_j n_j$, and in $b$ it gives
# $C_+ \xi_e = C_- \sum_j \xi_j$. Together,
#
# $$w \;\propto\; x_e - \frac{\sum_j \xi_j n_j}{\sum_j \xi_j} :$$
#
# the exemplar, less a weighted mean of its hard negatives.
#
# **Calibration.** The templates are trained apart, so a score of 0.5 may be rare for one and common
# for another, and the loudest would win every maximum. So measure the mean $\mu$ and the standard
# deviation $\sigma$ of each one's score on background windows, and use
#
# $$\frac{w^\top x + b - \mu}{\sigma},$$
#
# which is again linear in $x$: another template, with another bias. Take windows that the SVM was
# not trained on, as it has pushed the scores of those down.
#
# **By hand.** With one feature, $x_e = 1$, one negative at $-1$ and $C_+ = C_- = 1$, symmetry gives
# $b = 0$. Then $w^2 + 2(1 - w)^2$ is least at $w = 2/3$. Background windows at $-3$ and $0$ score
# $-2$ and $0$, so $\mu = -1$ and $\sigma = 1$: the calibrated $w$ is $2/3$, and $b$ is 1.
#
# ### Exercise D.5: exemplar SVMs
#
# `linear_svm(X, y, C, sample_weight)` multiplies the loss of sample $i$ by `C * sample_weight[i]`.
# The other exemplars are neither positives nor negatives. The standard deviation divides by $N$,
# and you may take it that it is not 0.


# %% exercise="exemplar_svms"
def exemplar_svms(
    exemplars: np.ndarray, negatives: np.ndarray, C_positive: float, C_negative: float
) -> tuple[np.ndarray, np.ndarray]:
    """One SVM for each exemplar, against all the negatives.

    exemplars : (E, K).  negatives : (N, K).  Returns W : (E, K), and b : (E,).

    >>> exemplars, negatives = np.array([[1.0]]), np.array([[-1.0]])
    >>> np.append(*exemplar_svms(exemplars, negatives, 2.0, 1.0)).round(2)  # W, then b
    array([0.73, 0.09])
    """
    ### BEGIN SOLUTION
    y = np.repeat([1, -1], [1, len(negatives)])
    weights = np.where(y == 1, C_positive, C_negative)
    fits = [linear_svm(np.vstack([x, negatives]), y, 1.0, weights) for x in exemplars]
    return np.array([w for w, _ in fits]), np.array([b for _, b in fits])
    ### END SOLUTION


def calibrate_templates(
    W: np.ndarray, b: np.ndarray, background: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Templates and biases whose scores on the background each have mean 0 and variance 1.

    W : (E, K).  b : (E,).  background : (N, K).  Returns new arrays, W : (E, K), and b : (E,).

    >>> W, background = np.array([[2.0]]), np.array([[-3.0], [0.0]])  # the scores are -5 and 1
    >>> np.append(*calibrate_templates(W, np.ones(1), background)).round(2)  # W, then b
    array([0.67, 1.  ])
    """
    ### BEGIN SOLUTION
    scores = background @ W.T + b
    mean, deviation = scores.mean(axis=0), scores.std(axis=0)
    return W / deviation[:, None], (b - mean) / deviation
    ### END SOLUTION


# %% [markdown]
# Each bar spans the scores that one template gives to background, from the 1st to the 99th
# percentile. The exemplar is the window that fits its face best. **Which needs calibration more:
# the plain templates, or the SVMs?**


# %%
def best_windows(composites: Composites) -> np.ndarray:
    """The features of the best window of each face."""
    found = []
    for image, truth in zip(composites.images, composites.boxes, strict=True):
        boxes, _, X = all_windows(image)
        found.append(X[np.argmax(box_iou(boxes, truth), axis=0)])
    return np.concatenate(found)


def two_samples(pool: np.ndarray) -> np.ndarray:
    """2,000 negatives to train on, and 2,000 others to calibrate on."""
    return pool[np.random.default_rng(0).choice(len(pool), (2, 2000), replace=False)]


def face_exemplar_svms(faces: np.ndarray, negatives: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    W, b = exemplar_svms(faces, negatives, 10.0, 0.1)
    return np.asarray(W), np.asarray(b)


def background_scores() -> dict[str, np.ndarray]:
    negatives, background = two_samples(training_windows(train_composites)[1])
    exemplars = best_windows(train_composites)[:20]
    trained = face_exemplar_svms(exemplars, negatives)
    versions = {
        "plain templates": (exemplars, np.zeros(20)),
        "exemplar SVMs": trained,
        "exemplar SVMs, calibrated": calibrate_templates(*trained, background),
    }
    return {
        name: np.percentile(background @ np.transpose(W) + b, [1, 50, 99], axis=0).T
        for name, (W, b) in versions.items()
    }


compare(
    "exemplar_scores",
    background_scores,
    mining.score_ranges,
    needs=["label_windows", "sample_negatives", "exemplar_svms"],
    panels=3,
)

# %% [markdown]
# ## Results (40 minutes)
#
# One split of 100 faces and 12 backgrounds proves little, so we draw five. Each method has a
# **control**, which lacks only the idea that is on trial. For mining, that is a random sample as
# large as the mined cache. For the exemplar SVMs, it is the plain templates $w = x_e$. This cell
# takes about 15 seconds. In the table, `inf` means that a detector never reached the recall.

# %%
from mvalib.mylabs import average_precision
from mvalib.plots import scoreboards


def face_detectors(composites: Composites) -> dict[str, tuple]:
    """The templates and biases of each method."""
    positives, pool, first = training_windows(composites)
    w, b, cached = train_with_mining(positives, pool, first, FACE_C, 500, 10)
    as_many = np.random.default_rng(0).choice(len(pool), len(cached), replace=False)
    exemplars, (negatives, background) = best_windows(composites), two_samples(pool)
    plain = exemplars, np.zeros(len(exemplars))
    trained = face_exemplar_svms(exemplars, negatives)
    return {
        "first sample": fit_windows(positives, pool[first], FACE_C),
        "random, as many as mined": fit_windows(positives, pool[as_many], FACE_C),
        "mined": (w, b),
        "plain templates": plain,
        "plain templates, calibrated": calibrate_templates(*plain, background),
        "exemplar SVMs, calibrated": calibrate_templates(*trained, background),
    }


def face_trial(seed: int) -> dict[str, tuple[float, float]]:
    """For each method, its AP and its false alarms at 80% recall, on this seed's test set."""
    training, test = face_composites(np.random.default_rng(seed))
    results = {}
    for name, (W, b) in face_detectors(training).items():
        boxes, scores, hits = detect_on(test, W, b)
        alarms = false_alarms_at_recall(np.concatenate(hits), np.concatenate(scores), 60, 0.8)
        results[name] = average_precision(boxes, scores, test.boxes, 0.5), alarms
    return results


PART_D = ["label_windows", "sample_negatives", "hard_negative_mining"]

with needs(*PART_D, "false_alarms_at_recall", "exemplar_svms"):
    trials = [face_trial(seed) for seed in range(5)]
    rows = {}
    for name in trials[0]:
        aps, alarms = np.array([trial[name] for trial in trials]).T
        rows[name] = {f"seed {seed}": f"{count:.0f}" for seed, count in enumerate(alarms)}
        rows[name] |= {"total": f"{alarms.sum():.0f}", "AP in %": scoreboards.spread(aps)}
    scoreboards.table("Test composites: false alarms at 80% recall, and AP at IoU 0.5", rows)

# %% [markdown]
# ### The errors
#
# Here is where the mined detector goes wrong on the test composites of seed 0. A false alarm with
# an IoU of 0 is background, or a decoy. One with a higher IoU saw a face, and framed it badly.


# %%
def mined_detector() -> tuple[np.ndarray, float]:
    return train_with_mining(*training_windows(train_composites), FACE_C, 500, 10)[:2]


def show_errors(pictures: list, truths: list, boxes: list, scores: list, iou: float) -> None:
    mining.detection_errors(pictures, truths, boxes, scores, iou, mark_hits, box_iou)


with needs(*PART_D):
    all_boxes, all_scores, _ = detect_on(test_composites, *mined_detector())
    show_errors(test_composites.images, test_composites.boxes, all_boxes, all_scores, 0.5)

# %% [markdown]
# ### A real photograph
#
# Composites flatter a detector: every face is upright, sharp, and cropped like the training faces.
# Here are the ten best boxes on NASA's portrait of the astronaut Eileen Collins, over all the
# levels. To try a photograph of your own, put its path in `MY_PORTRAIT`. It is shrunk to 256
# pixels, and a face must still be 24 pixels high to be found.

# %%
from mvalib.datasets.photographs import load_photograph, read_photograph
from mvalib.vision.resampling import resize

MY_PORTRAIT = ""  # such as "holiday.jpg", in the folder of this notebook

with needs(*PART_D):
    if MY_PORTRAIT:
        portrait = read_photograph(MY_PORTRAIT, longest=256)
    else:
        portrait = resize(load_photograph("astronaut"), (256, 256))
    boxes, scores = detect_faces(portrait, *mined_detector(), levels=None)
    detections.boxes_on_image(plt.subplots(figsize=(5, 5))[1], portrait, boxes[:10], scores[:10])
    plt.show()

# %% [markdown]
# ### Your analysis of part D
#
# Write about 200 words, from your own table and pictures.
#
# 1. By what factor does mining cut the false alarms at equal recall? How much of that would as many
#    random negatives have given? Does it hold on every seed?
# 2. Do the exemplar SVMs beat the single template? Do they beat their control? What does
#    calibration do for the plain templates, and why?
# 3. Sort the mined detector's errors into kinds. Would further rounds of mining remove them?
# 4. Where does the astronaut's face rank? Give two reasons why the table overstates what this
#    detector would do on real photographs, and say what you would change first.

# %% [markdown] question="analysis_detection" points=4
# ### BEGIN SOLUTION
# With the reference answers; a student's random samples give other counts. Over the five seeds,
# mining cuts the false alarms at 80% recall from 328 to 72, a factor of 4.6, and by more than 3 on
# every seed. As many random negatives leave 184, so more data gives a factor of 1.8 and choosing it
# gives the rest. AP rises from 71% to 79% to 85%. The seeds differ more than the methods do, so the
# comparison has to be made within each seed.
#
# The exemplar SVMs (69%) lose to the single mined template, and do not beat their control, the
# calibrated plain templates (74%): one noisy positive is little to learn from, and aligned faces
# are alike enough to share a template. Calibration lifts the plain templates from 56% to 74%,
# because a template that resembles texture in general scores high everywhere and wins the maximum.
#
# The errors are decoys with a visible seam, parts of faces or faces badly framed, and some texture;
# faces on gravel are missed. More rounds change nothing, since mining has already reached the SVM
# of the whole pool. It would take a larger pool, or other features. The astronaut's face ranks
# about fifth, behind her badge and her own eyes. Composites have a seam that the template uses,
# faces cropped all alike, and 12 faces in a small image. First get more faces, in their real
# surroundings, and more backgrounds.
#
# **Rubric**
#
# - (0.5) Gives the factor by which mining cuts false alarms at equal recall, from the table.
# - (0.5) Sets that against the random control, and says whether it holds on every seed.
# - (0.5) Compares the exemplar SVMs with the single template and their control, as the table does.
# - (0.5) Explains why calibration matters when the best of many templates is taken.
# - (0.5) Names at least two kinds of error from the gallery.
# - (0.5) Explains that mining has converged, so more rounds cannot remove them.
# - (0.5) Gives two real differences between the composites and photographs.
# - (0.5) Proposes a change that follows from one of them.
# ### END SOLUTION
