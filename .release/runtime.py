"""A plain Python for Windows, laid out like python.org's embeddable one."""

import json
import shutil
import sys
from pathlib import Path, PureWindowsPath
from typing import Any

import bytecode
import locks
from project import OWN_MODULES, PYTHON, WORK, conda_create

_STEM = "python" + PYTHON.replace(".", "")
_BINARIES = ("python*.exe", "python*.dll", "vcruntime140*.dll", "DLLs/*.pyd", "Library/bin/*.dll")
_UNUSED_BINARIES = (
    *("_test*", "_ctypes_test*", "xxlimited*", "_tkinter*"),
    *("concrt*", "msvcp*", "vcamp*", "vccorlib*"),  # The C++ runtime.
    "_wmi*",  # Wine 8 crashes in it, and `platform` does without it.
)
_UNUSED_MODULES = (
    *("__pycache__", "ensurepip", "idlelib", "pydoc_data", "site-packages"),
    *("test", "tkinter", "turtle.py", "turtledemo", "venv"),
)


def install(target: Path) -> list[dict[str, Any]]:
    """Put Python into `target`, and return conda's records of the packages that it came from."""
    prefix = WORK / "conda"
    packages = _download(prefix)
    target.mkdir(parents=True)
    for pattern in _BINARIES:
        for file in prefix.glob(pattern):
            if not any(map(file.match, _UNUSED_BINARIES)):
                shutil.copy(file, target)
    _zip_standard_library(prefix / "Lib", target / f"{_STEM}.zip")
    # With this file, Python ignores PYTHONPATH, the registry and any other Python on the laptop.
    site = PureWindowsPath("Lib", "site-packages")
    (target / f"{_STEM}._pth").write_text(f"{_STEM}.zip\n.\n{site / OWN_MODULES}\n{site}\n")
    return packages


def _download(prefix: Path) -> list[dict[str, Any]]:
    locked = locks.conda_packages()
    conda_create(prefix, "--no-deps", *locked)
    records = [json.loads(file.read_text()) for file in prefix.glob("conda-meta/*.json")]
    found = {"{name}={version}={build}".format(**record): record for record in records}
    for spec, sha256 in locked.items():
        if found[spec]["sha256"] != sha256:
            sys.exit(f"{spec} does not have the hash that {locks.CONDA.name} gives.")
    return [found[spec] for spec in locked]


def _zip_standard_library(source: Path, archive: Path) -> None:
    library = WORK / "stdlib"
    shutil.copytree(source, library, ignore=shutil.ignore_patterns(*_UNUSED_MODULES))
    bytecode.replace_sources(library)
    bytecode.move_to_zip(library, archive, root=library)
