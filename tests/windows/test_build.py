"""What the build of the Windows downloads checks before it downloads anything."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = ROOT / ".release"

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not RELEASE.exists(), reason="The build runs in a clone, on Linux"
)


def test_it_names_every_tool_that_it_lacks(tmp_path):
    command = [shutil.which("bash"), RELEASE / "build"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert [line.split()[0] for line in done.stderr.splitlines()] == ["micromamba", "makensis"]


def test_it_refuses_a_lock_that_was_made_for_other_dependencies(tmp_path):
    shutil.copytree(RELEASE, tmp_path / ".release")
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    project = project.replace("dependencies = [", 'dependencies = ["six>=1",', 1)
    (tmp_path / "pyproject.toml").write_text(project, encoding="utf-8")
    command = [sys.executable, tmp_path / ".release" / "downloads.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "six>=1" in done.stderr
    assert "Run .release/lock." in done.stderr
