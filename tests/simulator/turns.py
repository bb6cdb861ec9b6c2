"""Rotations, as MuJoCo's quaternions."""

import mujoco
import numpy as np

X, Y, Z = np.eye(3)
UPRIGHT = np.array([1.0, 0, 0, 0])


def unit(vector):
    return vector / np.linalg.norm(vector, axis=-1, keepdims=True)


def turned(*vectors, start=UPRIGHT):
    """`start`, turned by each rotation vector in order, about the table's own axes."""
    facing = np.array(start, float)
    for vector in vectors:
        step = UPRIGHT.copy()
        mujoco.mju_quatIntegrate(step, np.asarray(vector, float), 1)
        mujoco.mju_mulQuat(facing, step, facing.copy())
    return facing


def axes(facing):
    """The columns are a thing's own x, y and z."""
    matrix = np.empty(9)
    mujoco.mju_quat2Mat(matrix, facing)
    return matrix.reshape(3, 3)


def between(start, end):
    """The shortest rotation vector from one to the other."""
    own = np.empty(3)
    mujoco.mju_subQuat(own, end, start)
    return axes(start) @ own


def bearing(way):
    return float(np.arctan2(way[1], way[0]))


def towards(angle):
    return np.array([np.cos(angle), np.sin(angle), 0])
