"""A second `glifos` on the same records."""

import pytest

from tests.support.http import HttpClient
from tests.support.server import run_glifos
from tests.support.stored import overwrite_page, sql

pytestmark = pytest.mark.sqlite_only


def test_it_points_to_the_running_one_whatever_the_port(server, instance):
    for port in (0, server.port):
        second = run_glifos("--no-browser", "--port", port, "--instance", instance)
        assert second.returncode == 1
        assert second.stderr == f"Glifos is already running on these records, at {server.url}/\n"


def test_a_killed_one_is_not_in_the_way(server):
    server.kill()
    server.start()
    with HttpClient(server.port) as client:
        assert client.get("/").status_code == 200


def test_a_damaged_file_is_not_swapped_under_a_running_one(server, instance, tmp_path):
    run_glifos("backup", tmp_path / "backup", "--instance", instance)
    sql(instance / "glifos.sqlite", "PRAGMA wal_checkpoint(TRUNCATE)")
    overwrite_page(instance / "glifos.sqlite", "moves")
    result = run_glifos("restore", tmp_path / "backup", "--yes", "--instance", instance)
    assert result.stderr.startswith("Stop Glifos before this restore")
    assert list(instance.glob("set-aside-*")) == []
