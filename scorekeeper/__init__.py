"""A game in progress, and all that is saved. Internal: programs import `tableside`."""

import vision  # noqa: F401  It turns telemetry off, before a module here imports a library.
