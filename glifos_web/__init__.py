"""Glifos, a memory card game for the classroom."""

import gc
import os

# Babel looks up the local time zone on import, and pytz would then open all of its 600 files.
os.environ.setdefault("PYTZ_SKIPEXISTSCHECK", "1")

# Imports make next to no garbage, and looking for it takes a tenth of a start.
_was_collecting = gc.isenabled()
gc.disable()
try:
    from glifos_web.app import create_app
finally:
    if _was_collecting:
        gc.enable()

__all__ = ["create_app"]
