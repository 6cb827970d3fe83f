"""The benchmark: `python -m tests.bench [NAME ...]` prints each figure beside its target.

Every `bench_NAME.py` here has a `measure(folder)` that yields figures.
"""

import importlib
import sys
import tempfile
from pathlib import Path

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    missed = 0
    for name in names or NAMES:
        print(name)
        with tempfile.TemporaryDirectory() as folder:
            for figure in importlib.import_module(f"tests.bench.bench_{name}").measure(
                Path(folder)
            ):
                print(f"  {figure}", flush=True)
                missed += not figure.is_met
    sys.exit(f"{missed} missed" if missed else 0)


main(sys.argv[1:])
