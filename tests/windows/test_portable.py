"""The portable zip, as on a USB stick."""

import re
import struct
from pathlib import Path

import pytest

from tests.support.http import HttpClient
from tests.support.teacher import Teacher
from tests.windows.laptop import PATIENCE_SECONDS

ROOT = Path(__file__).parents[2]
SOURCES = ROOT / ".release" / "windows"


@pytest.fixture(scope="module")
def program(laptop):
    return laptop.unzip("Memória USB")


def quit_glifos(laptop, program, glifos, *options):
    laptop.command(program, "quit", *options)
    assert glifos.wait(PATIENCE_SECONDS) == 0


def test_the_records_lie_beside_it_and_move_with_it(laptop):
    program = laptop.unzip("Aula de música")
    shipped = set(program.rglob("*"))
    # Another Python's settings on the laptop must not reach this one.
    glifos = laptop.open_glifos(program, "--no-browser", PYTHONHOME=r"C:\Python27")
    with HttpClient(glifos.port) as client:
        Teacher(client).play([True, False, True], "4º Año")
        # Glifos doesn't speak German, but Excel in Germany still needs semicolons.
        csv = client.get("/downloads/sessions.csv", {"Accept-Language": "de-DE"}).text
        assert ";4º Año;" in csv
    quit_glifos(laptop, program, glifos)

    added = {path.relative_to(program).parts[0] for path in set(program.rglob("*")) - shipped}
    assert added == {"records"}
    moved = program.rename(laptop.drive / "Outro computador")
    assert ",4º Año," in laptop.command(moved, "export", "sessions")


@pytest.mark.parametrize("way", ["option", "variable"])
def test_the_records_can_be_kept_elsewhere(laptop, program, way):
    folder = laptop.drive / f"Registros por {way}"
    if way == "option":
        glifos = laptop.open_glifos(program, "--no-browser", "--instance", folder)
    else:
        variable = {"GLIFOS_INSTANCE": laptop.windows_path(folder)}
        glifos = laptop.open_glifos(program, "--no-browser", **variable)
    quit_glifos(laptop, program, glifos, "--instance", folder)
    assert (folder / "glifos.sqlite").exists()
    assert not (program / "records").exists()


def test_every_module_that_is_shipped_can_be_imported(laptop, program):
    """Heavy libraries are imported late, so a round would not notice one that is missing."""
    script = """if True:
        import ast, importlib, pathlib, glifos_web
        school_only = ("flask_login", "granian", "psycopg")
        for file in pathlib.Path(glifos_web.__file__).parent.rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.ImportFrom):
                    names = [node.module]
                else:
                    names = [a.name for a in node.names] if isinstance(node, ast.Import) else []
                for name in names:
                    if not name.startswith(("glifos_web", "_typeshed", *school_only, *not_windows)):
                        importlib.import_module(name)
        """
    done = laptop.run(
        program / "python/python.exe", "-c", f"not_windows = 'fcntl', 'resource'\n{script}"
    )
    assert done.returncode == 0, done.stderr


def test_glifos_exe_has_the_icon_and_no_console(program):
    exe = (program / "Glifos.exe").read_bytes()
    (header,) = struct.unpack_from("<I", exe, 0x3C)
    (subsystem,) = struct.unpack_from("<H", exe, header + 0x5C)
    assert subsystem == 2  # IMAGE_SUBSYSTEM_WINDOWS_GUI
    icon = (SOURCES / "glifos.ico").read_bytes()
    size, start = struct.unpack_from("<II", icon, 14)
    assert icon[start : start + size] in exe


def test_everything_bundled_has_its_license(program):
    def normalized(names):
        return {re.sub("[_.]", "-", name) for name in names}

    locks = "".join(file.read_text() for file in SOURCES.glob("*.lock"))
    bundled = [*re.findall(r"^([\w-]+)=", locks, re.MULTILINE), "nsis", "htmx", "lexend"]
    licensed = [file.parent.name for file in program.glob("licenses/*/*") if file.stat().st_size]
    assert {"python", "flask"} <= set(bundled)
    assert normalized(bundled) - normalized(licensed) == set()
