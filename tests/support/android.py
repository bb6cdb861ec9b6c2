"""Stand-ins for Android's Java classes, enough for Kivy's real camera provider to run on a desktop."""

import os
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np

_NV21 = 17


class JavaError(Exception):
    pass


class Lens:
    """android.hardware.Camera, which only one user may hold."""

    def __init__(self, sizes=((1280, 720), (640, 480))):
        self.allowed, self.held, self.size, self._sizes, self._callback = True, False, None, sizes, None
        self.orientation, self.facing, self.locked = 0, 0, {}

    def getCameraInfo(self, _, about):  # noqa: N802
        about.orientation, about.facing = self.orientation, self.facing

    def open(self, _):
        if self.held or not self.allowed:
            raise JavaError("Fail to connect to camera service")
        self.held = True
        parameters = Mock(
            getPreviewFormat=lambda: _NV21,
            setPreviewSize=lambda *size: setattr(self, "size", size),
            getFocusMode=lambda: "continuous-picture",
            setAutoExposureLock=partial(self.locked.__setitem__, "exposure"),
            setAutoWhiteBalanceLock=partial(self.locked.__setitem__, "white"),
        )
        return Mock(
            autoFocus=lambda _: self.locked.update(focus=True),
            cancelAutoFocus=lambda: self.locked.update(focus=False),
            getParameters=lambda: parameters,
            setParameters=self._check_size,
            setPreviewCallbackWithBuffer=lambda callback: setattr(self, "_callback", callback),
            release=lambda: setattr(self, "held", False),
        )

    def _check_size(self, _):
        if self.size not in self._sizes:
            raise JavaError("setParameters failed")

    def film(self, colour):
        if callback := self._callback:
            picture = np.full((*self.size[::-1], 3), colour, np.uint8)
            picture[-20:, -20:] = 255  # Marks the sensor's bottom right.
            planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_YV12)
            light, colours = np.split(planes.ravel(), [self.size[0] * self.size[1]])
            data = light.tobytes() + colours.reshape(2, -1).T.tobytes()
            callback.onPreviewFrame(SimpleNamespace(tostring=lambda: data), None)


def jnius(lens):
    classes = {
        "android.content.Intent": Intent,
        "java.lang.String": JavaString,
        "android.hardware.Camera": lens,
        "android.hardware.Camera$CameraInfo": lambda: SimpleNamespace(CAMERA_FACING_FRONT=1),
        "android.graphics.ImageFormat": SimpleNamespace(NV21=_NV21, getBitsPerPixel=lambda _: 12),
        "android.opengl.GLES11Ext": SimpleNamespace(GL_TEXTURE_EXTERNAL_OES=0x8D65),
    }
    return SimpleNamespace(
        autoclass=lambda name: classes.get(name, Mock()),
        cast=lambda _, value: value,
        PythonJavaClass=object,
        java_method=lambda _: lambda method: method,
        JavaException=JavaError,
    )


class JavaString(str):
    pass


class Intent:
    ACTION_CREATE_DOCUMENT = "android.intent.action.CREATE_DOCUMENT"
    ACTION_OPEN_DOCUMENT = "android.intent.action.OPEN_DOCUMENT"
    CATEGORY_OPENABLE, EXTRA_TITLE = "android.intent.category.OPENABLE", "android.intent.extra.TITLE"

    def __init__(self, action):
        self.action, self.types, self.extras = action, [], {}
        self.addCategory, self.setType = Mock(), self.types.append

    def putExtra(self, name, value):  # noqa: N802
        """As pyjnius does, it takes a Python string for a char[]."""
        self.extras[name] = value if isinstance(value, JavaString) else list(value)


class Picker:
    """The activity, with the system's document picker. A document's URI is its path."""

    def __init__(self, cache):
        self.asked, self.listeners, self._request, self._cache = None, [], None, cache

    def answer(self, document):
        """Python-for-android calls every listener, on Android's own thread."""
        for listener in self.listeners[:]:
            listener(self._request, -1 if document else 0, document and Mock(getData=lambda: document))

    def modules(self):
        resolver = Mock(
            query=lambda uri, *_: Mock(getString=lambda _: uri.name),
            openFileDescriptor=self._open,
        )
        android = SimpleNamespace(
            activity=SimpleNamespace(
                bind=lambda on_activity_result: self.listeners.append(on_activity_result),
                unbind=lambda on_activity_result: self.listeners.remove(on_activity_result),
            ),
            mActivity=Mock(
                startActivityForResult=self._start,
                getContentResolver=lambda: resolver,
                getCacheDir=lambda: Mock(getAbsolutePath=lambda: str(self._cache)),
            ),
        )
        return {"android": android, "jnius": jnius(None)}

    def _start(self, intent, request):
        self.asked, self._request = (
            (intent.action, *intent.types, intent.extras.get(Intent.EXTRA_TITLE)),
            request,
        )

    def _open(self, uri, mode):
        flags = {"r": os.O_RDONLY, "w": os.O_WRONLY, "wt": os.O_WRONLY | os.O_TRUNC}[mode]
        return Mock(detachFd=lambda: os.open(uri, flags))
