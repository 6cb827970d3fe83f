"""What Windows offers a program without a console: notice of a shutdown, and a message box."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import wintypes
from threading import Thread

assert sys.platform == "win32"

_WM_CLOSE, _WM_ENDSESSION = 0x0010, 0x0016
_CTRL_CLOSE_EVENT = 2
_MB_ICONERROR, _MB_SETFOREGROUND, _MB_TOPMOST = 0x10, 0x10000, 0x40000

_MESSAGE = (wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM)
_WindowProcedure = ctypes.WINFUNCTYPE(wintypes.LPARAM, *_MESSAGE)
_ConsoleHandler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)


class _WindowClass(ctypes.Structure):
    """WNDCLASSW"""

    _fields_ = (
        ("style", wintypes.UINT),
        ("lpfnWndProc", _WindowProcedure),
        ("cbClsExtra", ctypes.c_int),
        ("cbWndExtra", ctypes.c_int),
        ("hInstance", wintypes.HINSTANCE),
        ("hIcon", wintypes.HANDLE),
        ("hCursor", wintypes.HANDLE),
        ("hbrBackground", wintypes.HANDLE),
        ("lpszMenuName", wintypes.LPCWSTR),
        ("lpszClassName", wintypes.LPCWSTR),
    )


def show_error(title: str, text: str) -> None:
    ctypes.WinDLL("user32").MessageBoxW(
        None, text, title, _MB_ICONERROR | _MB_SETFOREGROUND | _MB_TOPMOST
    )


def display_language() -> int:
    """Its identifier, as in `locale.windows_locale`."""
    return int(ctypes.WinDLL("kernel32").GetUserDefaultUILanguage()) & 0xFFFF


def before_ending(stop_and_wait: Callable[[], None]) -> None:
    """Call it when Windows shuts down, the user signs out, or Glifos's console or window is closed.

    Windows may end the process as soon as it returns.
    """
    Thread(target=_listen, args=[stop_and_wait], name="window", daemon=True).start()


def _listen(stop_and_wait: Callable[[], None]) -> None:
    """Only a top-level window is told of a shutdown, so this keeps one that is never shown."""
    user32, kernel32 = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
    user32.DefWindowProcW.argtypes, user32.DefWindowProcW.restype = _MESSAGE, wintypes.LPARAM
    kernel32.GetModuleHandleW.restype = user32.CreateWindowExW.restype = wintypes.HANDLE

    def on_message(window: int, message: int, wparam: int, lparam: int) -> int:
        if message == _WM_CLOSE or (message == _WM_ENDSESSION and wparam):
            stop_and_wait()
            return 0
        return int(user32.DefWindowProcW(window, message, wparam, lparam))

    def on_console_event(event: int) -> bool:
        if event == _CTRL_CLOSE_EVENT:
            stop_and_wait()
        return False

    # These locals keep the callbacks alive, since the loop below lasts as long as the process.
    console_handler, procedure = _ConsoleHandler(on_console_event), _WindowProcedure(on_message)
    kernel32.SetConsoleCtrlHandler(console_handler, True)
    module = wintypes.HINSTANCE(kernel32.GetModuleHandleW(None))
    kind = _WindowClass(lpfnWndProc=procedure, hInstance=module, lpszClassName="Glifos")
    user32.RegisterClassW(ctypes.byref(kind))
    # Without a desktop this fails, and the loop just waits.
    user32.CreateWindowExW(0, "Glifos", "Glifos", 0, 0, 0, 0, 0, None, None, module, None)
    received = wintypes.MSG()
    while user32.GetMessageW(ctypes.byref(received), None, 0, 0) > 0:
        user32.DispatchMessageW(ctypes.byref(received))
    kernel32.SetConsoleCtrlHandler(console_handler, False)
