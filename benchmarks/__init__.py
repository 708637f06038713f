"""Speed and memory, measured against a yardstick timed in the same run."""

import vision  # noqa: F401  It turns telemetry off, before a module here imports a library.
