"""Where Glifos finds its own files and keeps the teacher's, in a checkout or installed."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent


def instance_folder(chosen: str | Path | None) -> Path:
    if chosen := chosen or os.environ.get("GLIFOS_INSTANCE"):
        return Path(chosen).expanduser().resolve()
    # Flask's own choice lies inside the virtual environment, where a reinstall deletes it.
    return user_data_path("glifos", appauthor=False) if INSTALLED else ASSETS / "instance"


def prepare(instance: Path) -> None:
    """Make the folder, and fail now if it cannot be written, not at the first answer."""
    instance.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=instance).close()


def secret_key(instance: Path) -> str:
    """Kept on disk, so that a page that is open across a restart can still send its moves."""
    path = instance / "secret_key"
    # Workers that start together must end up with the same key.
    with FileLock(instance / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_bytes().strip():
            path.write_text(secrets.token_hex(32))
        return path.read_text(errors="replace").strip()
