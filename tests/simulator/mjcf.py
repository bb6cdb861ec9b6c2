"""Writing MuJoCo's model files."""

import numpy as np

DRAWN, SHADING = 0, 3  # Groups of geoms: those that are seen, and those that only collide and cast shadows.


def tag(kind, /, *children, **attributes):
    said = " ".join(f'{name}="{_spelt(value)}"' for name, value in attributes.items())
    return f"<{kind} {said}>{''.join(children)}</{kind}>"


def _spelt(value):
    if isinstance(value, str | int):
        return value
    return " ".join(map("{:.6g}".format, np.ravel(value).tolist()))


def inertial(grams, at, reach_mm):
    return tag("inertial", mass=grams, pos=at, diaginertia=np.full(3, grams * reach_mm**2))


def material(name, bgr, gloss=0.0, shininess=0.5, opacity=1.0, **more):
    rgba = [*np.clip(bgr, 0, 255)[::-1] / 255, opacity]
    return tag("material", name=name, rgba=rgba, specular=gloss, shininess=shininess, **more)


def mesh(name, *sheets):
    """Each sheet is a grid of points, one of their normals, and for a printed mesh one of texture places."""
    triangles, first = [], 0
    for grid, *_ in sheets:
        index = first + np.arange(grid[..., 0].size).reshape(grid.shape[:2])
        a, b, c, d = (
            each.ravel() for each in (index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:])
        )
        triangles += [np.c_[a, b, c], np.c_[a, c, d]]
        first += index.size
    points, normals, *places = (
        np.vstack([grid.reshape(-1, grid.shape[2]) for grid in grids]) for grids in zip(*sheets, strict=True)
    )
    faces = np.vstack(triangles)
    facing = np.cross(points[faces[:, 1]] - points[faces[:, 0]], points[faces[:, 2]] - points[faces[:, 0]])
    faces = np.where((facing * normals[faces].sum(1)).sum(1, keepdims=True) < 0, faces[:, ::-1], faces)
    faces = faces[np.linalg.norm(facing, axis=1) > 1e-4]
    printed = {"texcoord": places[0]} if places else {}
    return tag("mesh", name=name, vertex=points, normal=normals, face=faces, inertia="shell", **printed)
