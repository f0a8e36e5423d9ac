"""Rendered depth images with a label at each pixel: a person, and a room in colour and depth."""

import numpy as np

BODY_PARTS = ("head", "torso", "left arm", "right arm", "left hand", "right hand", "legs")
ROOM_PARTS = ("wall", "floor", "poster", "cabinet")
FAR = 10.0
FOCAL = 64.0
_SIDE = 64


def _limb(start: np.ndarray, angle: float, length: float) -> np.ndarray:
    return start + length * np.array([np.cos(angle), np.sin(angle)])


def depth_figure(
    distance: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A person in a random pose, `distance` metres from a camera of focal length `FOCAL`.

    Returns the (64, 64) depths in metres, `FAR` on the background; the (64, 64) indices into
    `BODY_PARTS`, -1 on the background; and the (3, 2) pixels of the head and the two hands. Left
    and right are the viewer's.
    """
    neck, hip, head = np.array([[-0.45, 0], [0.1, 0], [-0.7, rng.uniform(-0.05, 0.05)]])
    capsules, joints = [(head, head, 0.13, 0), (neck + (0.08, 0), hip, 0.18, 1)], [head]
    for number, side in enumerate((-1, 1)):
        shoulder, angle = neck + (0, 0.2 * side), side * rng.uniform(0.5, 2.0)
        elbow = _limb(shoulder, angle, 0.3)
        hand = _limb(elbow, angle + side * rng.uniform(-0.3, 0.9), 0.3)
        thigh = hip + (0.1, 0.1 * side)
        foot = _limb(thigh, side * rng.uniform(0, 0.4), 0.65)
        capsules += [(shoulder, elbow, 0.07, 2 + number), (elbow, hand, 0.06, 2 + number)]
        capsules += [(hand, hand, 0.1, 4 + number), (thigh, foot, 0.09, 6)]
        joints.append(hand)

    centre, scale = (_SIDE - 1) / 2, FOCAL / distance
    points = (np.moveaxis(np.indices((_SIDE, _SIDE)), 0, -1) - centre) / scale
    depth, labels = np.full((_SIDE, _SIDE), FAR), np.full((_SIDE, _SIDE), -1)
    for start, end, radius, part in capsules:
        axis = end - start
        along = ((points - start) @ axis / (axis @ axis or 1)).clip(0, 1)
        inside = radius**2 - ((points - start - along[..., None] * axis) ** 2).sum(axis=2)
        surface = distance - np.sqrt(inside.clip(0))
        seen = (inside > 0) & (surface < depth)
        depth[seen], labels[seen] = surface[seen], part
    depth += (labels >= 0) * rng.normal(0, 0.005, depth.shape)
    return depth, labels, centre + scale * np.array(joints)


def rgbd_room(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A room: (36, 48, 3) colours, (36, 48) depths in metres, and indices into `ROOM_PARTS`.

    The poster lies flat on the wall, and the cabinet is painted like the wall.
    """
    rows = np.indices((36, 48))[0]
    wall = rng.uniform(3.5, 5)
    floor = 55 / (rows - 11.5).clip(1e-3)
    depth, labels = np.minimum(wall, floor), (floor < wall).astype(int)
    top, left = rng.integers([1, 1], [6, 33])
    labels[top : top + 10, left : left + 14] = 2
    front, left = wall - rng.uniform(0.8, 1.2), rng.integers(1, 33)
    foot = int(11.5 + 55 / front)
    cabinet = np.s_[foot - 14 : foot + 1, left : left + 14]
    depth[cabinet], labels[cabinet] = front, 3
    paint = rng.uniform(0.65, 0.85, 3)
    wood, poster = rng.normal([[0.5, 0.33, 0.2], [0.2, 0.4, 0.65]], 0.04)
    colour = np.array([paint, wood, poster, paint])[labels] + rng.normal(0, 0.04, (36, 48, 3))
    return colour.clip(0, 1), depth + rng.normal(0, 0.01, depth.shape), labels
