"""Compiles Python at build time, so that no start on a laptop or a USB stick has to."""

import py_compile
from importlib.util import cache_from_source
from pathlib import Path


def add_to_sources(package: Path) -> None:
    for source in package.rglob("*.py"):
        _compile(source, Path(cache_from_source(source)), package.parent)


def replace_sources(folder: Path, keep: Path | None = None) -> None:
    """Leave only the bytecode, which halves the files that Windows must unpack and scan."""
    for source in list(folder.rglob("*.py")):
        if keep not in source.parents:
            _compile(source, source.with_suffix(".pyc"), folder)
            source.unlink()


def _compile(source: Path, target: Path, root: Path) -> None:
    py_compile.compile(
        str(source),
        str(target),
        dfile=str(source.relative_to(root)),
        doraise=True,
        # Unzipping changes a source's time, after which bytecode with a timestamp is ignored.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
