"""Compiles Python at build time, so that no start on a laptop or a USB stick has to."""

import py_compile
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZipFile


def add_to_sources(folder: Path, root: Path) -> None:
    for source in folder.rglob("*.py"):
        _compile(source, Path(cache_from_source(source)), root)


def replace_sources(folder: Path, keep: Path | None = None) -> None:
    """Leave only the bytecode, which halves the files that Windows must unpack and scan."""
    for source in list(folder.rglob("*.py")):
        if keep not in source.parents:
            _compile(source, source.with_suffix(".pyc"), folder)
            source.unlink()


def move_to_zip(folder: Path, archive: Path, root: Path) -> None:
    """Windows then has one file to find and scan at a start, instead of one for each module."""
    # Not compressed: imports are quicker, and the downloads compress it better as a whole.
    with ZipFile(archive, "w") as zipped:
        for file in sorted(folder.rglob("*.pyc")):
            zipped.write(file, file.relative_to(root))
            file.unlink()


def _compile(source: Path, target: Path, root: Path) -> None:
    py_compile.compile(
        str(source),
        str(target),
        dfile=str(source.relative_to(root)),
        doraise=True,
        # Unzipping changes a source's time, after which bytecode with a timestamp is ignored.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
