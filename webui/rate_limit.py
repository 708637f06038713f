"""How often a guest may ask, so that one phone cannot keep the others waiting."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable

# A page asks 4 times a second, and about 100 times as it loads.
PER_SECOND, AT_ONCE = 100, 2000
PHOTO_COSTS = 50  # requests
_MOST_ASKERS = 1000


class RateLimiter:
    """A token bucket for each asker. Those longest silent are forgotten, which refills them."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, bucket: tuple[int, int] | None = None
    ) -> None:
        """`bucket` is how much may be spent a second, and at once. By default, a guest's share."""
        self._clock, self._bucket, self._lock = clock, bucket, threading.Lock()
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()  # how much, and when

    def spend(self, asker: str, cost: int = 1) -> bool:
        with self._lock:
            now, (per_second, at_once) = self._clock(), self._bucket or (PER_SECOND, AT_ONCE)
            left, then = self._left.pop(asker, (at_once, now))
            left = min(at_once, left + per_second * (now - then))
            allowed = left >= cost
            self._left[asker] = left - cost * allowed, now
            if len(self._left) > _MOST_ASKERS:
                self._left.popitem(last=False)
            return allowed
