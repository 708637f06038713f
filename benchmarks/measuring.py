"""Time and memory, as every benchmark takes them."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """Return how long the work takes: the median, if it is done several times."""
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        taken.append(time.perf_counter() - began)
    return median(taken)


def memory_mb(pid: int | None = None, peak: bool = False) -> float:
    """Return the resident memory of a process, by default this one. Linux only."""
    lines = Path(f"/proc/{pid or 'self'}/status").read_text().splitlines()
    field = "VmHWM" if peak else "VmRSS"
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024
