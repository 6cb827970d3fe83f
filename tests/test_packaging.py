"""What is built works away from the checkout, and holds nobody's records."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.installed import play_a_round
from tests.support.server import GLIFOS

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """Built from a copy that has records in instance/, and no .gitignore to hide them."""
    copy = tmp_path_factory.mktemp("build") / "glifos"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "instance", "dist"))
    (copy / "instance").mkdir()
    for name in ("glifos.sqlite", "secret_key"):
        (copy / "instance" / name).write_text("private")
    subprocess.run([sys.executable, "-m", "hatchling", "build"], cwd=copy, check=True)
    return copy / "dist"


def test_no_package_holds_anything_from_instance(dist):
    with ZipFile(next(dist.glob("*.whl"))) as wheel, tarfile.open(next(dist.glob("*.gz"))) as sdist:
        for names in (wheel.namelist(), sdist.getnames()):
            assert any(name.endswith("templates/web/base.html") for name in names)
            assert [name for name in names if "instance/" in name] == []


def test_the_wheel_plays_a_round_outside_the_checkout(dist, tmp_path):
    with ZipFile(next(dist.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    play_a_round(GLIFOS, tmp_path, PYTHONPATH=str(tmp_path / "site"))
