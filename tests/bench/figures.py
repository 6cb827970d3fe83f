from dataclasses import dataclass
from statistics import quantiles
from time import perf_counter


@dataclass
class Figure:
    name: str
    value: float
    target: float
    unit: str = "×"
    detail: str = ""
    at_least: bool = False

    @property
    def is_met(self):
        return self.value >= self.target if self.at_least else self.value <= self.target

    def __str__(self):
        target = f"at {'least' if self.at_least else 'most'} {self.target:g} {self.unit}"
        verdict = "met" if self.is_met else "MISSED"
        value = f"{self.value:.2f}".rstrip("0").rstrip(".")
        return f"{self.name:<62}{value:>8} {self.unit:<4} {target:<18}{verdict:<7}{self.detail}"


def ratio(name, seconds, baseline, target):
    detail = f"{seconds * 1000:.1f} ms against {baseline * 1000:.1f} ms"
    return Figure(name, seconds / baseline, target, detail=detail)


def timed(action, *args, **options):
    """Seconds taken, and the result."""
    start = perf_counter()
    result = action(*args, **options)
    return perf_counter() - start, result


def p95(samples):
    return quantiles(samples, n=20)[-1]
