"""Keeping the window within the screen, whose size Kivy does not tell. SDL, which Kivy has loaded, does."""

import ctypes
import sys

from kivy.core.window import Window, _window_sdl2


def fit_window_to_screen() -> None:
    """In SDL's own units throughout, so that Windows' scaling makes no difference."""
    # But for Windows, a library finds the functions of those that it is linked with.
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else _window_sdl2.__file__)
    sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    window, room = ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow()), (ctypes.c_int * 4)()
    if sdl.SDL_GetDisplayUsableBounds(sdl.SDL_GetWindowDisplayIndex(window), room) < 0:
        return
    top, left, bottom, right = frame = [ctypes.c_int() for _ in range(4)]
    sdl.SDL_GetWindowBordersSize(window, *map(ctypes.byref, frame))
    most = room[2] - left.value - right.value, room[3] - top.value - bottom.value
    if (size := tuple(map(min, Window.system_size, most))) != tuple(Window.system_size):
        Window.system_size = size
        sdl.SDL_SetWindowSize(window, *size)
        sdl.SDL_SetWindowPosition(
            window, room[0] + left.value + (most[0] - size[0]) // 2, room[1] + top.value
        )
