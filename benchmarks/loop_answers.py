"""Correct answers to the lab exercises that the project uses, as a beginner writes them: in loops.

`project_run_all.py` puts each function into its exercise's cell. Names that are not defined here
come from the lab.
"""

import math
from typing import Any

import numpy as np

binary_scores: Any
soft_threshold: Any


def predict_labels(X: Any, w: Any, b: Any) -> Any:
    labels = []
    for x in X:
        score = b + sum(x[k] * w[k] for k in range(len(w)))
        labels.append(1 if score >= 0 else -1)
    return np.array(labels)


def error_rate(y: Any, predicted: Any) -> Any:
    return sum(1 for i in range(len(y)) if y[i] != predicted[i]) / len(y)


def logistic_hessian(X: Any, w: Any, b: Any, lam: Any) -> Any:
    H = np.zeros((len(w) + 1, len(w) + 1))
    for x in X:
        p = 0.5 + 0.5 * math.tanh((x @ w + b) / 2)
        longer = np.append(x, 1.0)
        H += p * (1 - p) * np.outer(longer, longer)
    for k in range(len(w)):
        H[k, k] += 2 * lam
    return H


def lasso(X: Any, y: Any, lam: Any) -> Any:
    Xc, residual = X - X.mean(axis=0), y - y.mean()
    w = np.zeros(X.shape[1])
    for _ in range(10_000):
        largest = 0.0
        for k in range(len(w)):
            length = Xc[:, k] @ Xc[:, k]
            if length > 0:
                new = soft_threshold(Xc[:, k] @ residual + length * w[k], lam / 2) / length  # noqa: F821
                residual = residual - (new - w[k]) * Xc[:, k]
                largest, w[k] = max(largest, abs(new - w[k])), new
        if largest <= 1e-6:
            break
    return w, y.mean() - X.mean(axis=0) @ w


def knn_predict(X: Any, y: Any, Z: Any, k: Any) -> Any:
    labels = []
    for z in Z:
        distances = [np.linalg.norm(z - x) for x in X]
        votes = [y[i] for i in np.argsort(distances)[:k]]
        labels.append(max(sorted(set(votes)), key=votes.count))
    return np.array(labels)


def linear_kernel(X: Any, Z: Any) -> Any:
    return np.array([[x @ z for z in Z] for x in X])


def rbf_kernel(X: Any, Z: Any, sigma: Any) -> Any:
    return np.array([[math.exp(-np.sum((x - z) ** 2) / (2 * sigma**2)) for z in Z] for x in X])


def one_vs_one(G: Any, y: Any, G_new: Any, C: Any) -> Any:
    classes = sorted(set(y))
    votes = np.zeros((len(G_new), len(classes)))
    for i in range(len(classes)):
        for j in range(i + 1, len(classes)):
            pair = [n for n in range(len(y)) if y[n] in (classes[i], classes[j])]
            signs = np.array([1 if y[n] == classes[i] else -1 for n in pair])
            scores = binary_scores(G[pair][:, pair], signs, G_new[:, pair], C)  # noqa: F821
            for m, score in enumerate(scores):
                votes[m, i if score >= 0 else j] += 1
    return np.array([classes[np.argmax(row)] for row in votes])


def normalise_patches(X: Any) -> Any:
    result = np.zeros(X.shape)
    for i in range(len(X)):
        if X[i].std() >= 1e-8:
            result[i] = (X[i] - X[i].mean()) / X[i].std()
    return result


def gabor_kernel(sigma: Any, omega: Any, theta: Any) -> Any:
    h = math.ceil(3 * sigma)
    g = np.zeros((2 * h + 1, 2 * h + 1), complex)
    for y in range(-h, h + 1):
        for x in range(-h, h + 1):
            wave = np.exp(1j * omega * (x * math.cos(theta) + y * math.sin(theta)))
            g[h + y, h + x] = wave * math.exp(-(x * x + y * y) / (2 * sigma**2))
    return g / (2 * math.pi * sigma**2)


def image_gradients(image: Any) -> Any:
    rows, cols = image.shape
    gy, gx = np.zeros((rows, cols)), np.zeros((rows, cols))
    for i in range(rows):
        for j in range(cols):
            if 0 < i < rows - 1:
                gy[i, j] = image[i + 1, j] - image[i - 1, j]
            if 0 < j < cols - 1:
                gx[i, j] = image[i, j + 1] - image[i, j - 1]
    return gy, gx


def orientation_histograms(image: Any, cell: Any, bins: Any) -> Any:
    gy, gx = image_gradients(image)
    h = np.zeros((image.shape[0] // cell, image.shape[1] // cell, bins))
    for i in range(h.shape[0] * cell):
        for j in range(h.shape[1] * cell):
            k = math.floor(math.atan2(gy[i, j], gx[i, j]) / math.pi * bins) % bins
            h[i // cell, j // cell, k] += math.hypot(gy[i, j], gx[i, j])
    return h


def hog_blocks(h: Any, block: Any = 2) -> Any:
    rows, cols = h.shape[0] - block + 1, h.shape[1] - block + 1
    result = np.zeros((rows, cols, block * block * h.shape[2]))
    for i in range(rows):
        for j in range(cols):
            v = h[i : i + block, j : j + block].ravel()
            v = np.minimum(v / math.sqrt(np.sum(v**2) + 1e-10), 0.2)
            result[i, j] = v / math.sqrt(np.sum(v**2) + 1e-10)
    return result


def ratio_test_matches(A: Any, B: Any, ratio: Any = 0.8) -> Any:
    matches = []
    for i in range(len(A) if len(B) >= 2 else 0):
        distances = [np.linalg.norm(A[i] - b) for b in B]
        first, second = np.argsort(distances)[:2]
        if distances[first] < ratio * distances[second]:
            matches.append((i, first))
    return np.array(matches, int).reshape(-1, 2)


def part_scores(h: Any, w: Any) -> Any:
    r, c, _ = w.shape
    scores = np.zeros((h.shape[0] - r + 1, h.shape[1] - c + 1))
    for i in range(scores.shape[0]):
        for j in range(scores.shape[1]):
            scores[i, j] = np.sum(h[i : i + r, j : j + c] * w)
    return scores


def scan_level(h: Any, templates: Any, biases: Any, cell: Any, window: Any, scale: Any) -> Any:
    maps = [part_scores(h, templates[t]) + biases[t] for t in range(len(templates))]
    boxes, scores = [], []
    for i in range(maps[0].shape[0]):
        for j in range(maps[0].shape[1]):
            top, left = i * cell, j * cell
            bottom, right = top + window[0], left + window[1]
            boxes.append([top * scale[0], left * scale[1], bottom * scale[0], right * scale[1]])
            scores.append(max(each[i, j] for each in maps))
    return np.array(boxes), np.array(scores)


def box_iou(A: Any, B: Any) -> Any:
    result = np.zeros((len(A), len(B)))
    for i, a in enumerate(A):
        for j, b in enumerate(B):
            height = max(0, min(a[2], b[2]) - max(a[0], b[0]))
            width = max(0, min(a[3], b[3]) - max(a[1], b[1]))
            union = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - height * width
            result[i, j] = height * width / union if union > 0 else 0
    return result


def non_max_suppression(boxes: Any, scores: Any, threshold: Any) -> Any:
    kept: list[int] = []
    for i in sorted(range(len(boxes)), key=lambda i: -scores[i]):
        if all(box_iou(boxes[[i]], boxes[[j]])[0, 0] <= threshold for j in kept):
            kept.append(i)
    return np.array(kept, int)


def mark_hits(boxes: Any, scores: Any, truth: Any, threshold: Any = 0.5) -> Any:
    hits, taken = np.zeros(len(boxes), bool), []
    for i in sorted(range(len(boxes) if len(truth) else 0), key=lambda i: -scores[i]):
        overlaps = box_iou(boxes[[i]], truth)[0]
        if overlaps.max() >= threshold and overlaps.argmax() not in taken:
            hits[i] = True
            taken.append(overlaps.argmax())
    return hits


def precision_recall(boxes: Any, scores: Any, truths: Any, threshold: Any = 0.5) -> Any:
    detections = []
    for i in range(len(boxes)):
        hits = mark_hits(boxes[i], scores[i], truths[i], threshold)
        detections += list(zip(scores[i], hits, strict=True))
    objects, found = sum(len(truth) for truth in truths), 0
    precision, recall = [], []
    for count, (_, hit) in enumerate(sorted(detections, key=lambda pair: -pair[0]), 1):
        found += hit
        precision.append(found / count)
        recall.append(found / max(objects, 1))
    return np.array(precision), np.array(recall)


def average_precision(boxes: Any, scores: Any, truths: Any, threshold: Any = 0.5) -> Any:
    precision, recall = precision_recall(boxes, scores, truths, threshold)
    area = 0.0
    for i in range(len(recall)):
        area += (recall[i] - (recall[i - 1] if i else 0)) * max(precision[i:])
    return area
