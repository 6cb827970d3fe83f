import os

import pytest

from tests.windows.laptop import Laptop


@pytest.fixture(scope="package")
def downloads():
    if "GLIFOS_TEST_DOWNLOADS" not in os.environ:
        pytest.skip("Needs the Windows downloads and Wine: run .ci/windows")


@pytest.fixture(scope="package")
def laptop(downloads, tmp_path_factory):
    with Laptop(tmp_path_factory.mktemp("laptop")) as laptop:
        yield laptop
