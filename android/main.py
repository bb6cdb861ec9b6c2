"""Android's entry point."""

import os

from android.permissions import Permission, request_permissions
from android.storage import app_storage_path

from companion.ui.launch import Launch, open_app, open_window

# The app's own folder is unpacked afresh by every update.
os.environ.setdefault("BAKUREF_HOME", os.path.join(app_storage_path(), "bakuref"))  # noqa: PTH118
open_window()

from companion.ui.device_camera import device_camera  # noqa: E402

request_permissions([Permission.CAMERA])
open_app(Launch(device_camera=device_camera))
