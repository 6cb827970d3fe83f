"""A second `glifos` on the same records."""

import shutil
import sys
import time

import pytest

from tests.support.http import HttpClient
from tests.support.server import Server, run_glifos
from tests.support.stored import overwrite_page, sql
from tests.support.waiting import PATIENCE_SECONDS, wait_until

pytestmark = pytest.mark.sqlite_only
removes_open_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses that")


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


# Takes the records away at the very moment that the address is printed.
LOSES_ITS_RECORDS_WHEN_READY = """
import os, sys, click
from glifos_web.cli import main

def echo(text, echo=click.echo, **options):
    if text.startswith("Glifos is ready"):
        folder = sys.argv[sys.argv.index("--instance") + 1]
        os.rename(folder, folder + "-away")
    echo(text, **options)

click.echo = echo
main()
"""


@removes_open_files
def test_once_it_is_ready_it_outlasts_the_absence_of_its_records(instance):
    with Server(instance, command=[sys.executable, "-c", LOSES_ITS_RECORDS_WHEN_READY]) as server:
        with HttpClient(server.port) as client:
            assert client.get("/").status_code == 503
            instance.with_name("instance-away").rename(instance)
            assert client.get("/").status_code == 200
        server.process.terminate()
        server.process.communicate(timeout=PATIENCE_SECONDS)
        assert server.process.returncode == 0


@removes_open_files
def test_records_that_were_away_are_locked_again(server, instance, tmp_path):
    away = instance.rename(tmp_path / "away")
    (away / "running.url").unlink()
    time.sleep(0.6)
    assert not instance.exists()
    # A copy has lost its lock, like a USB stick that was pulled.
    shutil.copytree(away, tmp_path / "copy").rename(instance)
    wait_until((instance / "running.url").exists, "the lock")
    second = run_glifos("--no-browser", "--port", 0, "--instance", instance)
    assert second.stderr == f"Glifos is already running on these records, at {server.url}/\n"
    assert run_glifos("quit", "--instance", instance).stdout == "Glifos has stopped.\n"


@removes_open_files
def test_it_gives_way_to_one_that_started_while_its_records_were_gone(server, instance, tmp_path):
    # In one step: while a half-deleted folder has records, Glifos makes a new lock in it.
    shutil.rmtree(instance.rename(tmp_path / "deleted"))
    with Server(instance) as second:
        server.process.communicate(timeout=PATIENCE_SECONDS)
        assert server.process.returncode == 0
        third = run_glifos("--no-browser", "--port", 0, "--instance", instance)
        assert third.stderr.endswith(f"at {second.url}/\n")
