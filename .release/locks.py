"""Writes and reads the lock files. They hold versions and hashes, and name no registry."""

import json
import sys
import tomllib

from project import DEPENDENCIES, PYTHON, ROOT, SOURCES, UV_FOR_WINDOWS, WORK, conda_create, run

CONDA = SOURCES / "conda.lock"
WHEELS = SOURCES / "requirements.lock"
_HEADER = "# Written by .release/lock."
_DECLARED = "# pyproject.toml: "
# Windows 10 has ucrt and its own certificates, and time zones come from the tzdata wheel.
_NOT_BUNDLED = {"ca-certificates", "pip", "python_abi", "tk", "tzdata", "ucrt", "vc", "vcomp14"}


def check() -> None:
    """End the build if the lock was made for other dependencies than pyproject.toml has now."""
    lines = WHEELS.read_text().splitlines()
    locked = {line.removeprefix(_DECLARED) for line in lines if line.startswith(_DECLARED)}
    if changed := locked ^ set(DEPENDENCIES):
        sys.exit(
            f"{WHEELS.name} does not match pyproject.toml ({'; '.join(sorted(changed))}). "
            "Run .release/lock."
        )


def conda_packages() -> dict[str, str]:
    """The SHA-256 of each `name=version=build`."""
    lines = CONDA.read_text().splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


def _lock_conda() -> list[str]:
    plan = json.loads(conda_create(WORK / "unused", "--dry-run", f"python={PYTHON}"))
    return sorted(
        "{name}={version}={build} {sha256}".format(**package)
        for package in plan["actions"]["LINK"]
        if package["name"] not in _NOT_BUNDLED
    )


def _lock_wheels() -> list[str]:
    # Unlike uv's requirements format, pylock.toml lists only the wheels that fit the platform.
    pylock = run(
        "uv", "pip", "compile", ROOT / "pyproject.toml", "--format=pylock.toml", *UV_FOR_WINDOWS
    )
    lines = [_DECLARED + dependency for dependency in sorted(DEPENDENCIES)]
    for package in tomllib.loads(pylock)["packages"]:
        hashes = [f"--hash=sha256:{wheel['hashes']['sha256']}" for wheel in package["wheels"]]
        lines.append(" \\\n    ".join(["{name}=={version}".format(**package), *hashes]))
    return lines


if __name__ == "__main__":
    for file, entries in {CONDA: _lock_conda(), WHEELS: _lock_wheels()}.items():
        file.write_text("\n".join([_HEADER, *entries, ""]))
        print(f"Wrote {file.relative_to(ROOT)}")
