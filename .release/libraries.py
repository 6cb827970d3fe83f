"""Glifos and its locked libraries, as Windows wheels."""

import pickle
import shutil
import sys
import zlib
from pathlib import Path

import bytecode
import locks
from project import OWN_MODULES, ROOT, UV_FOR_WINDOWS, WORK, run

_UNUSED_FOLDERS = ("bin", "alembic/templates", "alembic/testing", "sqlalchemy/testing")
_BUILD_LEFTOVERS = ("*.c", "*.h", "*.pxd", "*.pyi", "*.pyx", "direct_url.json", "uv_cache.json")


def install(site: Path) -> None:
    pip_install = ("uv", "pip", "install", "--target", site, "--link-mode=copy", *UV_FOR_WINDOWS)
    run(*pip_install, "--require-hashes", "--requirements", locks.WHEELS)
    run("uv", "build", "--quiet", "--wheel", "--python", sys.executable, "--out-dir", WORK, ROOT)
    [wheel] = WORK.glob("glifos-*.whl")
    run(*pip_install, "--no-deps", wheel)
    # For the static files' address, which Glifos would otherwise work out at every start.
    (site / "glifos_web/static/checksum").write_text(f"{zlib.crc32(wheel.read_bytes()):08x}")

    for folder in _UNUSED_FOLDERS:
        shutil.rmtree(site / folder)
    (site / ".lock").unlink(missing_ok=True)
    for pattern in _BUILD_LEFTOVERS:
        for file in list(site.rglob(pattern)):
            file.unlink()
    _trim_locales(site)
    _trim_pillow(site)
    # Alembic finds migrations by their source files.
    migrations = site / "glifos_web/db/migrations"
    bytecode.replace_sources(site, keep=migrations)
    bytecode.move_to_zip(site / "glifos_web", site / OWN_MODULES, root=site)
    bytecode.add_to_sources(migrations, root=site)


def _trim_pillow(site: Path) -> None:
    """Decks need no AVIF, fonts, color profiles or Tk, which are most of Pillow's size."""
    for module in ("_avif", "_imagingft", "_imagingcms", "_imagingtk"):
        for file in (site / "PIL").glob(f"{module}.*"):
            file.unlink()


def _trim_locales(site: Path) -> None:
    """Babel's locales take 10 MB compressed. Keep whole only the languages that Glifos speaks.

    The others keep their number symbols, since the browser's region chooses a CSV's separator.
    """
    catalogs = (site / "glifos_web" / "translations").glob("*/LC_MESSAGES")
    spoken = {"root", "en", *(_language(catalog.parent.name) for catalog in catalogs)}
    # The files are pickles of Babel's own classes.
    sys.path.append(str(site))
    sys.dont_write_bytecode = True
    for file in (site / "babel" / "locale-data").glob("*.dat"):
        if _language(file.stem) not in spoken:
            symbols = pickle.loads(file.read_bytes())["number_symbols"]
            file.write_bytes(pickle.dumps({"number_symbols": symbols}))


def _language(locale: str) -> str:
    return locale.partition("_")[0]
