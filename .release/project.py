"""The project's folders and metadata, and how the build runs its tools."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / ".release" / "windows"
WORK = ROOT / ".release_cache" / "work"
# Within site-packages.
OWN_MODULES = "glifos_web/modules.zip"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _PROJECT["version"]
DEPENDENCIES: list[str] = _PROJECT["dependencies"]

# The downloads get the Python that runs the build, which tools.sh chooses.
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
UV_FOR_WINDOWS = (
    f"--python={sys.executable}",
    "--python-platform=x86_64-pc-windows-msvc",
    "--only-binary=:all:",
    "--quiet",
)


def run(*command: str | Path, **variables: str) -> str:
    """Run a tool and return its output. If it fails, end the build with its message."""
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=os.environ | variables)
    if done.returncode:
        sys.exit(f"{done.stdout}{command[0]} failed with status {done.returncode}.")
    return done.stdout


def conda_create(prefix: Path, *arguments: str) -> str:
    """Create a Windows environment from conda-forge, and return micromamba's JSON report."""
    return run(
        *("micromamba", "create", "--yes", "--json", "--prefix", prefix, "--platform=win-64"),
        *("--override-channels", "--channel=conda-forge", *arguments),
        CONDA_OVERRIDE_WIN="10",
    )
