"""MuJoCo's renderer, drawing a few things at a time in a small window of the camera's picture."""

import os

import cv2
import mujoco
import numpy as np
from OpenGL import GL

from tests.simulator.arms import Arm
from tests.simulator.mjcf import DRAWN, SHADING, tag
from tests.simulator.turns import unit

LARGEST_PX = 1200  # Of a window as it is drawn.
_HIDDEN = 5
_NEAR_MM, _FAR_MM = 100, 3000


class Studio:
    def __init__(self, things, room, lens):
        self._lens = lens
        self._model = model = _model_of(things, room, lens)
        self._data = mujoco.MjData(model)
        mujoco.mj_forward(model, self._data)  # It aims the lights.
        roots = [model.body(thing.name).id for thing in things]
        owners = np.searchsorted(roots, model.geom_bodyid, side="right") - 1
        self._first = {
            thing: model.jnt_qposadr[model.body_jntadr[root]]
            for thing, root in zip(things, roots, strict=True)
        }
        self._drawn, self._shading = {}, {}
        for n, thing in enumerate(things):
            self._drawn[thing] = np.flatnonzero((owners == n) & (model.geom_group == DRAWN))
            casts = DRAWN if isinstance(thing, Arm) else SHADING
            self._shading[thing] = np.flatnonzero((owners == n) & (model.geom_group == casts))
        os.environ.setdefault("LP_NUM_THREADS", "0")  # Mesa's threads cost more than they save here.
        self._gl = mujoco.GLContext(LARGEST_PX, LARGEST_PX)
        self._gl.make_current()
        self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._scene, self._options, self._camera = (
            mujoco.MjvScene(model, 400),
            mujoco.MjvOption(),
            mujoco.MjvCamera(),
        )
        for flag in ("SHADOW", "REFLECTION", "SKYBOX", "HAZE"):
            self._scene.flags[getattr(mujoco.mjtRndFlag, f"mjRND_{flag}")] = False

    def close(self):
        self._context.free()
        self._gl.free()

    def pose(self, poses):
        for thing, pose in poses.items():
            qpos = thing.qpos(pose)
            self._data.qpos[self._first[thing] : self._first[thing] + len(qpos)] = qpos
        mujoco.mj_kinematics(self._model, self._data)

    def capsules(self, thing):
        """The two ends and the radius of each, as it was last posed."""
        geoms, data = self._shading[thing], self._data
        sizes = self._model.geom_size[geoms]
        along = data.geom_xmat[geoms][:, 2::3] * sizes[:, 1:2]
        return np.stack([data.geom_xpos[geoms] - along, data.geom_xpos[geoms] + along], 1), sizes[:, 0]

    def draw(self, things, box, size):
        """The picture's `box` at `size` pixels, as BGRA with its colour multiplied by its cover."""
        model, lens = self._model, self._lens
        model.geom_group[:] = _HIDDEN
        for thing in things:
            model.geom_group[self._drawn[thing]] = DRAWN
        everything = mujoco.mjtCatBit.mjCAT_ALL
        mujoco.mjv_updateScene(model, self._data, self._options, None, self._camera, everything, self._scene)
        left, top, right, bottom = (np.array(box) - 0.5 - np.tile(lens.size, 2) / 2) * _NEAR_MM / lens.focal
        for eye in self._scene.camera:
            eye.pos, eye.forward, eye.up = lens.eye, lens.axes[2], -lens.axes[1]
            eye.frustum_near, eye.frustum_far = _NEAR_MM, _FAR_MM
            eye.frustum_center, eye.frustum_width = (left + right) / 2, (right - left) / 2
            eye.frustum_top, eye.frustum_bottom = -top, -bottom
        mujoco.mjr_render(mujoco.MjrRect(0, 0, *size), self._scene, self._context)
        pixels = np.empty((size[1], size[0], 4), np.uint8)
        GL.glReadPixels(0, 0, *size, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, pixels)  # MuJoCo's own has no alpha.
        return cv2.flip(pixels, 0)


def _model_of(things, room, lens):
    pictures = {name: picture for thing in things for name, picture in thing.pictures().items()}
    files = {f"{name}.png": cv2.imencode(".png", each)[1].tobytes() for name, each in pictures.items()}
    lamp, eye, rest = unit(np.array(room.lamp)), unit(lens.eye), 1 - room.direct
    # What lies flat in the middle keeps its own colour. The room lights things from the camera's side.
    lights = (
        tag("light", directional="true", dir=-lamp, diffuse=[room.direct / lamp[2]] * 3, specular=[1] * 3),
        tag(
            "light",
            directional="true",
            dir=-eye,
            diffuse=[0.45 * rest / eye[2]] * 3,
            specular=[0.15] * 3,
            ambient=[0.55 * rest] * 3,
        ),
    )
    written = tag(
        "mujoco",
        tag("compiler", angle="radian"),
        tag("default", tag("geom", contype=0, conaffinity=0)),
        tag(
            "visual",
            tag("global", offwidth=LARGEST_PX, offheight=LARGEST_PX),
            tag("quality", shadowsize=0, offsamples=0, numslices=12, numstacks=6),
            tag("headlight", active=0),
        ),
        tag(
            "asset",
            *(
                tag("texture", name=name, type="2d", file=f"{name}.png", colorspace="linear")
                for name in pictures
            ),
            *(thing.assets() for thing in things),
        ),
        tag("worldbody", *lights, *(thing.drawn() for thing in things)),
    )
    return mujoco.MjModel.from_xml_string(written, files)
