"""Collects the license of everything in the downloads into one folder, with an index."""

import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from project import ROOT, SOURCES

# A wheel's SBOM names the licenses of what is compiled into it.
_LICENSE_FILE = re.compile("licen[cs]e|copying|notice|authors|sboms", re.IGNORECASE)


@dataclass
class Component:
    name: str
    version: str
    files: list[Path]


def write(target: Path, conda_packages: list[dict[str, Any]], site: Path) -> None:
    found = [*_from_conda(conda_packages), *_from_wheels(site), *_vendored(), _kept_here("nsis")]
    index = ["Glifos includes these. Each has its license in the folder of its name.", ""]
    for component in sorted(found, key=lambda component: component.name):
        files = component.files or _kept_here(component.name).files
        if not files:
            sys.exit(
                f"{component.name} comes without its license. "
                f"Add it as .release/windows/licenses/{component.name}.txt."
            )
        _copy(files, target / component.name)
        index.append(f"{component.name} {component.version}".strip())
    (target / "README.txt").write_text("\n".join([*index, ""]), newline="\r\n")


def _from_conda(packages: list[dict[str, Any]]) -> Iterator[Component]:
    for package in packages:
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        yield Component(package["name"], package["version"], _files(folder))


def _from_wheels(site: Path) -> Iterator[Component]:
    for wheel in distributions(path=[str(site)]):
        if wheel.name != "glifos":
            paths = [path for path in wheel.files or [] if _LICENSE_FILE.search(str(path))]
            files = [site / path for path in paths if path.suffix != ".py"]
            yield Component(wheel.name.lower(), wheel.version, files)


def _vendored() -> Iterator[Component]:
    for file in _files(ROOT / "static" / "vendor"):
        if _LICENSE_FILE.search(file.name):
            yield Component(_LICENSE_FILE.split(file.stem)[0].strip("-."), "", [file])


def _kept_here(name: str) -> Component:
    return Component(name, "", list((SOURCES / "licenses").glob(f"{name}.txt")))


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, file in enumerate(files, 1):
        is_taken = (folder / file.name).exists()
        shutil.copy(file, folder / (f"{number}-{file.name}" if is_taken else file.name))
