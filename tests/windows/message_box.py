"""Run by the Windows Python: waits for Glifos.exe's message box, prints its text and closes it."""

import ctypes
import time

DIALOG_CLASS, TEXT_ID, WM_CLOSE = "#32770", 0xFFFF, 0x10

user32 = ctypes.WinDLL("user32")
text = ctypes.create_unicode_buffer(1000)
while not text.value:
    time.sleep(0.1)
    if box := user32.FindWindowW(DIALOG_CLASS, "Glifos"):
        user32.GetDlgItemTextW(box, TEXT_ID, text, len(text))
print(text.value)
user32.PostMessageW(box, WM_CLOSE, 0, 0)
