"""Baked poses as arrays, with a row for each frame."""

import numpy as np

from baking import frames


def multiply(a, b):
    vector = a[..., 3:] * b[..., :3] + b[..., 3:] * a[..., :3] + np.cross(a[..., :3], b[..., :3])
    scalar = a[..., 3:] * b[..., 3:] - np.sum(a[..., :3] * b[..., :3], axis=-1, keepdims=True)
    return np.concatenate([vector, scalar], axis=-1)


def rotate(q, v):
    twice = 2 * np.cross(q[..., :3], v)
    return v + q[..., 3:] * twice + np.cross(q[..., :3], twice)


def to_model(joints, local):
    t, r, s = (local[key].astype(float) for key in "trs")
    for i, joint in enumerate(joints):
        if (up := joint["parent"]) >= 0:
            t[:, i] = t[:, up] + rotate(r[:, up], s[:, up] * t[:, i])
            r[:, i] = multiply(r[:, up], r[:, i])
            s[:, i] *= s[:, up]
    return t, r


def degrees_between_rotations(a, b):
    gap = multiply(a * [-1, -1, -1, 1], b)
    return np.degrees(2 * np.arctan2(np.linalg.norm(gap[..., :3], axis=-1), abs(gap[..., 3])))


class Take:
    """One character's part of a bake, in world space."""

    def __init__(self, lines):
        rig = next(line for line in lines if line["type"] == "rig")
        self.joints = rig["joints"]
        rows = frames(lines)
        self.times = np.array([row["time"] for row in rows])
        self.shapes = dict(zip(rig["shapes"], np.array([row["shapes"] for row in rows]).T))
        self.root, turn = (np.array([row["root"][key] for row in rows]) for key in "tr")
        self.local = {key: np.array([row[key] for row in rows]) for key in "trs"}
        places, turns = to_model(self.joints, self.local)
        self._places = self.root[:, None] + rotate(turn[:, None], places)
        self._turns = multiply(turn[:, None], turns)
        self._rests = to_model(self.joints, {
            key: np.array([[joint[key] for joint in self.joints]]) for key in "trs"})[1]

    def at(self, seconds):
        """The row that is nearest to that time."""
        return abs(self.times - seconds).argmin()

    def index(self, name):
        """Of the joint with that role or name."""
        return next(i for i, joint in enumerate(self.joints)
                    if name in (joint["role"], joint["name"]))

    def place(self, name):
        return self._places[:, self.index(name)]

    def turn(self, name):
        """From its rest pose."""
        joint = self.index(name)
        return multiply(self._turns[:, joint], self._rests[:, joint] * [-1, -1, -1, 1])

    def yaw(self, name):
        """In degrees, counting on past a half turn."""
        front = rotate(self.turn(name), np.array([0, 0, 1]))
        return np.degrees(np.unwrap(np.arctan2(front[:, 0], front[:, 2])))
