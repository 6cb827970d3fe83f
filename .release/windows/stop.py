"""Stops every Glifos that runs from this Python's folder, so that its files can be replaced.

The installer and the uninstaller run it with the Python that is already installed. It asks
first, and ends by force only what is still running after that.
"""

import ctypes
import os
import subprocess
import sys
import time
from contextlib import suppress
from ctypes import byref, wintypes
from pathlib import Path

FOLDER = Path(sys.executable).resolve().parent.parent
PATIENCE_SECONDS = 10

PROCESS_TERMINATE = 0x1
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
SYNCHRONIZE = 0x100000
WM_CLOSE = 0x10

kernel32, user32 = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
kernel32.OpenProcess.restype = wintypes.HANDLE


def main() -> None:
    processes = running()
    if not processes:
        return
    close_windows(set(processes))
    # This also reaches a Glifos that has no window, if it uses the default records.
    with suppress(subprocess.TimeoutExpired):
        subprocess.run([sys.executable, "-m", "glifos_web", "quit"], timeout=PATIENCE_SECONDS)
    wait_for(processes)
    for process in processes.values():
        kernel32.TerminateProcess(process, 1)
    wait_for(processes)


def running() -> dict[int, wintypes.HANDLE]:
    """Handles of the other processes of Glifos.exe and of this Python, by their ids."""
    ids, size = (wintypes.DWORD * 65536)(), wintypes.DWORD()
    kernel32.K32EnumProcesses(ids, ctypes.sizeof(ids), byref(size))
    access = PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE
    found = {}
    for pid in set(ids[: size.value // ctypes.sizeof(wintypes.DWORD)]) - {os.getpid()}:
        if process := wintypes.HANDLE(kernel32.OpenProcess(access, False, pid)):
            if is_glifos(process):
                found[pid] = process
            else:
                kernel32.CloseHandle(process)
    return found


def is_glifos(process: wintypes.HANDLE) -> bool:
    name = ctypes.create_unicode_buffer(32768)
    if not kernel32.QueryFullProcessImageNameW(process, 0, name, byref(wintypes.DWORD(len(name)))):
        return False
    program = Path(name.value).resolve()
    return program == FOLDER / "Glifos.exe" or program.parent == FOLDER / "python"


def close_windows(pids: set[int]) -> None:
    """Glifos keeps a hidden window, and quits in an orderly way when that is closed."""

    def close(window: int, _parameter: int) -> bool:
        owner = wintypes.DWORD()
        user32.GetWindowThreadProcessId(wintypes.HWND(window), byref(owner))
        if owner.value in pids:
            user32.PostMessageW(wintypes.HWND(window), WM_CLOSE, None, None)
        return True

    callback = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    user32.EnumWindows(callback(close), None)


def wait_for(processes: dict[int, wintypes.HANDLE]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    for process in processes.values():
        milliseconds = max(0, int((deadline - time.monotonic()) * 1000))
        kernel32.WaitForSingleObject(process, milliseconds)


if __name__ == "__main__":
    main()
